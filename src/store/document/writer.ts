import type * as Y from 'yjs'
import type { RowIndex } from './row-index.ts'
import { copyRow, setStamp } from './row.ts'
import {
  clientOf,
  compareVersions,
  deviceOf,
  kindFor,
  makeShelf,
  SHELF_KIND,
  shelfNamed,
  shelfNameFor,
  type ShelfKind,
} from './shelves.ts'

/** About what Yjs keeps of an overwritten row for as long as its shelf exists. */
export const STUB_BYTES = 32

/** How much waste a shelf may hold however few its rows. */
export const TOLERATED_WASTE = { busy: 16 * 1024, idle: 1024 } as const

/** A copy of so much still travels as a tick does. A larger one is bulk data, and holds up the ticks behind it. */
const CHEAP_SHELF_BYTES = 1024

/** A key is hot once it has been written this often within one or two windows. */
const HOT_WRITES = 3
/** A window is a few times the shelf, or in a small store every key would be hot in the end. */
const WINDOW_ROWS = { least: 256, forEachRow: 4, most: 4096 } as const

/** Adds a row that another writer made, in another generation. */
export function addCopy(doc: Y.Doc, key: string, row: Uint8Array, author: string): void {
  const shelfName = shelfNameFor(SHELF_KIND.copied, deviceOf(author), doc)
  const shelf = shelfNamed(doc, shelfName) ?? makeShelf(doc, shelfName)
  shelf.set(key, copyRow(row, clientOf(author)))
}

/** Makes this replica's changes to the document. Each method is to be called within a transaction of its own. */
export class Writer {
  readonly #doc: Y.Doc
  readonly #index: RowIndex
  readonly #shelfNames: Readonly<Record<ShelfKind, string>>
  /** By shelf, since it was made. */
  readonly #rowsAdded = new Map<ShelfKind, number>()
  /** How often each key was written, in this window and in the last. */
  #writes = { rows: 0, recent: new Map<string, number>(), earlier: new Map<string, number>() }

  constructor(doc: Y.Doc, index: RowIndex, deviceId: string) {
    this.#doc = doc
    this.#index = index
    const named = (kind: ShelfKind): string => shelfNameFor(kind, deviceId, doc)
    this.#shelfNames = { s: named('s'), l: named('l'), h: named('h'), c: named('c') }
  }

  write(rows: ReadonlyMap<string, Uint8Array>, stamp: number): void {
    // A shelf that is cheap to copy needs no hot one beside it.
    const isCrowded =
      this.#rowsAdded.has(SHELF_KIND.small) && this.#index.shelf(this.#shelfNames.s).bytes > CHEAP_SHELF_BYTES
    for (const [key, row] of rows) {
      if (isCrowded) this.#countWrite(key)
      this.remove(key)
      setStamp(row, stamp)
      this.#add(key, row)
    }
  }

  /** Removes all the rows that the key had before this transaction. */
  remove(key: string): void {
    for (let row = this.#index.winner(key); row; row = row.next) row.shelf.map?.delete(key)
  }

  /** Equal copies stay, or two devices would each delete the other's. */
  removeBeaten(key: string): void {
    const winner = this.#index.winner(key)
    for (let row = winner; winner && row; row = row.next) {
      if (compareVersions(row, winner) < 0) row.shelf.map?.delete(key)
    }
  }

  isWasteful(toleratedWaste: number): boolean {
    return this.#wastefulShelf(toleratedWaste) !== undefined
  }

  /** Swaps one wasteful shelf for a fresh copy, and Yjs collapses the old one on every device. */
  compact(toleratedWaste: number): void {
    const kind = this.#wastefulShelf(toleratedWaste)
    if (!kind) return
    const rows = [...(this.#index.shelf(this.#shelfNames[kind]).map ?? [])]
    this.#rowsAdded.set(kind, 0)
    makeShelf(this.#doc, this.#shelfNames[kind])
    for (const [key, row] of rows) this.#add(key, row)
  }

  /** Waiting until the waste outweighs the live rows keeps the copying in proportion to the writes. */
  #wastefulShelf(toleratedWaste: number): ShelfKind | undefined {
    for (const [kind, added] of this.#rowsAdded) {
      const { rows, bytes } = this.#index.shelf(this.#shelfNames[kind])
      if ((added - rows) * STUB_BYTES > Math.max(toleratedWaste, bytes)) return kind
      // So many keys cannot all be hot still.
      if (kind === SHELF_KIND.hot && rows > WINDOW_ROWS.most) return kind
    }
    return undefined
  }

  #countWrite(key: string): void {
    const { least, forEachRow, most } = WINDOW_ROWS
    const rows = this.#index.shelf(this.#shelfNames.s).rows + this.#index.shelf(this.#shelfNames.h).rows
    if (++this.#writes.rows > Math.min(most, Math.max(least, forEachRow * rows)))
      this.#writes = { rows: 1, recent: new Map(), earlier: this.#writes.recent }
    this.#writes.recent.set(key, (this.#writes.recent.get(key) ?? 0) + 1)
  }

  #add(key: string, row: Uint8Array): void {
    const { recent, earlier } = this.#writes
    const isHot = (recent.get(key) ?? 0) + (earlier.get(key) ?? 0) >= HOT_WRITES
    const kind = isHot && kindFor(row) === SHELF_KIND.small ? SHELF_KIND.hot : kindFor(row)
    const shelfName = this.#shelfNames[kind]
    const shelf = shelfNamed(this.#doc, shelfName) ?? makeShelf(this.#doc, shelfName)
    shelf.set(key, row)
    this.#rowsAdded.set(kind, (this.#rowsAdded.get(kind) ?? 0) + 1)
  }
}
