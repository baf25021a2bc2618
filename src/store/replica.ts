import { Alarm, type Clock } from '../base/clock.ts'
import { Listeners } from '../base/listeners.ts'
import { loadDocument } from './document/check-document.ts'
import { StoreDocument, type Activity, type Step } from './document/document.ts'
import { compareGenerations } from './document/generation.ts'
import { liveRowOf, type ChangedKeys } from './document/row-index.ts'
import { DEFAULT_STAMP, timeOf } from './document/row.ts'
import { createDocument, deviceOf } from './document/shelves.ts'
import { StoreError } from './errors.ts'
import { HangWatch } from './storage/hang-watch.ts'
import { openStored } from './storage/open-stored.ts'
import { Saver } from './storage/saver.ts'
import type { StoreStorage } from './storage/storage.ts'
import { draftRows } from './transaction.ts'
import type {
  AppliedUpdate,
  Change,
  Entry,
  Generation,
  Key,
  KeyValues,
  Replication,
  StateVector,
  Stored,
  Transaction,
  Value,
} from './types.ts'

const IDLE_MS = 2000

export interface ReplicaOptions {
  /** Names the store within `storage`. */
  readonly name: string
  readonly deviceId: string
  /** The wall clock, for stamps. */
  readonly now: () => number
  /** For time-outs and idle work. */
  readonly clock: Clock
  readonly storage: StoreStorage
  /** Stores that open together share one, so that none takes its wait in the queue for a hang. */
  readonly hangWatch?: HangWatch
  /** What a peer sends is refused once the store would pass this size. */
  readonly maxBytes?: number | undefined
}

/** The write that a key's value, or its absence, comes from. */
export interface LastWrite {
  /** The device's id. */
  readonly writer: string
  /** The open of that device, which decides between equal stamps. */
  readonly author: string
  /** By the writer's clock, or just after the write that it replaced. */
  readonly time: number
  readonly stamp: number
  readonly deleted: boolean
}

/** One device's copy of a store. Its methods are bound, so they may be passed around. */
export class Replica<Schema = Record<string, Value>> implements KeyValues<Schema>, Replication {
  readonly #options: ReplicaOptions
  readonly #updates = new Listeners<AppliedUpdate>()
  readonly #generations = new Listeners<object | null>()
  readonly #loads = new Listeners()
  readonly #changes = new Listeners<Change>()
  readonly #undelivered: (() => void)[] = []
  readonly #saver: Saver
  readonly #idle: Alarm
  #document: StoreDocument
  #writes = 0
  #delivering = false
  #writable = true
  #closing: Promise<void> | undefined

  /** If storage fails or hangs, the replica opens in memory and is not `loaded`. Rejects with `NEWER_FORMAT`. */
  static async open<Schema = Record<string, Value>>(options: ReplicaOptions): Promise<Replica<Schema>> {
    const replica = new Replica<Schema>(options)
    await replica.#saver.start()
    return replica
  }

  private constructor(options: ReplicaOptions) {
    const { name, deviceId, clock, storage, hangWatch = new HangWatch(clock) } = options
    this.#options = options
    this.#idle = new Alarm(clock)
    this.#document = new StoreDocument(createDocument(), deviceId)
    this.#saver = new Saver({
      clock,
      hangWatch,
      open: (onAnswer) => openStored(storage, name, deviceId, onAnswer),
      document: () => this.#document,
      meet: (stored) => this.#meet(stored, this.#saver),
      merge: (update) => this.merge(update, this.#saver),
      onLoaded: () => {
        this.#deliver()
        this.#loads.emit()
      },
    })
  }

  readonly get = <K extends Key<Schema>>(key: K): Stored<Schema, K> | undefined =>
    this.#document.index.value(key) as Stored<Schema, K> | undefined

  /** Undefined for a key that was never written. */
  readonly describe = (key: string): LastWrite | undefined => {
    const latest = this.#document.index.latest(key)
    if (!latest) return undefined
    const { author, stamp } = latest
    return { writer: deviceOf(author), author, time: timeOf(stamp), stamp, deleted: !liveRowOf(latest) }
  }

  readonly entries = <Prefix extends string>(prefix = ''): Entry<Schema, Prefix>[] => {
    const { index } = this.#document
    return index.keys(prefix).map((key) => [key, index.value(key)] as Entry<Schema, Prefix>)
  }

  readonly put = <K extends Key<Schema>>(key: K, value: Schema[K]): Promise<void> =>
    this.transact((transaction) => transaction.put(key, value))

  /** Loses to every real write or delete of the key, earlier or later, from any device. */
  readonly putDefault = <K extends Key<Schema>>(key: K, value: Schema[K]): Promise<void> =>
    this.#transact(
      (transaction) => transaction.put(key, value),
      () => (this.#document.index.latest(key) ? undefined : DEFAULT_STAMP),
    )

  readonly delete = (key: Key<Schema>): Promise<void> =>
    this.transact((transaction) => transaction.delete(key))

  /** A write that rejects with `STORAGE_FAILED` still took effect, and is stored when storage recovers. */
  readonly transact = (write: (transaction: Transaction<Schema>) => void): Promise<void> => {
    const { now } = this.#options
    return this.#transact(write, (keys) => this.#document.stampFor(keys, now()))
  }

  /** Dates the writes `time`, so that what is restored from a backup loses to an edit made elsewhere since. */
  readonly transactAt = (time: number, write: (transaction: Transaction<Schema>) => void): Promise<void> =>
    this.#transact(write, (keys) => this.#document.stampFor(keys, time))

  readonly subscribe = this.#changes.add
  readonly onUpdate = this.#updates.add
  readonly onGeneration = this.#generations.add

  readonly generation = (): Generation => this.#document.generation
  readonly stateVector = (): StateVector => this.#document.vector
  readonly bytes = (): number => this.#document.bytes
  readonly writes = (): number => this.#writes
  readonly updateSince = (theirs: StateVector): Uint8Array => this.#document.updateSince(theirs)

  readonly merge = (update: Uint8Array, origin: object): void => {
    this.#checkRoomFor(update)
    this.#record(this.#document.merge(update), origin)
    this.#sweep()
    this.#deliver()
  }

  readonly meet = (generation: Generation, whole: Uint8Array, origin: object): StateVector => {
    this.#checkRoomFor(whole)
    const theirs = new StoreDocument(loadDocument(whole), this.#options.deviceId)
    if (compareGenerations(theirs.generation, generation) !== 0) {
      throw new StoreError('BAD_UPDATE', 'An update was refused: it is of another generation than it claims')
    }
    const { vector } = theirs
    this.#meet(theirs, origin)
    this.#deliver()
    return vector
  }

  /** Starts a fresh document that holds only the winners. The replica does so by itself once it is worn. */
  readonly startGeneration = (): void => {
    this.#switchTo(this.#document.nextGeneration(), null)
    this.#deliver()
  }

  readonly saved = (): Promise<void> => this.#saver.saved()

  /** False until what was stored has been read. */
  readonly loaded = (): boolean => this.#saver.loaded

  /** Called whenever storage has been read. */
  readonly onLoad = this.#loads.add

  /** False while storage is failing. */
  readonly saving = (): boolean => this.#saver.saving

  readonly onSaving = (listener: (saving: boolean) => void): (() => void) =>
    this.#saver.savingChanges.add(listener)

  /** The first half of closing: writes reject with `STORE_CLOSED`, but merges go on. */
  readonly refuseWrites = (): void => {
    this.#writable = false
  }

  /** Waits for the writes made so far. Later ones reject with `STORE_CLOSED`; reads go on working. */
  readonly close = (): Promise<void> => {
    if (!this.#closing) {
      this.#idle.clear()
      this.#compact('idle')
      // The last writes go to the old generation first, since a page that is unloading cannot wait for a new one.
      this.#closing = this.#saver.close(() => this.#writes > 0 && this.#renewIfWorn('idle'))
      this.#deliver()
    }
    return this.#closing
  }

  /** With no stamp, nothing is written. */
  async #transact(
    write: (transaction: Transaction<Schema>) => void,
    stampFor: (keys: Iterable<string>) => number | undefined,
  ): Promise<void> {
    this.#checkOpen(this.#writable)
    const rows = draftRows(write, this.get)
    // The callback may have closed the store.
    this.#checkOpen(this.#writable)
    const stamp = rows.size > 0 ? stampFor(rows.keys()) : undefined
    if (stamp === undefined) return
    this.#writes++
    this.#record(this.#document.write(rows, stamp), null, true)
    const saved = this.#saver.saved()
    this.#compact('busy')
    this.#tidyWhenIdle()
    this.#deliver()
    await saved
    if (!this.#closing) this.#renewIfWorn('busy')
  }

  #checkOpen(isAllowed = true): void {
    if (this.#closing || !isAllowed) throw new StoreError('STORE_CLOSED', 'The store is closed')
  }

  #checkRoomFor(update: Uint8Array): void {
    this.#checkOpen()
    const { maxBytes } = this.#options
    if (maxBytes !== undefined && this.#document.bytes + update.length > maxBytes) {
      throw new StoreError(
        'BAD_UPDATE',
        `An update was refused: the store may hold at most ${maxBytes} bytes`,
      )
    }
  }

  /** The later generation is kept, and takes in whatever the other holds that is better. */
  #meet(theirs: StoreDocument, origin: object): void {
    const ours = this.#document
    const order = compareGenerations(theirs.generation, ours.generation)
    if (order < 0) this.#record(ours.copyBetter(theirs), null)
    else if (order === 0 && ours.vector.size > 0)
      this.#record(ours.merge(theirs.updateSince(ours.vector)), origin)
    else {
      const copied = theirs.copyBetter(ours)
      this.#switchTo(theirs, origin)
      if (copied) this.#saver.record(copied)
    }
    this.#sweep()
  }

  #switchTo(document: StoreDocument, origin: object | null): void {
    const changes = document.index.changesFrom(this.#document.index)
    this.#document = document
    if (origin !== this.#saver) this.#saver.startOver()
    this.#undelivered.push(() => this.#generations.emit(origin))
    this.#announce(changes, false)
  }

  #sweep(): void {
    const swept = this.#document.sweep()
    if (swept) this.#saver.record(swept)
  }

  #record(step: Step | undefined, origin: object | null, local = false): void {
    if (!step) return
    const applied = {
      update: step.update,
      before: step.before,
      generation: this.#document.generation,
      origin,
    }
    if (origin !== this.#saver) this.#saver.record(step)
    this.#undelivered.push(() => this.#updates.emit(applied))
    this.#announce(step.changes, local)
  }

  #announce({ inserted, updated, deleted }: ChangedKeys, local: boolean): void {
    if (inserted.length + updated.length + deleted.length === 0) return
    this.#undelivered.push(() => this.#changes.emit({ inserted, updated, deleted, local }))
  }

  #compact(activity: Activity): void {
    while (this.#document.isWasteful(activity)) this.#record(this.#document.compact(activity), null)
  }

  /** A new generation would only add to a storage that cannot replace the old one. */
  #renewIfWorn(activity: Activity): void {
    if (this.#saver.canReplace && this.#document.isWorn(activity)) this.startGeneration()
  }

  /** Only a writer may compact its shelves, so it tidies up when idle, in case it is never closed. */
  #tidyWhenIdle(): void {
    if (this.#idle.pending || !(this.#document.isWasteful('idle') || this.#document.isWorn('idle'))) return
    const writes = this.#writes
    this.#idle.set(IDLE_MS, () => {
      if (this.#writes !== writes) return this.#tidyWhenIdle()
      this.#compact('idle')
      this.#renewIfWorn('idle')
      this.#deliver()
    })
  }

  /** What a listener writes joins the end of the line, so calls never nest and stay in causal order. */
  #deliver(): void {
    if (this.#delivering) return
    this.#delivering = true
    for (const deliver of this.#undelivered) deliver()
    this.#undelivered.length = 0
    this.#delivering = false
  }
}
