/**
 * Checks one Yjs client's part of an update. A writer builds only on its own items, and the items under one
 * name form a chain in which each replaces the one before, so a client can be checked in order, looking
 * elsewhere only for the shelves that its rows are on.
 */
import * as Y from 'yjs'
import { checkKey } from '../limits.ts'
import { checkRow } from './row.ts'
import { isMadeBy, ROOT_NAME, rootOf, rowClientOf, shelfClientOf } from './shelves.ts'

export type Struct = Y.Item | Y.GC
export type DeleteSet = ReturnType<typeof Y.createDeleteSet>

/** Under a key on the shelf with this id, or, with no shelf, under a shelf's name in the root. */
interface Place {
  readonly shelf: Y.ID | undefined
  readonly name: string
}

export class ItemChecker {
  readonly #doc: Y.Doc
  readonly #client: number
  readonly #runs: ReadonlyMap<number, Struct[]>
  readonly #deletes: DeleteSet
  /** The document holds this client's clocks below this one. */
  readonly #known: number
  readonly #places = new Map<Struct, Place>()
  readonly #chainEnds = new Map<string, number>()

  constructor(doc: Y.Doc, client: number, runs: ReadonlyMap<number, Struct[]>, deletes: DeleteSet) {
    this.#doc = doc
    this.#client = client
    this.#runs = runs
    this.#deletes = deletes
    this.#known = Y.getState(doc.store, client)
  }

  /** Checks what is new in the run, and yields the key and row of each write that will be live. */
  *arrivingRows(): Generator<[string, Uint8Array]> {
    let reached = this.#known
    for (const struct of this.#runs.get(this.#client) ?? []) {
      ensure(struct.id.clock <= reached, 'its predecessors are missing')
      if (endOf(struct) <= this.#known) continue
      reached = endOf(struct)
      ensure(rowClientOf(this.#client) !== this.#doc.clientID, 'it holds writes that this replica never made')
      if (!(struct instanceof Y.Item)) continue

      const place = this.#placeOf(struct)
      checkContent(struct, place)
      if (!place) continue
      this.#extendChain(struct, place)
      const isLive = place.shelf && !this.#isDeleted(place.shelf) && !this.#isDeleted(struct.id)
      if (isLive && struct.content instanceof Y.ContentBinary) yield [place.name, struct.content.content]
    }
  }

  /** Undefined on a shelf that is already collected, where Yjs drops the item. */
  #placeOf(item: Y.Item): Place | undefined {
    ensure(item.rightOrigin === null, 'it holds a list')
    if (item.origin) {
      const origin = this.#earlierStruct(item.origin, item)
      return this.#places.get(origin) ?? placeInDocument(origin)
    }
    // Until an item is applied, its parent is the name of a root or the id of a type.
    const parent: unknown = item.parent
    const name = item.parentSub ?? ''
    if (parent instanceof Y.ID) {
      checkKey(name)
      const own = this.#client === rowClientOf(this.#client) && parent.client === shelfClientOf(this.#client)
      ensure(own, "it writes on another's shelf")
      return shelfIn(this.#structAt(parent)) && { shelf: parent, name }
    }
    ensure(parent === ROOT_NAME && isMadeBy(name, this.#client), 'it writes outside its shelves')
    return { shelf: undefined, name }
  }

  #earlierStruct(id: Y.ID, item: Y.Item): Struct {
    ensure(id.client === this.#client && id.clock < item.id.clock, "it writes on another's shelf")
    return this.#structAt(id)
  }

  #structAt(id: Y.ID): Struct {
    if (id.clock < Y.getState(this.#doc.store, id.client)) return Y.getItem(this.#doc.store, id)
    const struct = this.#arriving(id)
    ensure(struct !== undefined, 'its predecessors are missing')
    return struct
  }

  #arriving({ client, clock }: Y.ID): Struct | undefined {
    const run = this.#runs.get(client) ?? []
    const [first, last] = [run[0], run.at(-1)]
    return first && last && first.id.clock <= clock && clock < endOf(last)
      ? run[Y.findIndexSS(run, clock)]
      : undefined
  }

  /** Afterwards the update's deletes name all that it removes: Yjs has no conflict to settle by itself. */
  #extendChain(item: Y.Item, place: Place): void {
    // Yjs links an item that is partly known to the last clock it has.
    const previous = item.id.clock < this.#known ? Y.createID(this.#client, this.#known - 1) : item.origin
    const chain = `${place.shelf?.clock}/${place.name}`
    const map = place.shelf ? shelfIn(this.#structAt(place.shelf)) : rootOf(this.#doc)
    const chainEnd = this.#chainEnds.get(chain) ?? map?._map.get(place.name)?.lastId.clock
    ensure(previous?.clock === chainEnd, 'it contradicts an earlier write')
    ensure(!previous || this.#isDeleted(previous), 'it overwrites a row without deleting it')
    this.#chainEnds.set(chain, endOf(item) - 1)
    this.#places.set(item, place)
  }

  #isDeleted(id: Y.ID): boolean {
    return Y.isDeleted(this.#deletes, id) || this.#structAt(id).deleted
  }
}

function checkContent({ content }: Y.Item, place: Place | undefined): void {
  if (content instanceof Y.ContentDeleted) return
  if (place && !place.shelf) {
    ensure(content instanceof Y.ContentType && content.type instanceof Y.Map, 'a shelf is not a map')
  } else {
    ensure(content instanceof Y.ContentBinary, 'a row is not made of bytes')
    checkRow(content.content)
  }
}

function shelfIn(struct: Struct): Y.ContentType['type'] | undefined {
  return struct instanceof Y.Item && struct.content instanceof Y.ContentType ? struct.content.type : undefined
}

export function placeInDocument(struct: Struct): Place | undefined {
  if (!(struct instanceof Y.Item && struct.parent instanceof Y.AbstractType)) return undefined
  return { shelf: struct.parent._item?.id, name: struct.parentSub ?? '' }
}

export function endOf(struct: Struct): number {
  return struct.id.clock + struct.length
}

export function ensure(condition: boolean, reason: string): asserts condition {
  if (!condition) throw new Error(reason)
}
