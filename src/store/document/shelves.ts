/**
 * The layout of a store's document. Its root map holds shelves, and a shelf maps keys to rows. Only its
 * writer adds rows to a shelf. A writer has two, so that compacting small rows never resends large ones.
 *
 * A writer is also two Yjs clients: an even one adds its rows, and the next number makes its shelves. Yjs merges
 * only neighbours of one kind, so with a single client every replaced shelf would leave two stubs for ever.
 */
import * as Y from 'yjs'

export type Shelf = Y.Map<Uint8Array>

export const ROOT_NAME = 'shelves'

const LARGE_ROW_BYTES = 4096
const SHELF_NAME = /^[sl]:.*:(\d+)$/s

export function createDocument(): Y.Doc {
  const doc = new Y.Doc()
  doc.clientID = rowClientOf(doc.clientID)
  return doc
}

/** Of the writer that `client` is one half of. */
export function rowClientOf(client: number): number {
  return client - (client % 2)
}

export function shelfClientOf(client: number): number {
  return rowClientOf(client) + 1
}

/** Replaces any shelf of that name. Call it within a transaction that also fills the shelf. */
export function makeShelf(doc: Y.Doc, shelfName: string): Shelf {
  const rowClient = doc.clientID
  doc.clientID = shelfClientOf(rowClient)
  const shelf = rootOf(doc).set(shelfName, new Y.Map<Uint8Array>())
  doc.clientID = rowClient
  return shelf
}

export function rootOf(doc: Y.Doc): Y.Map<Shelf> {
  return doc.getMap(ROOT_NAME)
}

/** New at every open: with a stable id, a crash while a peer was ahead would reuse Yjs's clocks. */
export function writerId(deviceId: string, doc: Y.Doc): string {
  return `${deviceId}:${doc.clientID}`
}

export function shelfNameFor(writer: string, row: Uint8Array): string {
  return `${row.length < LARGE_ROW_BYTES ? 's' : 'l'}:${writer}`
}

export function writerOf(shelfName: string): string {
  return shelfName.slice('s:'.length)
}

export function deviceOf(shelfName: string): string {
  return writerOf(shelfName).replace(/:\d+$/, '')
}

export function isMadeBy(shelfName: string, client: number): boolean {
  return client === shelfClientOf(client) && SHELF_NAME.exec(shelfName)?.[1] === String(rowClientOf(client))
}
