import * as Y from 'yjs'
import type { Change, Value } from '../types.ts'
import { authorClientOf, isDeletion, stampOf, valueOf } from './row.ts'
import {
  compareVersions,
  deviceOf,
  rootOf,
  shelfNamed,
  writerOf,
  type Shelf,
  type Version,
} from './shelves.ts'
import type { Tombstone, Tombstones } from './tombstones.ts'

/** More changes of keys than this at once are quicker to sort again than to splice in. */
const MAX_SPLICES = 1000

export interface IndexedShelf {
  readonly name: string
  readonly writer: string
  map: Shelf | undefined
  rows: number
  bytes: number
}

export interface IndexedRow extends Version {
  readonly shelf: IndexedShelf
  readonly bytes: Uint8Array
  /** Kept from the first read, so that readers get the same object until the key changes. */
  json: Value | undefined
  /** The next best row of the key. A key has several only after concurrent writes. */
  next: IndexedRow | undefined
}

export type ChangedKeys = Omit<Change, 'local'>

/** Mirrors the document by key, and knows which row of each key wins. */
export class RowIndex {
  /** The keys that have a value, and the bytes of those keys and rows. */
  readonly live = { keys: 0, bytes: 0 }
  /** Of all keys and rows, the deleted and the beaten ones too. */
  bytes = 0
  /** The keys that have had several rows since this set was last cleared. */
  readonly contested = new Set<string>()
  readonly packed: Tombstones
  readonly #doc: Y.Doc
  readonly #shelves = new Map<string, IndexedShelf>()
  readonly #winners = new Map<string, IndexedRow>()
  /** One string for all the copied rows of an author. */
  readonly #authors = new Map<string, string>()
  #sortedKeys: string[] | undefined

  constructor(doc: Y.Doc, packed: Tombstones) {
    this.#doc = doc
    this.packed = packed
    for (const name of rootOf(doc).keys()) {
      const map = shelfNamed(doc, name)
      if (!map) continue
      const shelf = Object.assign(this.shelf(name), { map })
      for (const [key, item] of map._map) if (!item.deleted) this.#setRow(shelf, key, item)
    }
  }

  get shelves(): number {
    return this.#shelves.size
  }

  shelf(name: string): IndexedShelf {
    let shelf = this.#shelves.get(name)
    if (!shelf)
      this.#shelves.set(name, (shelf = { name, writer: writerOf(name), map: undefined, rows: 0, bytes: 0 }))
    return shelf
  }

  winner(key: string): IndexedRow | undefined {
    return this.#winners.get(key)
  }

  /** A row is only ever added above its key's packed tombstone. */
  latest(key: string): IndexedRow | Tombstone | undefined {
    return this.#winners.get(key) ?? this.packed.find(key)
  }

  /** The latest write of every key that was ever written. */
  *everyLatest(): Generator<[string, IndexedRow | Tombstone]> {
    yield* this.#winners
    for (const tombstone of this.packed)
      if (!this.#winners.has(tombstone.key)) yield [tombstone.key, tombstone]
  }

  value(key: string): Value | undefined {
    const row = this.#winners.get(key)
    if (!row || row.json !== undefined) return row?.json
    const value = valueOf(row.bytes)
    if (!(value instanceof Uint8Array)) row.json = value
    return value
  }

  /** Those that have a value, in order. */
  keys(prefix: string): string[] {
    const sorted = (this.#sortedKeys ??= this.#liveKeys().sort())
    const first = positionOf(prefix, sorted)
    let end = first
    while (sorted[end]?.startsWith(prefix)) end++
    return sorted.slice(first, end)
  }

  /** Catches up with a transaction before Yjs collects its garbage, at a cost that follows what it touched. */
  absorb(transaction: Y.Transaction): ChangedKeys {
    const formerWinners = new Map<string, IndexedRow | undefined>()
    const read = (shelf: IndexedShelf, key: string): void => {
      if (!formerWinners.has(key)) formerWinners.set(key, this.#winners.get(key))
      this.#setRow(shelf, key, shelf.map?._map.get(key))
    }
    for (const [type, names] of transaction.changed) {
      const shelfName = type._item?.parentSub
      for (const name of names) {
        if (name === null) continue
        const shelf = this.shelf(shelfName ?? name)
        if (shelfName) {
          read(shelf, name)
          continue
        }
        const replaced = shelf.map
        shelf.map = shelfNamed(this.#doc, name)
        for (const map of [replaced, shelf.map]) for (const key of map?._map.keys() ?? []) read(shelf, key)
      }
    }
    const changes = this.#changesSince(formerWinners)
    this.#keepSorted(changes)
    return changes
  }

  /** What a reader sees change when this index takes the place of `former`. */
  changesFrom(former: RowIndex): ChangedKeys {
    const changes = this.#changesSince(former.#winners)
    const added = this.#liveKeys().filter((key) => !former.#winners.has(key))
    return { ...changes, inserted: [...changes.inserted, ...added] }
  }

  #liveKeys(): string[] {
    const keys: string[] = []
    for (const [key, row] of this.#winners) if (hasValue(row)) keys.push(key)
    return keys
  }

  #setRow(shelf: IndexedShelf, key: string, item: Y.Item | undefined): void {
    const before = this.#winners.get(key)
    let winner = before && this.#without(before, shelf, key)
    if (item && !item.deleted && item.content instanceof Y.ContentBinary) {
      const bytes = item.content.content
      const author = this.#authorOf(bytes, shelf)
      winner = withRow(winner, {
        shelf,
        stamp: stampOf(bytes),
        author,
        bytes,
        json: undefined,
        next: undefined,
      })
      this.#count(shelf, key, bytes, 1)
    }
    if (winner) this.#winners.set(key, winner)
    else this.#winners.delete(key)
    if (winner?.next) this.contested.add(key)
    this.#countLive(key, before, -1)
    this.#countLive(key, winner, 1)
  }

  #without(row: IndexedRow, shelf: IndexedShelf, key: string): IndexedRow | undefined {
    if (row.shelf !== shelf)
      return Object.assign(row, { next: row.next && this.#without(row.next, shelf, key) })
    this.#count(shelf, key, row.bytes, -1)
    return row.next
  }

  #count(shelf: IndexedShelf, key: string, row: Uint8Array, sign: 1 | -1): void {
    shelf.rows += sign
    shelf.bytes += sign * (key.length + row.length)
    this.bytes += sign * (key.length + row.length)
  }

  #countLive(key: string, row: IndexedRow | undefined, sign: 1 | -1): void {
    if (!row || !hasValue(row)) return
    this.live.keys += sign
    this.live.bytes += sign * (key.length + row.bytes.length)
  }

  #authorOf(row: Uint8Array, { writer }: IndexedShelf): string {
    const client = authorClientOf(row)
    if (client === undefined) return writer
    const author = `${deviceOf(writer)}:${client}`
    if (!this.#authors.has(author)) this.#authors.set(author, author)
    return this.#authors.get(author) ?? author
  }

  #changesSince(formerWinners: ReadonlyMap<string, IndexedRow | undefined>): ChangedKeys {
    const inserted: string[] = []
    const updated: string[] = []
    const deleted: string[] = []
    for (const [key, former] of formerWinners) {
      const winner = this.#winners.get(key)
      // The same write on another shelf is a compaction or a copy, which readers must not notice.
      if (former && winner && compareVersions(former, winner) === 0) winner.json = former.json
      else if (hasValue(winner)) (hasValue(former) ? updated : inserted).push(key)
      else if (hasValue(former)) deleted.push(key)
    }
    return { inserted, updated, deleted }
  }

  #keepSorted({ inserted, deleted }: ChangedKeys): void {
    if (inserted.length + deleted.length > MAX_SPLICES) this.#sortedKeys = undefined
    const sorted = this.#sortedKeys
    if (!sorted) return
    for (const key of inserted) sorted.splice(positionOf(key, sorted), 0, key)
    for (const key of deleted) sorted.splice(positionOf(key, sorted), 1)
  }
}

function hasValue(row: IndexedRow | undefined): boolean {
  return row !== undefined && !isDeletion(row.bytes)
}

/** The row that holds a value, or undefined for a deletion of either form. */
export function liveRowOf(latest: IndexedRow | Tombstone): Uint8Array | undefined {
  return 'bytes' in latest && hasValue(latest) ? latest.bytes : undefined
}

function withRow(first: IndexedRow | undefined, row: IndexedRow): IndexedRow {
  if (first && compareVersions(first, row) >= 0)
    return Object.assign(first, { next: withRow(first.next, row) })
  row.next = first
  return row
}

/** Of the first key that is not below `key`. */
function positionOf(key: string, sorted: readonly string[]): number {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((sorted[middle] ?? '') < key) low = middle + 1
    else high = middle
  }
  return low
}
