import { setImmediate as settle } from 'node:timers/promises'
import { bool, create, int32, oneOf, type PRNG } from 'lib0/prng'
import { systemClock } from '../../base/clock.ts'
import { compareGenerations } from '../../store/document/generation.ts'
import { Replica } from '../../store/replica.ts'
import { memoryStorage } from '../../store/storage/memory.ts'
import type { StoreStorage } from '../../store/storage/storage.ts'
import { syncWith } from '../peer-sync.ts'
import { covers } from '../state-vector.ts'
import { StoreSync } from '../store-sync.ts'
import { ChannelEnd, FakeEndpoint } from './fake-channels.ts'
import { History, KEYS, ModelledStore, type ModelWrite } from './modelled-store.ts'
import { copyOf, SlowDisk, STORE_NAME } from './slow-disk.ts'

const DAY_MS = 86_400_000
const MAX_ROUNDS_TO_SETTLE = 400
const MAX_OPENS = 8
/** Small, so that many diffs travel in parts. */
const PART_BYTES = 600

interface Hardware {
  readonly id: string
  readonly skewMs: number
  readonly storage: StoreStorage
  readonly canReplace: boolean
}

/** One open of the store. Tabs share their hardware. */
interface Device {
  readonly hardware: Hardware
  readonly disk: SlowDisk
  readonly replica: Replica
  readonly store: ModelledStore
  readonly endpoint: FakeEndpoint
}

/** Devices that write, crash, change generation and lose their channels at random, joined by the real sync engine. */
export class SyncSimulation {
  /** How often each thing happened, to show that a run was not idle. */
  readonly work = {
    writes: 0,
    defaults: 0,
    merges: 0,
    lostMessages: 0,
    duplicates: 0,
    changesOfChannel: 0,
    partitions: 0,
    crashesAheadOfDisk: 0,
    compactionsApart: 0,
    generationsFounded: 0,
    generationsJoined: 0,
    tabs: 0,
    copiedStorages: 0,
    refusedByStorage: 0,
    resumedTransfers: 0,
  }
  readonly #random: PRNG
  readonly #advanceTimers: (ms: number) => void
  readonly #devices: Device[] = []
  readonly #history = new History()
  readonly #storedBeforeCrashes: ModelWrite[] = []
  /** Out of 100 steps. Some runs have none, so that long histories occur too. */
  readonly #generationRate: number
  #ends: ChannelEnd[] = []
  #time = 1e12

  /** Timers and `performance` must be fake. */
  constructor(seed: number, advanceTimers: (ms: number) => void) {
    this.#random = create(seed)
    this.#advanceTimers = advanceTimers
    this.#generationRate = oneOf(this.#random, [0, 2, 5, 12])
  }

  async run(steps: number): Promise<void> {
    for (let left = int32(this.#random, 2, MAX_OPENS - 1); left > 0; left--) {
      const skewMs = oneOf(this.#random, [-DAY_MS, 0, 0, DAY_MS])
      const canReplace = int32(this.#random, 0, 4) > 0
      this.#devices.push(
        await this.#boot({ id: `device${left}`, skewMs, storage: memoryStorage(), canReplace }),
      )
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
    if (int32(this.#random, 0, 99) < this.#generationRate) device.replica.startGeneration()
    const roll = int32(this.#random, 0, 99)
    const end = this.#ends.length > 0 ? oneOf(this.#random, this.#ends) : undefined
    const key = (): string => oneOf(this.#random, KEYS)
    if (roll < 18) this.#write(device, [...new Set([key(), key()])])
    else if (roll < 22)
      this.work.defaults += Number(device.store.putDefault(key(), `default of ${device.hardware.id}`))
    else if (roll < 54) this.#deliverSome()
    else if (roll < 65) this.#connect(device)
    else if (roll < 71) this.#changeChannel(end)
    else if (roll < 73) end?.doubt()
    else if (roll < 75) this.#close((other) => other === end || !other.far.open)
    else if (roll < 78) this.#cutTransfers()
    else if (roll < 80) this.#partition()
    else if (roll < 82) this.#compactApart(device)
    else if (roll < 90) this.#flush(device.hardware)
    else if (roll < 94) this.#pass(oneOf(this.#random, [1, 300, 2000]))
    else if (roll < 97) await this.#openAgain(device)
    else await this.#crash(device)
  }

  async #boot(hardware: Hardware): Promise<Device> {
    const { id, skewMs, storage, canReplace } = hardware
    const disk = new SlowDisk(storage, canReplace)
    const now = (): number => this.#time + skewMs
    const replica = await Replica.open({
      name: STORE_NAME,
      clock: systemClock,
      deviceId: id,
      now,
      storage: disk.storage,
    })
    replica.onUpdate(({ origin }) => origin && this.work.merges++)
    replica.onGeneration((origin) => this.work[origin ? 'generationsJoined' : 'generationsFounded']++)
    const store = new ModelledStore(replica, this.#history)
    const sync = new StoreSync(STORE_NAME, replica, systemClock, { syncWith, partBytes: PART_BYTES })
    return { hardware, disk, replica, store, endpoint: new FakeEndpoint(id, sync) }
  }

  #write({ hardware, store }: Device, keys: readonly string[]): void {
    const small = `write ${++this.work.writes}`
    const value = oneOf(this.#random, [small, small, small, small, small.padEnd(4100), undefined])
    store.write(this.#time + hardware.skewMs, keys, value)
  }

  #deliverSome(): void {
    for (const end of this.#ends) {
      if (int32(this.#random, 0, 2) === 0) continue
      for (const packet of end.inbox.splice(0, int32(this.#random, 1, 10))) {
        const message = end.receive(packet)
        if (message?.kind === 'pull' && message.resume) this.work.resumedTransfers++
        // Repeated once decoded: a packet builds on those before it, and a sealed link never passes one on twice.
        if (!message || int32(this.#random, 0, 19) > 0) continue
        end.hand(message)
        this.work.duplicates++
      }
    }
  }

  #connect({ endpoint }: Device): void {
    const others = this.#devices.filter((other) => other.endpoint !== endpoint)
    const ends = ChannelEnd.between(endpoint, oneOf(this.#random, others).endpoint)
    for (const end of ends) end.window = oneOf(this.#random, [4, 12, Infinity])
    this.#ends.push(...ends)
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

  /** Whoever is in the middle of a transfer loses its channel, and gets a new one. */
  #cutTransfers(): void {
    const cut = this.#ends.filter(({ owner }) => owner.sync.transfers.progress())
    this.#close((end) => cut.includes(end) || cut.includes(end.far))
    for (const { owner, far } of cut) {
      if (!owner.connections.has(far.owner)) this.#ends.push(...ChannelEnd.between(owner, far.owner))
    }
  }

  #partition(): void {
    const side = new Set(this.#devices.filter(() => bool(this.#random)).map(({ endpoint }) => endpoint))
    const before = this.#ends.length
    this.#close(({ owner, far }) => side.has(owner) !== side.has(far.owner))
    if (this.#ends.length < before) this.work.partitions++
  }

  #compactApart(device: Device): void {
    this.#close(({ owner }) => owner === device.endpoint)
    for (let burst = 0; burst < 10; burst++) this.#write(device, KEYS)
    const stopCounting = device.replica.onUpdate(() => this.work.compactionsApart++)
    this.#pass(4000)
    stopCounting()
  }

  /** The tabs of one device reach its disk in any order. */
  #flush(hardware: Hardware): void {
    const tabs = this.#devices.filter((device) => device.hardware === hardware)
    for (const { disk } of bool(this.#random) ? tabs : tabs.toReversed()) disk.flush()
  }

  #pass(ms: number): void {
    this.#time += ms
    this.#advanceTimers(ms)
  }

  /** In a second tab, or on another phone from a copy of the storage. */
  async #openAgain({ hardware }: Device): Promise<void> {
    if (this.#devices.length >= MAX_OPENS) return
    const isCopy = hardware.canReplace && bool(this.#random)
    this.work[isCopy ? 'copiedStorages' : 'tabs']++
    const device = await this.#boot(
      isCopy ? { ...hardware, storage: await copyOf(hardware.storage) } : hardware,
    )
    for (const other of this.#devices)
      if (other.hardware === hardware) device.store.checkHolds(other.store.stored)
    this.#devices.push(device)
  }

  /** Its waiting writes are lost, and it never writes again. */
  async #crash(old: Device): Promise<void> {
    this.#close(({ owner }) => owner === old.endpoint)
    const device = await this.#boot(old.hardware)
    this.#devices[this.#devices.indexOf(old)] = device
    device.store.checkHolds(old.store.stored)
    this.#storedBeforeCrashes.push(...old.store.stored)
    this.work.refusedByStorage += old.disk.refusals
    if (!covers(device.replica.stateVector(), old.replica.stateVector())) this.work.crashesAheadOfDisk++
  }

  /** Joins only neighbours that are not yet joined, so that the engine must pass writes on by itself. */
  async #heal(): Promise<void> {
    const held = this.#devices.map(({ store }) => ({ seen: store.winners() }))
    this.#close(({ far }) => !far.open)
    for (const end of this.#ends) if (!end.owner.connections.get(end.far.owner)?.best) end.prefer()
    for (const [at, { endpoint }] of this.#devices.entries()) {
      const next = this.#devices[at + 1]?.endpoint
      if (next && !endpoint.connections.has(next)) this.#ends.push(...ChannelEnd.between(endpoint, next))
    }
    await this.#runUntilQuiet()

    for (const { hardware, disk, store, replica } of this.#devices) {
      store.check()
      store.checkHolds([...this.#storedBeforeCrashes, ...held])
      const isLevel = ({ replica: other }: Device): boolean =>
        compareGenerations(replica.generation(), other.generation()) === 0 &&
        covers(replica.stateVector(), other.stateVector())
      if (!this.#devices.every(isLevel)) throw new Error('The devices did not converge')
      if (!replica.saving()) throw new Error('A device has stopped saving')
      this.work.refusedByStorage += disk.refusals
      const reopened = await this.#boot(hardware)
      reopened.store.checkHolds([{ seen: store.winners() }])
    }
  }

  async #runUntilQuiet(): Promise<void> {
    const isBusy = (): boolean =>
      this.#ends.some(({ inbox }) => inbox.length > 0) || this.#devices.some(({ disk }) => disk.isBusy)
    for (let round = 0, quietRounds = 0; quietRounds < 3; round++) {
      if (round === MAX_ROUNDS_TO_SETTLE) throw new Error('The devices never stop talking')
      quietRounds = isBusy() ? 0 : quietRounds + 1
      for (const end of this.#ends) for (const packet of end.inbox.splice(0)) end.receive(packet)
      for (const { disk } of this.#devices) disk.flush()
      await settle()
      // A storage that was taken for hung is tried again within 8 s.
      this.#pass(isBusy() ? 10 : 4000)
      await settle()
    }
  }
}
