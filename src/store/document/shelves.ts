/**
 * The layout of a store's document. Its root map holds shelves, and a shelf maps keys to rows. Only its writer adds
 * rows to a shelf, whose name is `KIND:DEVICE:CLIENT`.
 *
 * A writer is two Yjs clients: an even one adds its rows, and the next number makes its shelves. Yjs merges only
 * neighbours of one kind, so with a single client every replaced shelf would leave two stubs for ever.
 */
import * as Y from 'yjs'

export type Shelf = Y.Map<Uint8Array>

/**
 * Compaction copies a whole shelf, so rows that change at different rates are kept apart. `c` holds the rows that the
 * writer copied from another generation, and is named for their author's device.
 */
export const SHELF_KIND = { small: 's', large: 'l', hot: 'h', copied: 'c' } as const
export type ShelfKind = (typeof SHELF_KIND)[keyof typeof SHELF_KIND]

/** Orders the writes to a key. */
export interface Version {
  readonly stamp: number
  /** The writer that first made it, as `DEVICE:CLIENT`. */
  readonly author: string
}

export const ROOT_NAME = 'shelves'
/** The one entry of the root that is no shelf. */
export const FOUNDING_NAME = 'generation'

const LARGE_ROW_BYTES = 4096
const SHELF_NAME = /^[slhc]:.*:(\d+)$/s

/** Positive if `a` wins. */
export function compareVersions(a: Version, b: Version): number {
  return a.stamp - b.stamp || (a.author === b.author ? 0 : a.author > b.author ? 1 : -1)
}

export function createDocument(): Y.Doc {
  const doc = new Y.Doc()
  doc.clientID = rowClientOf(doc.clientID)
  // Asked for only after a load, the root would be converted item by item.
  rootOf(doc)
  return doc
}

/** Of the writer that `client` is one half of. */
export function rowClientOf(client: number): number {
  return client - (client % 2)
}

export function shelfClientOf(client: number): number {
  return rowClientOf(client) + 1
}

export function setInRoot(doc: Y.Doc, name: string, entry: Shelf | Uint8Array): void {
  const rowClient = doc.clientID
  doc.clientID = shelfClientOf(rowClient)
  rootOf(doc).set(name, entry)
  doc.clientID = rowClient
}

/** Replaces any shelf of that name. Call it within a transaction that also fills the shelf. */
export function makeShelf(doc: Y.Doc, shelfName: string): Shelf {
  const shelf: Shelf = new Y.Map()
  setInRoot(doc, shelfName, shelf)
  return shelf
}

export function rootOf(doc: Y.Doc): Y.Map<Shelf | Uint8Array> {
  return doc.getMap(ROOT_NAME)
}

export function shelfNamed(doc: Y.Doc, shelfName: string): Shelf | undefined {
  const entry = rootOf(doc).get(shelfName)
  return entry instanceof Y.Map ? entry : undefined
}

export function kindFor(row: Uint8Array): ShelfKind {
  return row.length < LARGE_ROW_BYTES ? SHELF_KIND.small : SHELF_KIND.large
}

/** The client is new at every open: with a lasting one, a crash while a peer was ahead would reuse Yjs's clocks. */
export function shelfNameFor(kind: ShelfKind, deviceId: string, doc: Y.Doc): string {
  return `${kind}:${deviceId}:${doc.clientID}`
}

export function writerOf(shelfName: string): string {
  return shelfName.slice('s:'.length)
}

export function deviceOf(writer: string): string {
  return writer.slice(0, writer.lastIndexOf(':'))
}

export function clientOf(writer: string): number {
  return Number(writer.slice(writer.lastIndexOf(':') + 1))
}

export function isMadeBy(shelfName: string, client: number): boolean {
  return client === shelfClientOf(client) && SHELF_NAME.exec(shelfName)?.[1] === String(rowClientOf(client))
}
