/**
 * The layout of a store's document. Its root map holds shelves, and a shelf maps keys to rows. Only its
 * writer adds rows to a shelf. A writer has two, so that compacting small rows never resends large ones.
 */
import type * as Y from 'yjs'

export type Shelf = Y.Map<Uint8Array>

export const ROOT_NAME = 'shelves'

const LARGE_ROW_BYTES = 4096
const SHELF_NAME = /^[sl]:.*:(\d+)$/s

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

export function belongsToClient(shelfName: string, client: number): boolean {
  return SHELF_NAME.exec(shelfName)?.[1] === String(client)
}
