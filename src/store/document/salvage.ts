/**
 * Gets what it can out of a log with damaged updates. Yjs cannot take a writer's updates past a gap, and to
 * fill the gap would contradict the peers that hold the true history. So rows stranded behind one are copied,
 * with their stamps, to the shelves of a new writer.
 */
import * as Y from 'yjs'
import { checkKey } from '../limits.ts'
import { endOf } from './check-items.ts'
import { checkUpdate } from './check-update.ts'
import { checkRow, stampOf } from './row.ts'
import { RowIndex } from './row-index.ts'
import { createDocument, deviceOf, makeShelf, rootOf, shelfNameFor, writerId } from './shelves.ts'

const UNKNOWN_DEVICE = 'unknown'

/** A shelf has no key. */
interface Place {
  readonly deviceId: string
  readonly key?: string | undefined
}

interface FoundRow {
  readonly deviceId: string
  readonly row: Uint8Array
}

/** Whether a replica would accept the snapshot. */
export function isSound(snapshot: unknown): boolean {
  const doc = createDocument()
  return fits(snapshot, doc, new RowIndex(doc))
}

/** Shelves and rows are only ever replaced, so one that is simply gone was hit by a damaged delete. */
export function hasVanishedKeys(doc: Y.Doc): boolean {
  const root = rootOf(doc)
  const removed = new Set<string>()
  for (const shelf of root.values()) for (const [key, item] of shelf._map) if (item.deleted) removed.add(key)
  for (const shelf of root.values()) for (const key of shelf.keys()) removed.delete(key)
  return removed.size > 0 || root.size < root._map.size
}

/** Returns a sound snapshot, and the updates that it does not hold in full. */
export function salvage(updates: readonly unknown[]): { snapshot: Uint8Array; refused: unknown[] } {
  const doc = createDocument()
  const index = new RowIndex(doc)
  doc.on('update', (_update, _origin, _doc, transaction) => index.absorb(transaction))
  const refused: unknown[] = []
  for (const update of updates) {
    if (fits(update, doc, index)) Y.applyUpdate(doc, update)
    else refused.push(update)
  }

  const root = rootOf(doc)
  doc.transact(() => {
    for (const [key, { deviceId, row }] of latestRows(updates)) {
      if (stampOf(row) <= (index.winner(key)?.stamp ?? -1)) continue
      const shelfName = shelfNameFor(writerId(deviceId, doc), row)
      const shelf = root.get(shelfName) ?? makeShelf(doc, shelfName)
      shelf.set(key, row)
    }
  })
  return { snapshot: Y.encodeStateAsUpdate(doc), refused }
}

function fits(update: unknown, doc: Y.Doc, index: RowIndex): update is Uint8Array {
  return update instanceof Uint8Array && passes(() => checkUpdate(update, doc, index))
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
    if (!held || stampOf(row) > stampOf(held.row)) latest.set(key, { deviceId, row })
  }
  return latest
}

/** An overwrite names its key only by pointing to the row before, so it has no place if that row is lost. */
function placeOf(item: Y.Item, places: ReadonlyMap<string, Place>): Place | undefined {
  if (item.origin) return places.get(`${item.origin.client}/${item.origin.clock}`)
  if (item.parentSub === null) return undefined
  const parent: unknown = item.parent
  if (!(parent instanceof Y.ID)) return { deviceId: deviceOf(item.parentSub) }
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

function passes(check: () => void): boolean {
  try {
    check()
    return true
  } catch {
    return false
  }
}
