import { afterEach, beforeEach, vi } from 'vitest'
import { SimulatedDevices, type SimulatedDevice } from '../../testing/simulated-devices.ts'
import * as kv from '../kv-store/distributed-kv-store.ts'

export const BUNDLE = 'com.example.notes'
export const SINGLE = { securityLevel: kv.SecurityLevel.S2, kvStoreType: kv.KVStoreType.SINGLE_VERSION }
export const PER_DEVICE = { securityLevel: kv.SecurityLevel.S2 }

export interface HarmonyDevice extends SimulatedDevice {
  readonly manager: kv.KVManager
  readonly store: kv.DeviceKVStore
}

export const pass = (ms: number): Promise<unknown> => vi.advanceTimersByTimeAsync(ms)

/** Gives each test of the file a network of its own and a fake clock. Returns a function that opens a device. */
export function networkPerTest(): (
  name: string,
  options?: kv.Options,
  storage?: SimulatedDevice['storage'],
) => Promise<HarmonyDevice> {
  let devices: SimulatedDevices
  beforeEach(() => {
    vi.useFakeTimers()
    devices = new SimulatedDevices()
  })
  afterEach(() => void vi.useRealTimers())
  return async (name, options = SINGLE, storage) => {
    const device = await devices.open(name, { storage })
    const manager = kv.createKVManager({ bundleName: BUNDLE, context: { group: device.group } })
    return { ...device, manager, store: await manager.getKVStore<kv.DeviceKVStore>('notes', options) }
  }
}

/** Closing waits a moment for peers to hand its writes to. */
export async function shut({ group }: HarmonyDevice): Promise<void> {
  await Promise.all([group.close(), vi.advanceTimersByTimeAsync(2000)])
}

/** How a call ends: `throws CODE`, `rejects CODE` or `succeeds`. The empty code shows as `""`. */
export async function outcomeOf(call: () => unknown): Promise<string> {
  let how = 'throws'
  try {
    const result = call()
    how = 'rejects'
    await result
    return 'succeeds'
  } catch (error) {
    return `${how} ${JSON.stringify(error instanceof Error && 'code' in error ? error.code : String(error))}`
  }
}

export const entriesOf = (values: Record<string, kv.Value['value']>): kv.Entry[] =>
  Object.entries(values).map(([key, value]) => ({ key, value: { type: kv.ValueType.STRING, value } }))

export const pairsOf = (entries: kv.Entry[]): string[] =>
  entries.map(({ key, value }) => `${key}=${String(value.value)}`)

export const contentsOf = async (store: kv.SingleKVStore): Promise<string[]> =>
  pairsOf(await store.getEntries(new kv.Query()))

/** Collects notifications as text, such as `+a=1 ~b=2 -c=3 @owner`. */
export function changesOf(store: kv.SingleKVStore, type: kv.SubscribeType): string[] {
  const seen: string[] = []
  const marked = (mark: string, entries: kv.Entry[]) => pairsOf(entries).map((pair) => mark + pair)
  store.on('dataChange', type, ({ insertEntries, updateEntries, deleteEntries, deviceId }) => {
    const parts = [marked('+', insertEntries), marked('~', updateEntries), marked('-', deleteEntries)]
    seen.push([...parts.flat(), ...(deviceId === '' ? [] : [`@${deviceId}`])].join(' '))
  })
  return seen
}

export function field(
  name: string,
  traits: Partial<kv.FieldNode> = {},
  ...children: kv.FieldNode[]
): kv.FieldNode {
  const node = Object.assign(new kv.FieldNode(name), traits)
  for (const child of children) node.appendChild(child)
  return node
}

export function schemaOf(fields: kv.FieldNode[], traits: Partial<kv.Schema> = {}): kv.Schema {
  return Object.assign(new kv.Schema(), { root: field('root', {}, ...fields) }, traits)
}
