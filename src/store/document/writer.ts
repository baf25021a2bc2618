import type * as Y from 'yjs'
import { nextStamp, setStamp } from './row.ts'
import type { RowIndex } from './row-index.ts'
import { makeShelf, rootOf, shelfNameFor, writerId, type Shelf } from './shelves.ts'

/** About what Yjs keeps of an overwritten row for as long as its shelf exists. */
const OVERWRITTEN_ROW_BYTES = 32

/** How much waste a shelf may hold however few its rows. */
export const TOLERATED_WASTE = { busy: 16 * 1024, idle: 1024 } as const

/** Makes this replica's changes to the document: stamped writes, and compaction of its own shelves. */
export class Writer {
  readonly #doc: Y.Doc
  readonly #root: Y.Map<Shelf>
  readonly #index: RowIndex
  readonly #id: string
  /** By shelf name, since that shelf was made. */
  readonly #rowsAdded = new Map<string, number>()
  #lastStamp = 0

  constructor(doc: Y.Doc, index: RowIndex, deviceId: string) {
    this.#doc = doc
    this.#root = rootOf(doc)
    this.#index = index
    this.#id = writerId(deviceId, doc)
  }

  /** One stamp for all rows, above every row they replace, so the write beats all that this device has seen. */
  write(rows: ReadonlyMap<string, Uint8Array>, now: number): void {
    let floor = this.#lastStamp
    for (const key of rows.keys()) floor = Math.max(floor, this.#index.winner(key)?.stamp ?? 0)
    this.#lastStamp = nextStamp(now, floor)

    this.#doc.transact(() => {
      for (const [key, row] of rows) {
        for (const replaced of this.#index.rowsOf(key)) this.#root.get(replaced.shelfName)?.delete(key)
        setStamp(row, this.#lastStamp)
        this.#add(key, row)
      }
    })
  }

  isWasteful(toleratedWaste: number): boolean {
    return this.#wastefulShelves(toleratedWaste).length > 0
  }

  /** Swaps each wasteful shelf for a fresh copy, and Yjs collapses the old one on every device. */
  compact(toleratedWaste: number): void {
    for (const shelfName of this.#wastefulShelves(toleratedWaste)) {
      this.#doc.transact(() => {
        this.#freshShelf(shelfName)
        for (const [key, row] of this.#index.contentsOf(shelfName).rows) this.#add(key, row.bytes)
      })
    }
  }

  /** Waiting until the waste outweighs the live rows keeps the copying in proportion to the writes. */
  #wastefulShelves(toleratedWaste: number): string[] {
    const wasteful: string[] = []
    for (const [shelfName, added] of this.#rowsAdded) {
      const { rows, bytes } = this.#index.contentsOf(shelfName)
      const waste = (added - rows.size) * OVERWRITTEN_ROW_BYTES
      if (waste > Math.max(toleratedWaste, bytes)) wasteful.push(shelfName)
    }
    return wasteful
  }

  #add(key: string, row: Uint8Array): void {
    const shelfName = shelfNameFor(this.#id, row)
    const shelf = this.#root.get(shelfName) ?? this.#freshShelf(shelfName)
    shelf.set(key, row)
    this.#rowsAdded.set(shelfName, (this.#rowsAdded.get(shelfName) ?? 0) + 1)
  }

  #freshShelf(shelfName: string): Shelf {
    this.#rowsAdded.set(shelfName, 0)
    return makeShelf(this.#doc, shelfName)
  }
}
