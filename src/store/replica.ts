import * as Y from 'yjs'
import { Alarm, type Clock } from '../base/clock.ts'
import { Listeners } from '../base/listeners.ts'
import { checkUpdate } from './document/check-update.ts'
import { isDeletion, timeOf } from './document/row.ts'
import { RowIndex } from './document/row-index.ts'
import { createDocument, deviceOf } from './document/shelves.ts'
import { TOLERATED_WASTE, Writer } from './document/writer.ts'
import { StoreError } from './errors.ts'
import { Saver } from './storage/saver.ts'
import type { StoreStorage } from './storage/storage.ts'
import { draftRows } from './transaction.ts'
import type {
  AppliedUpdate,
  Change,
  Key,
  KeyValues,
  Replication,
  StateVector,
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
}

/** The write that a key's value, or its absence, comes from. */
export interface LastWrite {
  /** The device's id. */
  readonly writer: string
  /** By the writer's clock, or just after the write that it replaced. */
  readonly time: number
  readonly stamp: number
  readonly deleted: boolean
}

/** One device's copy of a store. Its methods are bound, so they may be passed around. */
export class Replica<Schema = Record<string, Value>> implements KeyValues<Schema>, Replication {
  readonly #doc = createDocument()
  readonly #index = new RowIndex(this.#doc)
  readonly #updates = new Listeners<AppliedUpdate>()
  readonly #changes = new Listeners<Change>()
  readonly #undelivered: { applied: AppliedUpdate; change: Change }[] = []
  readonly #writer: Writer
  readonly #saver: Saver
  readonly #now: () => number
  readonly #idle: Alarm
  #delivering = false
  #closing: Promise<void> | undefined

  /** If storage fails or hangs, the replica opens in memory and is not `saving`. Rejects with `NEWER_FORMAT`. */
  static async open<Schema = Record<string, Value>>(options: ReplicaOptions): Promise<Replica<Schema>> {
    const replica = new Replica<Schema>(options)
    await replica.#saver.start()
    return replica
  }

  private constructor({ name, deviceId, now, clock, storage }: ReplicaOptions) {
    this.#idle = new Alarm(clock)
    this.#now = now
    this.#writer = new Writer(this.#doc, this.#index, deviceId)
    this.#saver = new Saver(this, () => storage.open(name), clock)
    this.#doc.on('update', (update, origin: object | null, _doc, transaction) => {
      const applied = { update, origin, before: transaction.beforeState }
      const change = { ...this.#index.absorb(transaction), local: origin === null }
      this.#saver.record(applied)
      this.#undelivered.push({ applied, change })
    })
  }

  readonly get = <K extends Key<Schema>>(key: K): Schema[K] | undefined =>
    this.#index.value(key) as Schema[K] | undefined

  /** Undefined for a key that was never written. */
  readonly describe = (key: string): LastWrite | undefined => {
    const row = this.#index.winner(key)
    return (
      row && {
        writer: deviceOf(row.shelfName),
        time: timeOf(row.stamp),
        stamp: row.stamp,
        deleted: isDeletion(row.bytes),
      }
    )
  }

  readonly entries = (prefix = ''): [Key<Schema>, Schema[Key<Schema>]][] =>
    this.#index
      .keys()
      .filter((key) => key.startsWith(prefix))
      .map((key) => [key, this.#index.value(key)] as [Key<Schema>, Schema[Key<Schema>]])

  readonly put = <K extends Key<Schema>>(key: K, value: Schema[K]): Promise<void> =>
    this.transact((transaction) => transaction.put(key, value))

  readonly delete = (key: Key<Schema>): Promise<void> =>
    this.transact((transaction) => transaction.delete(key))

  /** A write that rejects with `STORAGE_FAILED` still took effect, and is stored when storage recovers. */
  readonly transact = (write: (transaction: Transaction<Schema>) => void): Promise<void> =>
    this.#transact(write, this.#now)

  /** Dates the writes `time`, so that what is restored from a backup loses to an edit made elsewhere since. */
  readonly transactAt = (time: number, write: (transaction: Transaction<Schema>) => void): Promise<void> =>
    this.#transact(write, () => time)

  readonly subscribe = (listener: (change: Change) => void): (() => void) => this.#changes.add(listener)

  readonly stateVector = (): StateVector =>
    new Map(Array.from(this.#doc.store.clients.keys(), (id) => [id, Y.getState(this.#doc.store, id)]))

  readonly updateSince = (theirs: StateVector): Uint8Array =>
    Y.encodeStateAsUpdate(this.#doc, Y.encodeStateVector(new Map(theirs)))

  readonly merge = (update: Uint8Array, origin: object): void => {
    this.#checkOpen()
    // Yjs keeps rows as views of the update, and the caller may reuse its buffer.
    const copy = new Uint8Array(update)
    checkUpdate(copy, this.#doc, this.#index)
    Y.applyUpdate(this.#doc, copy, origin)
    this.#deliver()
  }

  readonly onUpdate = (listener: (applied: AppliedUpdate) => void): (() => void) =>
    this.#updates.add(listener)

  /** Resolves when all that was written or merged so far is on disk. */
  readonly saved = (): Promise<void> => this.#saver.saved()

  /** False while storage is failing. */
  readonly saving = (): boolean => this.#saver.saving

  readonly onSaving = (listener: (saving: boolean) => void): (() => void) =>
    this.#saver.savingChanges.add(listener)

  /** Waits for the writes made so far. Later ones reject with `STORE_CLOSED`; reads go on working. */
  readonly close = (): Promise<void> => {
    if (!this.#closing) {
      this.#idle.clear()
      this.#writer.compact(TOLERATED_WASTE.idle)
      this.#closing = this.#saver.close()
      this.#deliver()
    }
    return this.#closing
  }

  async #transact(write: (transaction: Transaction<Schema>) => void, now: () => number): Promise<void> {
    this.#checkOpen()
    const rows = draftRows(write, this.get)
    // The callback may have closed the store.
    this.#checkOpen()
    if (rows.size === 0) return
    this.#writer.write(rows, now())
    const saved = this.#saver.saved()
    this.#compactAsNeeded()
    this.#deliver()
    await saved
  }

  #checkOpen(): void {
    if (this.#closing) throw new StoreError('STORE_CLOSED', 'The store is closed')
  }

  /** Only a writer may compact its shelves, so it tidies up when idle, in case it is never closed. */
  #compactAsNeeded(): void {
    this.#writer.compact(TOLERATED_WASTE.busy)
    this.#idle.clear()
    if (!this.#writer.isWasteful(TOLERATED_WASTE.idle)) return
    this.#idle.set(IDLE_MS, () => {
      this.#writer.compact(TOLERATED_WASTE.idle)
      this.#deliver()
    })
  }

  /** What a listener writes joins the end of the line, so calls never nest and stay in causal order. */
  #deliver(): void {
    if (this.#delivering) return
    this.#delivering = true
    for (const { applied, change } of this.#undelivered) {
      this.#updates.emit(applied)
      if (change.inserted.length + change.updated.length + change.deleted.length > 0)
        this.#changes.emit(change)
    }
    this.#undelivered.length = 0
    this.#delivering = false
  }
}
