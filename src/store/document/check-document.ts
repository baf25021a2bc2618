/**
 * A whole document is loaded into a `Y.Doc` that nobody uses yet, so it can be checked afterwards, in one walk. What
 * passes here also passes `checkUpdate` on any device that it is sent on to.
 */
import * as Y from 'yjs'
import { refusing } from '../errors.ts'
import { checkKey } from '../limits.ts'
import { ensure } from './check-items.ts'
import { foundingOf } from './generation.ts'
import { checkRow } from './row.ts'
import { createDocument, FOUNDING_NAME, isMadeBy, rootOf, rowClientOf, shelfClientOf } from './shelves.ts'

/** Throws `BAD_UPDATE` unless the update is a whole store. `otherRoot` names a root map that is let through unread. */
export function loadDocument(update: Uint8Array, otherRoot?: string): Y.Doc {
  const doc = createDocument()
  // Yjs keeps rows as views of the update, and the caller may reuse its buffer.
  refusing(() => Y.applyUpdate(doc, new Uint8Array(update)))
  checkDocument(doc, otherRoot)
  return doc
}

export function checkDocument(doc: Y.Doc, otherRoot?: string): void {
  refusing(() => {
    ensure(!doc.store.pendingStructs && !doc.store.pendingDs, 'its predecessors are missing')
    const [root, ignored] = [rootOf(doc), otherRoot && doc.share.get(otherRoot)]
    for (const [client, structs] of doc.store.clients) {
      ensure(Number.isSafeInteger(client + Y.getState(doc.store, client)), 'a length is out of range')
      for (const struct of structs) {
        ensure(struct.length > 0, 'a length is out of range')
        if (struct instanceof Y.Item && struct.parent !== ignored) checkItem(struct, root)
      }
    }
    foundingOf(doc).tombstones.check()
  })
}

function checkItem(item: Y.Item, root: unknown): void {
  const { id, origin, left, parent, parentSub: name, content, deleted } = item
  ensure(item.rightOrigin === null && name !== null, 'it holds a list')
  ensure(Y.compareIDs(origin, left?.lastId ?? null), 'it contradicts an earlier write')
  ensure(!origin || origin.client === id.client, "it writes on another's shelf")
  ensure(deleted ? content instanceof Y.ContentDeleted : item.right === null, 'it holds a row twice')

  if (parent !== root) {
    const shelf = parent instanceof Y.AbstractType ? parent._item : null
    const isOwn = id.client === rowClientOf(id.client) && shelf?.id.client === shelfClientOf(id.client)
    ensure(isOwn && shelf.parent === root, 'it writes outside its shelves')
    checkKey(name)
    if (deleted) return
    ensure(content instanceof Y.ContentBinary, 'a row is not made of bytes')
    checkRow(content.content)
  } else if (name === FOUNDING_NAME) {
    ensure(!deleted && content instanceof Y.ContentBinary, 'its founding entry is damaged')
  } else {
    ensure(isMadeBy(name, id.client), 'it writes outside its shelves')
    ensure(
      deleted || (content instanceof Y.ContentType && content.type instanceof Y.Map),
      'a shelf is not a map',
    )
  }
}
