/**
 * Yjs applies an update as it reads it, cannot undo half of one, and carries out deletes whose replacements
 * are still missing. So an update is read in full here, against the document, before Yjs sees it.
 */
import { createDecoder, readVarUint } from 'lib0/decoding'
import * as Y from 'yjs'
import { StoreError } from './errors.ts'
import { checkKey } from './limits.ts'
import type { RowIndex } from './row-index.ts'
import { checkRow, stampOf } from './row.ts'
import { belongsToClient, ROOT_NAME } from './shelves.ts'

type Struct = Y.Item | Y.GC
type DeleteSet = ReturnType<typeof Y.createDeleteSet>

/** Where an item sits: in the root under a shelf's name, or on a shelf under a key. */
interface Place {
  readonly level: 'shelf' | 'row' | 'collected'
  readonly name: string
}

const COLLECTED: Place = { level: 'collected', name: '' }

/** Throws `BAD_UPDATE` unless the update has a store's shape and the document holds all it builds on. */
export function checkUpdate(update: Uint8Array, doc: Y.Doc, index: RowIndex): void {
  try {
    const { structs, ds: deletes } = Y.decodeUpdate(update)
    const runs = runsByClient(structs)
    ensure(runs.size === readVarUint(createDecoder(update)), 'a client is listed twice or is empty')

    const arrivingStamps = new Map<string, number>()
    for (const run of runs.values()) {
      for (const [key, row] of checkedRows(run, doc, deletes)) {
        arrivingStamps.set(key, Math.max(stampOf(row), arrivingStamps.get(key) ?? 0))
      }
    }
    for (const [key, shelfName] of removedRows(deletes, runs, doc, index)) {
      const winner = index.winner(key)
      if (winner?.shelfName !== shelfName) continue
      ensure((arrivingStamps.get(key) ?? -1) >= winner.stamp, 'it removes a row and lacks the replacement')
    }
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause)
    throw new StoreError('BAD_UPDATE', `An update was refused: ${reason}`, { cause })
  }
}

function runsByClient(structs: readonly Y.AbstractStruct[]): Map<number, Struct[]> {
  const runs = new Map<number, Struct[]>()
  for (const struct of structs) {
    ensure(struct instanceof Y.Item || struct instanceof Y.GC, 'it has a gap')
    ensure(struct.length > 0 && Number.isSafeInteger(endOf(struct)), 'a length is out of range')
    const run = runs.get(struct.id.client)
    if (run) run.push(struct)
    else runs.set(struct.id.client, [struct])
  }
  return runs
}

/** Checks what is new in one client's structs, and yields the rows that will be live. */
function* checkedRows(run: Struct[], doc: Y.Doc, deletes: DeleteSet): Generator<[string, Uint8Array]> {
  const places = new Map<Struct, Place>()

  /** A writer builds only on its own earlier items. */
  function placeBefore(item: Y.Item, id: Y.ID): Place {
    ensure(id.client === item.id.client && id.clock < item.id.clock, "it writes on another's shelf")
    if (id.clock < Y.getState(doc.store, id.client)) return placeInDocument(Y.getItem(doc.store, id))
    const struct = run[Y.findIndexSS(run, id.clock)]
    return (struct && places.get(struct)) ?? COLLECTED
  }

  function placeOf(item: Y.Item): Place {
    ensure(item.rightOrigin === null, 'it holds a list')
    if (item.origin) return placeBefore(item, item.origin)
    // Until an item is applied, its parent is the name of a root or the id of a type.
    const parent: unknown = item.parent
    const name = item.parentSub ?? ''
    if (parent instanceof Y.ID) {
      const { level } = placeBefore(item, parent)
      ensure(level !== 'row', 'it nests too deeply')
      checkKey(name)
      return level === 'shelf' ? { level: 'row', name } : COLLECTED
    }
    ensure(parent === ROOT_NAME && belongsToClient(name, item.id.client), 'it writes outside its shelves')
    return { level: 'shelf', name }
  }

  let nextClock: number | undefined
  for (const struct of run) {
    const { client, clock } = struct.id
    const known = Y.getState(doc.store, client)
    ensure(nextClock === undefined ? clock <= known : clock === nextClock, 'its predecessors are missing')
    nextClock = endOf(struct)
    if (nextClock <= known) continue
    ensure(client !== doc.clientID, 'it holds writes that this replica never made')
    if (!(struct instanceof Y.Item)) continue

    const place = placeOf(struct)
    places.set(struct, place)
    const { content } = struct
    if (clock < known) {
      // Yjs links the unknown rest of the item to the last one it has.
      const last = placeInDocument(Y.getItem(doc.store, Y.createID(client, known - 1)))
      ensure(last.level === place.level && last.name === place.name, 'it contradicts an earlier update')
    }
    if (content instanceof Y.ContentBinary && place.level !== 'shelf') {
      checkRow(content.content)
      if (place.level === 'row' && !Y.isDeleted(deletes, struct.id)) yield [place.name, content.content]
    } else if (content instanceof Y.ContentType && place.level === 'shelf') {
      ensure(content.type instanceof Y.Map, 'a shelf is not a map')
    } else {
      ensure(content instanceof Y.ContentDeleted, 'it holds something other than shelves and rows')
    }
  }
}

/** Checks the deleted ranges, and yields the key and shelf name of each live row in them. */
function* removedRows(
  deletes: DeleteSet,
  runs: ReadonlyMap<number, Struct[]>,
  doc: Y.Doc,
  index: RowIndex,
): Generator<[string, string]> {
  for (const [client, ranges] of deletes.clients) {
    const structs = doc.store.clients.get(client) ?? []
    const known = Y.getState(doc.store, client)
    const lastArriving = runs.get(client)?.at(-1)
    const knownAfter = Math.max(known, lastArriving ? endOf(lastArriving) : 0)
    let end = 0
    for (const { clock, len } of ranges) {
      ensure(len > 0 && clock >= end, 'its deletes are out of order')
      end = clock + len
      ensure(end <= knownAfter, 'it deletes rows that are missing')
      if (clock >= known) continue
      const first = Y.findIndexSS(structs, clock)
      const last = Y.findIndexSS(structs, Math.min(end, known) - 1)
      for (const struct of structs.slice(first, last + 1)) {
        if (struct.deleted) continue
        const { name } = placeInDocument(struct)
        const shelf = shelfItemOf(struct)
        if (shelf) yield [name, shelf.parentSub ?? '']
        else for (const key of index.contentsOf(name).rows.keys()) yield [key, name]
      }
    }
  }
}

function placeInDocument(struct: Struct): Place {
  if (!(struct instanceof Y.Item)) return COLLECTED
  return { level: shelfItemOf(struct) ? 'row' : 'shelf', name: struct.parentSub ?? '' }
}

function shelfItemOf(struct: Struct): Y.Item | null {
  return struct instanceof Y.Item && struct.parent instanceof Y.AbstractType ? struct.parent._item : null
}

function endOf(struct: Struct): number {
  return struct.id.clock + struct.length
}

function ensure(condition: boolean, reason: string): asserts condition {
  if (!condition) throw new Error(reason)
}
