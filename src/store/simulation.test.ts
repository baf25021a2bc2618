import { create, int32, oneOf, type PRNG } from 'lib0/prng'
import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { effort } from '../testing/effort.ts'
import { openReplica, PEER, pull, type TestReplica } from '../testing/replicas.ts'
import { memoryStorage } from './storage/memory.ts'
import type { StoreStorage } from './storage/storage.ts'
import type { AppliedUpdate } from './types.ts'

const SEEDS = effort({ quick: 5, full: 20 })
const STEPS = 150
const KEYS = ['a', 'b', 'c', 'd']
const DAY_MS = 86_400_000

interface Write {
  readonly stamp: number
  readonly deviceId: string
  readonly value: unknown
}

/** The model: the latest write to each key, of those a device has heard of. */
type Known = Map<string, Write>

interface Device {
  readonly id: string
  readonly storage: StoreStorage
  readonly skewMs: number
  readonly known: Known
  readonly inbox: { applied: AppliedUpdate; known: Known }[]
  /** What a subscriber would believe from the changes alone. */
  readonly heard: Map<string, unknown>
  replica: TestReplica
}

function learn(known: Known, news: Known): void {
  for (const [key, write] of news) {
    const held = known.get(key)
    const tieWon = write.stamp === held?.stamp && write.deviceId > held.deviceId
    if (!held || write.stamp > held.stamp || tieWon) known.set(key, write)
  }
}

class Simulation {
  readonly devices: Device[] = []
  readonly #random: PRNG
  #time = 1e12

  constructor(seed: number) {
    this.#random = create(seed)
  }

  async populate(): Promise<void> {
    for (let left = int32(this.#random, 2, 8); left > 0; left--) {
      const skewMs = oneOf(this.#random, [-DAY_MS, 0, 0, DAY_MS])
      const parts = { id: `device${left}`, storage: memoryStorage(), skewMs, inbox: [] }
      const device = { ...parts, known: new Map(), heard: new Map(), replica: await openReplica() }
      this.devices.push(device)
      await this.#restart(device)
    }
  }

  async step(): Promise<void> {
    this.#time++
    const device = oneOf(this.#random, this.devices)
    const roll = int32(this.#random, 0, 99)
    if (roll < 30) await this.#write(device)
    else if (roll < 33) for (let burst = 0; burst < 30; burst++) await this.#write(device)
    else if (roll < 75) this.#receive(device)
    else if (roll < 90) this.resync(device, oneOf(this.#random, this.devices))
    else if (roll < 95) await vi.runAllTimersAsync()
    else await this.#restart(device)
  }

  resync(into: Device, from: Device): void {
    learn(into.known, from.known)
    pull(into.replica, from.replica)
  }

  /** A crash: the old replica is never closed. */
  async #restart(device: Device): Promise<void> {
    await vi.runAllTimersAsync()
    const now = (): number => this.#time + device.skewMs
    const replica = await openReplica({ deviceId: device.id, storage: device.storage, now })
    device.replica = replica
    replica.subscribe(({ inserted, updated, deleted }) => {
      for (const key of [...inserted, ...updated]) device.heard.set(key, replica.get(key))
      for (const key of deleted) device.heard.delete(key)
    })
    replica.onUpdate((applied) => {
      if (applied.origin !== null) return
      for (const { inbox } of this.devices) inbox.push({ applied, known: new Map(device.known) })
    })
  }

  #write(device: Device): Promise<void> {
    const keys = new Set([oneOf(this.#random, KEYS), oneOf(this.#random, KEYS)])
    const floor = Math.max(...Array.from(keys, (key) => device.known.get(key)?.stamp ?? 0))
    const stamp = Math.max((this.#time + device.skewMs) * 1024, floor + 1)
    const small = `${device.id} at ${stamp}`
    const value = oneOf(this.#random, [small, small, small, small.padEnd(5000), undefined])
    for (const key of keys) device.known.set(key, { stamp, deviceId: device.id, value })
    return device.replica.transact((transaction) => {
      for (const key of keys) {
        if (value === undefined) transaction.delete(key)
        else transaction.put(key, value)
      }
    })
  }

  /** Any message may come, again or never. Like the sync engine, it is merged only if `before` is covered. */
  #receive({ inbox, replica, known }: Device): void {
    for (const message of inbox.filter(() => int32(this.#random, 0, 3) > 0).slice(-40)) {
      const ours = replica.stateVector()
      if ([...message.applied.before].some(([client, clock]) => (ours.get(client) ?? 0) < clock)) continue
      learn(known, message.known)
      replica.merge(message.applied.update, PEER)
    }
  }
}

function expectToMatchModel({ replica, known, heard }: Device): void {
  const expected = KEYS.map((key) => known.get(key)?.value)
  expect([KEYS.map((key) => replica.get(key)), KEYS.map((key) => heard.get(key))]).toEqual([
    expected,
    expected,
  ])
}

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }))
afterEach(() => vi.useRealTimers())

it.each(Array.from({ length: SEEDS }, (_, at) => at + 1))(
  'devices follow the model through loss, crashes, compaction and wrong clocks (seed %i)',
  async (seed) => {
    const simulation = new Simulation(seed)
    await simulation.populate()
    const { devices } = simulation
    for (let step = 0; step < STEPS; step++) {
      await simulation.step()
      devices.forEach(expectToMatchModel)
    }
    for (const into of devices) for (const from of devices) simulation.resync(into, from)
    for (const { replica, known } of devices) {
      expect(replica.entries()).toEqual(devices[0]?.replica.entries())
      expect(known.size).toBe(KEYS.length)
    }
  },
)
