/**
 * Yjs applies an update as it reads it, cannot undo half of one, and carries out deletes whose replacements
 * are still missing. So an update is read in full here, against the document, before Yjs sees it.
 */
import { createDecoder, readVarUint } from 'lib0/decoding'
import * as Y from 'yjs'
import { refusing } from '../errors.ts'
import { endOf, ensure, ItemChecker, placeInDocument, type DeleteSet, type Struct } from './check-items.ts'
import { stampOf } from './row.ts'
import type { RowIndex } from './row-index.ts'
import { FOUNDING_NAME, shelfNamed } from './shelves.ts'

/** Throws `BAD_UPDATE` unless the update has a store's shape and the document holds all it builds on. */
export function checkUpdate(update: Uint8Array, doc: Y.Doc, index: RowIndex): void {
  refusing(() => {
    const { structs, ds: deletes } = Y.decodeUpdate(update)
    const runs = runsByClient(structs)
    ensure(runs.size === readVarUint(createDecoder(update)), 'a client is listed twice or is empty')

    const arrivingStamps = new Map<string, number>()
    for (const client of runs.keys()) {
      for (const [key, row] of new ItemChecker(doc, client, runs, deletes).arrivingRows()) {
        arrivingStamps.set(key, Math.max(stampOf(row), arrivingStamps.get(key) ?? 0))
      }
    }
    for (const [key, shelfName] of removedRows(deletes, runs, doc)) {
      const winner = index.winner(key)
      if (winner?.shelf.name !== shelfName) continue
      ensure((arrivingStamps.get(key) ?? -1) >= winner.stamp, 'it removes a row and lacks the replacement')
    }
  })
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

/** Checks the deleted ranges, and yields the key and shelf name of each live row in them. */
function* removedRows(
  deletes: DeleteSet,
  runs: ReadonlyMap<number, Struct[]>,
  doc: Y.Doc,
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
        const place = struct.deleted ? undefined : placeInDocument(struct)
        if (!place) continue
        if (place.shelf) yield [place.name, Y.getItem(doc.store, place.shelf).parentSub ?? '']
        else {
          ensure(place.name !== FOUNDING_NAME, 'it removes the founding entry')
          for (const key of shelfNamed(doc, place.name)?.keys() ?? []) yield [key, place.name]
        }
      }
    }
  }
}
