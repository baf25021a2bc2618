import * as Y from 'yjs'
import { StoreError } from '../errors.ts'
import type { Generation, StateVector } from '../types.ts'
import { checkUpdate } from './check-update.ts'
import { found, foundingOf } from './generation.ts'
import { liveRowOf, RowIndex, type ChangedKeys } from './row-index.ts'
import { deletionRow, nextStamp, setStamp } from './row.ts'
import { compareVersions, createDocument } from './shelves.ts'
import type { Tombstone } from './tombstones.ts'
import { addCopy, STUB_BYTES, TOLERATED_WASTE, Writer } from './writer.ts'

export type Activity = keyof typeof TOLERATED_WASTE

/** Every peer downloads a new generation whole, so a large store puts up with more writers. */
const WRITERS = { least: 100, most: 2000, bytesEach: 4096 }
const LEAST_WASTE_BYTES = 128 * 1024
/** Of the store's size. */
const TOLERATED_SHARE: Readonly<Record<Activity, number>> = { busy: 1, idle: 0.25 }

/** What one transaction did to a document. */
export interface Step {
  readonly update: Uint8Array
  readonly before: StateVector
  readonly changes: ChangedKeys
}

/** One generation of a store: a Yjs document, its index, and this open's writer. It tells nobody of its changes. */
export class StoreDocument {
  readonly generation: Generation
  readonly index: RowIndex
  readonly #doc: Y.Doc
  readonly #deviceId: string
  readonly #writer: Writer
  #vector: StateVector
  #finished: Omit<Step, 'update'> | undefined

  /** `doc` must have been checked. */
  constructor(doc: Y.Doc, deviceId: string) {
    const { generation, tombstones } = foundingOf(doc)
    this.generation = generation
    this.index = new RowIndex(doc, tombstones)
    this.#doc = doc
    this.#deviceId = deviceId
    this.#writer = new Writer(doc, this.index, deviceId)
    this.#vector = new Map(Array.from(doc.store.clients.keys(), (id) => [id, Y.getState(doc.store, id)]))
    doc.on('afterTransaction', (transaction) => {
      const { beforeState, afterState, deleteSet } = transaction
      if (deleteSet.clients.size === 0 && !hasGrown(beforeState, afterState)) return
      this.#vector = afterState
      this.#finished = { before: beforeState, changes: this.index.absorb(transaction) }
    })
  }

  get vector(): StateVector {
    return this.#vector
  }

  /** About what it takes in storage or on the wire. */
  get bytes(): number {
    return this.index.bytes + this.index.packed.bytes + STUB_BYTES * this.#countStructs()
  }

  updateSince(theirs: StateVector): Uint8Array {
    return Y.encodeStateAsUpdate(this.#doc, Y.encodeStateVector(new Map(theirs)))
  }

  /** Above the writes that it replaces and no others, so a wrong clock stays on the keys that it wrote. */
  stampFor(keys: Iterable<string>, now: number): number {
    let floor = 0
    for (const key of keys) {
      floor = Math.max(floor, this.index.latest(key)?.stamp ?? 0)
      if (floor === Number.MAX_SAFE_INTEGER) {
        throw new StoreError('STAMP_EXHAUSTED', `No write can follow the one that the key "${key}" holds`)
      }
    }
    return nextStamp(now, floor)
  }

  write(rows: ReadonlyMap<string, Uint8Array>, stamp: number): Step | undefined {
    return this.#transact(() => this.#writer.write(rows, stamp))
  }

  /** Throws `BAD_UPDATE` before anything is changed. */
  merge(given: Uint8Array): Step | undefined {
    // Yjs keeps rows as views of the update, and the caller may reuse its buffer.
    const update = new Uint8Array(given)
    checkUpdate(update, this.#doc, this.index)
    Y.applyUpdate(this.#doc, update)
    return this.#takeStep(update)
  }

  /** Deletes the rows that have lost. Every device that holds the same rows does the same, so none need be told. */
  sweep(): Step | undefined {
    const { contested } = this.index
    if (contested.size === 0) return undefined
    const step = this.#transact(() => contested.forEach((key) => this.#writer.removeBeaten(key)))
    contested.clear()
    return step
  }

  /** Takes the writes of another generation that beat ours, in one transaction. */
  copyBetter(other: StoreDocument): Step | undefined {
    return this.#transact(() => {
      for (const [key, theirs] of other.index.everyLatest()) {
        const ours = this.index.latest(key)
        if (ours && compareVersions(theirs, ours) <= 0) continue
        const row = liveRowOf(theirs) ?? deletionRow()
        if (!liveRowOf(theirs)) setStamp(row, theirs.stamp)
        this.#writer.remove(key)
        addCopy(this.#doc, key, row, theirs.author)
      }
    })
  }

  isWasteful(activity: Activity): boolean {
    return this.#writer.isWasteful(TOLERATED_WASTE[activity])
  }

  /** Call it for as long as the document `isWasteful`. */
  compact(activity: Activity): Step | undefined {
    return this.#transact(() => this.#writer.compact(TOLERATED_WASTE[activity]))
  }

  /** Whether it holds much that no compaction can remove, and a new generation would. */
  isWorn(activity: Activity): boolean {
    const { live, packed, shelves } = this.index
    const size = live.bytes + packed.bytes
    const writers = Math.min(WRITERS.least + size / WRITERS.bytesEach, WRITERS.most)
    const waste = STUB_BYTES * (this.#countStructs() - live.keys - shelves)
    const isWorn =
      this.#vector.size / 2 > writers || waste > Math.max(LEAST_WASTE_BYTES, TOLERATED_SHARE[activity] * size)
    return isWorn && this.generation.number < Number.MAX_SAFE_INTEGER
  }

  nextGeneration(): StoreDocument {
    const doc = createDocument()
    doc.transact(() => {
      const tombstones: Tombstone[] = []
      for (const [key, latest] of this.index.everyLatest()) {
        const { stamp, author } = latest
        const row = liveRowOf(latest)
        if (row) addCopy(doc, key, row, author)
        else tombstones.push({ key, stamp, author })
      }
      found(doc, this.generation, tombstones)
    })
    return new StoreDocument(doc, this.#deviceId)
  }

  #countStructs(): number {
    let count = 0
    for (const structs of this.#doc.store.clients.values()) count += structs.length
    return count
  }

  /** Yjs encodes a transaction only while somebody listens, which a merge has no need of. */
  #transact(change: () => void): Step | undefined {
    let update: Uint8Array = new Uint8Array()
    const listener = this.#doc.on('update', (encoded) => (update = encoded))
    this.#doc.transact(change)
    this.#doc.off('update', listener)
    return this.#takeStep(update)
  }

  #takeStep(update: Uint8Array): Step | undefined {
    const finished = this.#finished
    this.#finished = undefined
    return finished && { update, before: finished.before, changes: finished.changes }
  }
}

function hasGrown(before: StateVector, after: StateVector): boolean {
  for (const [client, clock] of after) if (clock !== before.get(client)) return true
  return false
}
