/**
 * Gets what it can out of a log with damaged updates. Yjs cannot take a writer's updates past a gap, and to
 * fill the gap would contradict the peers that hold the true history. So rows stranded behind one are copied,
 * with their stamps and authors, to the shelves of a new writer.
 */
import * as Y from 'yjs'
import { checkKey } from '../limits.ts'
import { checkDocument, loadDocument } from './check-document.ts'
import { endOf } from './check-items.ts'
import { StoreDocument } from './document.ts'
import { authorClientOf, checkRow, stampOf } from './row.ts'
import { createDocument, deviceOf, rootOf, writerOf } from './shelves.ts'
import { addCopy } from './writer.ts'

const UNKNOWN_DEVICE = 'unknown'

/** A shelf has no key. */
interface Place {
  readonly deviceId: string
  readonly key?: string | undefined
}

interface FoundRow {
  readonly author: string
  readonly row: Uint8Array
}

/** Throws if a document that was loaded from stored rows needs salvaging. */
export function checkStored(doc: Y.Doc): void {
  checkDocument(doc)
  if (hasVanishedKeys(doc)) throw new Error('A stored row deletes a key that nothing replaces')
}

/** Shelves and rows are only ever replaced, so one that is simply gone was hit by a damaged delete. */
function hasVanishedKeys(doc: Y.Doc): boolean {
  const root = rootOf(doc)
  const shelves = [...root.values()].filter((entry) => entry instanceof Y.Map)
  const removed = new Set<string>()
  for (const shelf of shelves) for (const [key, item] of shelf._map) if (item.deleted) removed.add(key)
  if (removed.size > 0) for (const shelf of shelves) for (const key of shelf.keys()) removed.delete(key)
  return removed.size > 0 || root.size < root._map.size
}

/** Returns a sound snapshot, and the updates that it does not hold in full. */
export function salvage(updates: readonly unknown[]): { snapshot: Uint8Array; refused: unknown[] } {
  // Only a whole document can found a generation, and a log starts with one.
  const base = attempt(() => loadDocument(updates[0] as Uint8Array))
  const doc = base && !hasVanishedKeys(base) ? base : createDocument()
  const document = new StoreDocument(doc, UNKNOWN_DEVICE)
  const refused = updates.slice(doc === base ? 1 : 0).filter((update) => {
    if (!(update instanceof Uint8Array)) return true
    return !passes(() => {
      document.merge(update)
      document.sweep()
    })
  })

  doc.transact(() => {
    for (const [key, { author, row }] of latestRows(updates)) {
      if (stampOf(row) > (document.index.latest(key)?.stamp ?? -1)) addCopy(doc, key, row, author)
    }
  })
  return { snapshot: Y.encodeStateAsUpdate(doc), refused }
}

function latestRows(updates: readonly unknown[]): Map<string, FoundRow> {
  const places = new Map<string, Place>()
  const latest = new Map<string, FoundRow>()
  for (const item of updates.flatMap(itemsIn)) {
    const place = placeOf(item, places)
    if (!place) continue
    places.set(`${item.id.client}/${endOf(item) - 1}`, place)
    const { deviceId, key } = place
    if (key === undefined || !(item.content instanceof Y.ContentBinary)) continue
    const row = item.content.content
    if (!passes(() => checkKey(key)) || !passes(() => checkRow(row))) continue
    const held = latest.get(key)
    const author = `${deviceId}:${authorClientOf(row) ?? item.id.client}`
    if (!held || stampOf(row) > stampOf(held.row)) latest.set(key, { author, row })
  }
  return latest
}

/** An overwrite names its key only by pointing to the row before, so it has no place if that row is lost. */
function placeOf(item: Y.Item, places: ReadonlyMap<string, Place>): Place | undefined {
  if (item.origin) return places.get(`${item.origin.client}/${item.origin.clock}`)
  if (item.parentSub === null) return undefined
  const parent: unknown = item.parent
  if (!(parent instanceof Y.ID)) return { deviceId: deviceOf(writerOf(item.parentSub)) }
  const shelf = places.get(`${parent.client}/${parent.clock}`)
  return { deviceId: shelf?.deviceId ?? UNKNOWN_DEVICE, key: item.parentSub }
}

/** Leaves out an overwrite that does not delete the row it points to: it may be pointing to the wrong key. */
function itemsIn(update: unknown): Y.Item[] {
  if (!(update instanceof Uint8Array)) return []
  try {
    const { structs, ds: deletes } = Y.decodeUpdate(update)
    const items = structs.filter((struct) => struct instanceof Y.Item)
    return items.filter(({ origin }) => !origin || Y.isDeleted(deletes, origin))
  } catch {
    return []
  }
}

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action()
  } catch {
    return undefined
  }
}

function passes(check: () => void): boolean {
  return attempt(() => [check()]) !== undefined
}
