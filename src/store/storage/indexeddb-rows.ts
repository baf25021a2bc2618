/**
 * A store's database has y-indexeddb's layout, and y-indexeddb folds its rows into a document. That document
 * is not the replica's: it holds what every tab has stored, and the replica checks it like any other update.
 */
import { fetchUpdates, type IndexeddbPersistence } from 'y-indexeddb'
import * as Y from 'yjs'
import { salvage } from '../document/salvage.ts'
import { StoreError } from '../errors.ts'
import { commit, openDatabase, resultOf } from './indexeddb-requests.ts'

export const UPDATES = 'updates'
const CUSTOM = 'custom'
const FORMAT_KEY = 'format'
const DAMAGED_KEY = 'damaged'
const FORMAT = 1

/** Rejects with `NEWER_FORMAT` before anything is written. */
export async function openStoreDatabase(name: string): Promise<IDBDatabase> {
  const db = await openDatabase(name, (created) => {
    created.createObjectStore(UPDATES, { autoIncrement: true })
    created.createObjectStore(CUSTOM).put(FORMAT, FORMAT_KEY)
  })
  // Or deleting the database, from any tab, would wait for ever.
  db.addEventListener('versionchange', () => db.close())
  try {
    const format = db.objectStoreNames.contains(CUSTOM)
      ? await resultOf<unknown>(db.transaction(CUSTOM).objectStore(CUSTOM).get(FORMAT_KEY))
      : undefined
    if (format === FORMAT) return db
    throw new StoreError('NEWER_FORMAT', 'This data was stored by a newer version. Update to open it')
  } catch (error) {
    db.close()
    throw error
  }
}

/** Follows a database's rows, reading each once. */
export class RowReader {
  readonly doc = new Y.Doc()
  readonly #persistence: IndexeddbPersistence

  constructor(db: IDBDatabase) {
    // These are all the fields that `fetchUpdates` reads. The class's own constructor adds a row at every open,
    // in a transaction that nobody can wait for and whose failure nobody can catch.
    this.#persistence = { db, doc: this.doc, _dbref: 0, _destroyed: false } as IndexeddbPersistence
  }

  /** All rows as one update, and the transaction that read them, still open. Rejects if a row is missing. */
  async fold(): Promise<{ snapshot: Uint8Array; rows: IDBObjectStore }> {
    const rows = await fetchUpdates(this.#persistence)
    const { doc } = this
    if (doc.store.pendingStructs ?? doc.store.pendingDs) throw new Error('The stored rows have a gap')
    return { snapshot: Y.encodeStateAsUpdate(doc), rows }
  }
}

/** Replaces the rows with all that can be read of them. Those that could not be used whole are set aside. */
export async function repairRows(db: IDBDatabase): Promise<void> {
  const transaction = db.transaction([UPDATES, CUSTOM], 'readwrite', { durability: 'strict' })
  const rows = transaction.objectStore(UPDATES)
  const { snapshot, refused } = salvage(await resultOf<unknown[]>(rows.getAll()))
  await commit(transaction, () => {
    if (refused.length > 0) transaction.objectStore(CUSTOM).put(refused, DAMAGED_KEY)
    rows.clear()
    rows.add(snapshot)
  })
  if (refused.length > 0) console.warn(`Tandem repaired ${db.name}, in which stored rows were damaged.`)
}
