import type * as Y from 'yjs'
import type { Change, Value } from '../types.ts'
import { isDeletion, stampOf, valueOf } from './row.ts'
import { rootOf, writerOf, type Shelf } from './shelves.ts'

export interface IndexedRow {
  readonly shelfName: string
  readonly stamp: number
  readonly bytes: Uint8Array
  /** Kept from the first read, so that readers get the same object until the key changes. */
  json?: Value
}

export interface ShelfContents {
  readonly rows: Map<string, IndexedRow>
  bytes: number
}

export type ChangedKeys = Omit<Change, 'local'>

/** Mirrors the document by key, and knows which row of each key wins. */
export class RowIndex {
  readonly #root: Y.Map<Shelf>
  readonly #shelves = new Map<string, ShelfContents>()
  /** The winner first. A key has several rows only after concurrent writes. */
  readonly #rowsByKey = new Map<string, IndexedRow[]>()
  readonly #formerWinners = new Map<string, IndexedRow | undefined>()
  #sortedKeys: string[] | undefined

  constructor(doc: Y.Doc) {
    this.#root = rootOf(doc)
  }

  rowsOf(key: string): readonly IndexedRow[] {
    return this.#rowsByKey.get(key) ?? []
  }

  winner(key: string): IndexedRow | undefined {
    return this.#rowsByKey.get(key)?.[0]
  }

  value(key: string): Value | undefined {
    const row = this.winner(key)
    if (!row || row.json !== undefined) return row?.json
    const value = valueOf(row.bytes)
    if (!(value instanceof Uint8Array)) row.json = value
    return value
  }

  /** The keys that have a value, in order. */
  keys(): readonly string[] {
    return (this.#sortedKeys ??= [...this.#rowsByKey.keys()]
      .filter((key) => hasValue(this.winner(key)))
      .sort())
  }

  contentsOf(shelfName: string): ShelfContents {
    let contents = this.#shelves.get(shelfName)
    if (!contents) this.#shelves.set(shelfName, (contents = { rows: new Map(), bytes: 0 }))
    return contents
  }

  /** Catches up with a finished transaction, at a cost that follows what it touched. */
  absorb(transaction: Y.Transaction): ChangedKeys {
    for (const [type, names] of transaction.changed) {
      const shelfName = type._item?.parentSub
      for (const name of names) {
        if (name === null) continue
        if (shelfName) this.#readRow(shelfName, name)
        else this.#readShelf(name)
      }
    }
    return this.#takeChanges()
  }

  #readShelf(shelfName: string): void {
    const keys = new Set(this.contentsOf(shelfName).rows.keys())
    for (const key of this.#root.get(shelfName)?.keys() ?? []) keys.add(key)
    for (const key of keys) this.#readRow(shelfName, key)
  }

  #readRow(shelfName: string, key: string): void {
    if (!this.#formerWinners.has(key)) this.#formerWinners.set(key, this.winner(key))
    const contents = this.contentsOf(shelfName)
    const rows = this.rowsOf(key).filter((row) => row.shelfName !== shelfName)
    const former = contents.rows.get(key)
    if (former) contents.bytes -= key.length + former.bytes.length

    const bytes = this.#root.get(shelfName)?.get(key)
    if (bytes) {
      const row: IndexedRow = { shelfName, stamp: stampOf(bytes), bytes, json: undefined }
      contents.rows.set(key, row)
      contents.bytes += key.length + bytes.length
      rows.push(row)
    } else {
      contents.rows.delete(key)
    }
    this.#rowsByKey.set(key, rows.toSorted(laterFirst))
  }

  #takeChanges(): ChangedKeys {
    const inserted: string[] = []
    const updated: string[] = []
    const deleted: string[] = []
    for (const [key, former] of this.#formerWinners) {
      const winner = this.winner(key)
      // The same write on a fresh shelf is a compaction, which readers must not notice.
      if (former && winner && laterFirst(former, winner) === 0) winner.json = former.json
      else if (hasValue(winner)) (hasValue(former) ? updated : inserted).push(key)
      else if (hasValue(former)) deleted.push(key)
    }
    this.#formerWinners.clear()
    if (inserted.length + deleted.length > 0) this.#sortedKeys = undefined
    return { inserted, updated, deleted }
  }
}

function hasValue(row: IndexedRow | undefined): boolean {
  return row !== undefined && !isDeletion(row.bytes)
}

function laterFirst(a: IndexedRow, b: IndexedRow): number {
  if (a.stamp !== b.stamp) return b.stamp - a.stamp
  const [writerA, writerB] = [writerOf(a.shelfName), writerOf(b.shelfName)]
  return writerA === writerB ? 0 : writerA > writerB ? -1 : 1
}
