import { setImmediate as settle } from 'node:timers/promises'
import { bool, create, int32, oneOf, type PRNG } from 'lib0/prng'
import { systemClock } from '../../base/clock.ts'
import { Replica } from '../../store/replica.ts'
import { memoryStorage } from '../../store/storage/memory.ts'
import type { StoreStorage } from '../../store/storage/storage.ts'
import { covers } from '../state-vector.ts'
import { StoreSync } from '../store-sync.ts'
import { ChannelEnd, FakeEndpoint } from './fake-channels.ts'
import { KEYS, ModelledStore } from './modelled-store.ts'
import type { ModelWrite } from './store-model.ts'

const DAY_MS = 86_400_000
const MAX_ROUNDS_TO_SETTLE = 40

interface Hardware {
  readonly id: string
  readonly skewMs: number
  readonly disk: SlowDisk
}

interface Device extends Hardware {
  readonly replica: Replica
  readonly store: ModelledStore
  readonly endpoint: FakeEndpoint
}

/** Devices that write, crash and lose their channels at random, joined by the real sync engine. */
export class SyncSimulation {
  /** How often each thing happened, to show that a run was not idle. */
  readonly work = {
    writes: 0,
    merges: 0,
    lostMessages: 0,
    duplicates: 0,
    changesOfChannel: 0,
    partitions: 0,
    crashesAheadOfDisk: 0,
    compactionsApart: 0,
  }
  readonly #random: PRNG
  readonly #advanceTimers: (ms: number) => void
  readonly #devices: Device[] = []
  readonly #history: ModelWrite[] = []
  readonly #storedBeforeCrashes: ModelWrite[] = []
  #ends: ChannelEnd[] = []
  #time = 1e12

  /** Timers must be fake. */
  constructor(seed: number, advanceTimers: (ms: number) => void) {
    this.#random = create(seed)
    this.#advanceTimers = advanceTimers
  }

  async run(steps: number): Promise<void> {
    for (let left = int32(this.#random, 2, 8); left > 0; left--) {
      const skewMs = oneOf(this.#random, [-DAY_MS, 0, 0, DAY_MS])
      this.#devices.push(await this.#boot({ id: `device${left}`, skewMs, disk: new SlowDisk() }))
    }
    for (const device of this.#devices) this.#connect(device)
    for (let step = 0; step < steps; step++) {
      await this.#step(oneOf(this.#random, this.#devices))
      await settle()
      for (const { store } of this.#devices) store.check()
    }
    await this.#heal()
  }

  async #step(device: Device): Promise<void> {
    const roll = int32(this.#random, 0, 99)
    const end = this.#ends.length > 0 ? oneOf(this.#random, this.#ends) : undefined
    if (roll < 22) this.#write(device, [...new Set([oneOf(this.#random, KEYS), oneOf(this.#random, KEYS)])])
    else if (roll < 54) this.#deliverSome()
    else if (roll < 66) this.#connect(device)
    else if (roll < 72) this.#changeChannel(end)
    else if (roll < 74) end?.doubt()
    else if (roll < 80) this.#close((other) => other === end || !other.far.open)
    else if (roll < 82) this.#partition()
    else if (roll < 84) this.#compactApart(device)
    else if (roll < 92) device.disk.flush()
    else if (roll < 97) this.#pass(oneOf(this.#random, [1, 300, 2000]))
    else await this.#crash(device)
  }

  async #boot({ id, skewMs, disk }: Hardware): Promise<Device> {
    const now = (): number => this.#time + skewMs
    const replica = await Replica.open({
      name: 'store',
      clock: systemClock,
      deviceId: id,
      now,
      storage: disk.mount(),
    })
    replica.onUpdate(({ origin }) => origin && this.work.merges++)
    const store = new ModelledStore(replica, this.#history)
    const endpoint = new FakeEndpoint(id, new StoreSync('store', replica, systemClock))
    return { id, skewMs, disk, replica, store, endpoint }
  }

  #write({ id, skewMs, store }: Device, keys: readonly string[]): void {
    const small = `write ${++this.work.writes}`
    const value = oneOf(this.#random, [small, small, small, small, small.padEnd(4100), undefined])
    store.write(id, this.#time + skewMs, keys, value)
  }

  #deliverSome(): void {
    for (const end of this.#ends) {
      if (int32(this.#random, 0, 2) === 0) continue
      for (const packet of end.inbox.splice(0, int32(this.#random, 1, 10))) {
        const message = end.receive(packet)
        // Repeated once decoded: a packet builds on those before it, and a sealed link never passes one on twice.
        if (!message || int32(this.#random, 0, 19) > 0) continue
        end.hand(message)
        this.work.duplicates++
      }
    }
  }

  #connect({ endpoint }: Device): void {
    const others = this.#devices.filter((other) => other.endpoint !== endpoint)
    this.#ends.push(...ChannelEnd.between(endpoint, oneOf(this.#random, others).endpoint))
  }

  /** What is still on its way over the old channel may now be overtaken. */
  #changeChannel(end: ChannelEnd | undefined): void {
    if (end && (end.owner.connections.get(end.far.owner)?.channels.length ?? 0) > 1)
      this.work.changesOfChannel++
    end?.prefer()
  }

  #close(isDoomed: (end: ChannelEnd) => boolean): void {
    for (const end of this.#ends.filter(isDoomed)) {
      this.work.lostMessages += end.inbox.length
      end.close()
    }
    this.#ends = this.#ends.filter(({ open }) => open)
  }

  #partition(): void {
    const side = new Set(this.#devices.filter(() => bool(this.#random)).map(({ endpoint }) => endpoint))
    const before = this.#ends.length
    this.#close(({ owner, far }) => side.has(owner) !== side.has(far.owner))
    if (this.#ends.length < before) this.work.partitions++
  }

  #compactApart(device: Device): void {
    this.#close(({ owner }) => owner === device.endpoint)
    const { compactions } = device.store
    for (let burst = 0; burst < 10; burst++) this.#write(device, KEYS)
    this.#pass(2000)
    this.work.compactionsApart += device.store.compactions - compactions
  }

  #pass(ms: number): void {
    this.#time += ms
    this.#advanceTimers(ms)
  }

  async #crash(old: Device): Promise<void> {
    this.#close(({ owner }) => owner === old.endpoint)
    const device = await this.#boot(old)
    this.#devices[this.#devices.indexOf(old)] = device
    device.store.checkHolds(old.store.stored)
    this.#storedBeforeCrashes.push(...old.store.stored)
    if (!covers(device.replica.stateVector(), old.replica.stateVector())) this.work.crashesAheadOfDisk++
  }

  /** Joins only neighbours that are not yet joined, so that the engine must pass writes on by itself. */
  async #heal(): Promise<void> {
    this.#close(({ far }) => !far.open)
    for (const end of this.#ends) if (!end.owner.connections.get(end.far.owner)?.best) end.prefer()
    for (const [at, { endpoint }] of this.#devices.entries()) {
      const next = this.#devices[at + 1]?.endpoint
      if (next && !endpoint.connections.has(next)) this.#ends.push(...ChannelEnd.between(endpoint, next))
    }
    this.#pass(2000)
    for (let round = 0; this.#ends.some(({ inbox }) => inbox.length > 0); round++) {
      if (round === MAX_ROUNDS_TO_SETTLE) throw new Error('The devices never stop talking')
      for (const end of this.#ends) for (const packet of end.inbox.splice(0)) end.receive(packet)
      this.#pass(300)
    }
    await settle()
    const vectors = this.#devices.map(({ replica }) => replica.stateVector())
    const stored = [...this.#storedBeforeCrashes, ...this.#devices.flatMap(({ store }) => store.stored)]
    for (const { store, replica } of this.#devices) {
      store.check()
      store.checkHolds(stored)
      const ours = replica.stateVector()
      if (!vectors.every((theirs) => covers(ours, theirs))) throw new Error('The devices did not converge')
    }
  }
}

/** Storage whose appends wait for `flush`, so that a crash can come while peers are ahead of the disk. */
class SlowDisk {
  readonly #kept = memoryStorage()
  #waiting: (() => void)[] = []

  /** Appends still waiting are lost, and what was mounted earlier never writes again. */
  mount(): StoreStorage {
    const waiting: (() => void)[] = (this.#waiting = [])
    return {
      ...this.#kept,
      open: async (name) => {
        const { stored, log } = await this.#kept.open(name)
        const append = (updates: readonly Uint8Array[]): Promise<void> =>
          new Promise((resolve) => waiting.push(() => resolve(log.append(updates))))
        return { stored, log: { append, close: () => {} } }
      },
    }
  }

  flush(): void {
    for (const append of this.#waiting.splice(0)) append()
  }
}
