import 'fake-indexeddb/auto'
import { setImmediate as settle } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { systemClock } from '../src/base/clock.ts'
import { indexedDbStorage } from '../src/store/storage/indexeddb.ts'
import { StoreSync } from '../src/sync/store-sync.ts'
import { ChannelEnd, FakeEndpoint } from '../src/sync/testing/fake-channels.ts'
import { openReplica, type TestReplica } from '../src/testing/replicas.ts'

const [FEW, MANY] = [10_000, 100_000]
const KEYS_PER_TRANSACTION = 1000
const ROUNDS = 3
const TARGET_RATIO = 12

interface Cost {
  readonly cpuMs: number
  readonly megabytes: number
}

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc') as () => void

/** Closed stores stay referenced by timers and transactions for a moment. */
async function heldBytes(): Promise<number> {
  for (let pass = 0; pass < 2; pass++) {
    await settle()
    collectGarbage()
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}

async function open(name: string): Promise<TestReplica> {
  const store = await openReplica({ name, storage: indexedDbStorage(systemClock) })
  // On a busy machine the open may time out, and end in the background.
  if (!store.saving()) await new Promise((resolve) => store.onSaving(resolve))
  return store
}

async function fill(keys: number): Promise<void> {
  const store = await open(`filled ${keys}`)
  for (let first = 0; first < keys; first += KEYS_PER_TRANSACTION) {
    await store.transact((transaction) => {
      for (let at = first; at < first + KEYS_PER_TRANSACTION; at++) {
        transaction.put(`note:${String(at).padStart(6, '0')}`, { text: 'A short note', done: false })
      }
    })
  }
  await store.close()
}

/** A new device pulls everything through the sync engine, and stores it. */
async function syncFrom(source: TestReplica): Promise<TestReplica> {
  const store = await open(crypto.randomUUID())
  const [from, to] = [new StoreSync('notes', source, systemClock), new StoreSync('notes', store, systemClock)]
  const ends = ChannelEnd.between(new FakeEndpoint('from', from), new FakeEndpoint('to', to))
  while (ends.some(({ inbox }) => inbox.length > 0)) {
    for (const end of ends) for (const packet of end.inbox.splice(0)) end.receive(packet)
  }
  from.close()
  to.close()
  await store.put('note:000000', 'stored after all the others')
  return store
}

async function measureOnce(keys: number, obtain: () => Promise<TestReplica>): Promise<Cost> {
  const before = await heldBytes()
  const start = process.cpuUsage()
  const store = await obtain()
  const { user, system } = process.cpuUsage(start)
  const megabytes = ((await heldBytes()) - before) / 1e6
  if (store.entries().length !== keys) throw new Error(`The store does not hold its ${keys} keys`)
  await store.close()
  return { cpuMs: (user + system) / 1000, megabytes }
}

async function measure(keys: number, obtain: () => Promise<TestReplica>): Promise<Cost> {
  const costs: Cost[] = []
  for (let round = 0; round < ROUNDS; round++) costs.push(await measureOnce(keys, obtain))
  const median = (unit: keyof Cost): number =>
    costs.map((cost) => cost[unit]).sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN
  return { cpuMs: median('cpuMs'), megabytes: median('megabytes') }
}

async function costsOf(keys: number): Promise<Record<'open' | 'sync', Cost>> {
  await fill(keys)
  const opening = await measure(keys, () => open(`filled ${keys}`))
  const source = await open(`filled ${keys}`)
  const syncing = await measure(keys, () => syncFrom(source))
  await source.close()
  return { open: opening, sync: syncing }
}

// The large store goes first, so that warming up the compiler does not flatter the ratios.
const many = await costsOf(MANY)
const few = await costsOf(FEW)
const rounded = (value: number): number => Number(value.toFixed(1))
const rows = (['open', 'sync'] as const).flatMap((task) =>
  (['cpuMs', 'megabytes'] as const).map((unit) => ({
    task,
    unit,
    [`${FEW} keys`]: rounded(few[task][unit]),
    [`${MANY} keys`]: rounded(many[task][unit]),
    ratio: rounded(many[task][unit] / few[task][unit]),
    target: TARGET_RATIO,
  })),
)
if (process.argv.includes('--json')) console.log(JSON.stringify(rows, null, 2))
else console.table(rows)
