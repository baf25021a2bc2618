/** A store's database has y-indexeddb's layout, and y-indexeddb loads its rows into a document. */
import { fetchUpdates, type IndexeddbPersistence } from 'y-indexeddb'
import type * as Y from 'yjs'
import { checkStored, salvage } from '../document/salvage.ts'
import { createDocument } from '../document/shelves.ts'
import { commit, resultOf } from './indexeddb-requests.ts'
import { newerFormat } from './storage.ts'

export const UPDATES = 'updates'
export const CUSTOM = 'custom'
const FORMAT_KEY = 'format'
const DAMAGED_KEY = 'damaged'
/** Also the database's version. A tab of format 1 looks at the format only as it opens, but a new version closes it. */
const FORMAT = 2

/** Rejects with `NEWER_FORMAT` before anything is written. */
export async function openStoreDatabase(name: string, onAnswer?: () => void): Promise<IDBDatabase> {
  let isForeign = false
  const request = indexedDB.open(name, FORMAT)
  request.addEventListener('upgradeneeded', ({ oldVersion }) => {
    if (oldVersion === 0) {
      request.result.createObjectStore(UPDATES, { autoIncrement: true })
      request.result.createObjectStore(CUSTOM).put(FORMAT, FORMAT_KEY)
      return
    }
    // The rows of format 1 are those of the first generation, so only the mark changes.
    const custom = request.transaction?.objectStore(CUSTOM)
    const format = custom?.get(FORMAT_KEY)
    format?.addEventListener('success', () => {
      isForeign = format.result !== 1
      if (isForeign) request.transaction?.abort()
      else custom?.put(FORMAT, FORMAT_KEY)
    })
  })
  const db = await resultOf(request).catch((error: Error) => {
    throw isForeign || error.name === 'VersionError' ? newerFormat() : error
  })
  onAnswer?.()
  // Or deleting the database, from any tab, would wait for ever.
  db.addEventListener('versionchange', () => db.close())
  try {
    if ((await resultOf<unknown>(db.transaction(CUSTOM).objectStore(CUSTOM).get(FORMAT_KEY))) === FORMAT)
      return db
    throw newerFormat()
  } catch (error) {
    db.close()
    throw error
  }
}

export function beginWrite(db: IDBDatabase): IDBTransaction {
  // A strict transaction completes only when the disk has it, so it is its own durability barrier.
  return db.transaction([UPDATES, CUSTOM], 'readwrite', { durability: 'strict' })
}

/** All the rows as a checked document. The transaction stays open. Rejects if a row is damaged or missing. */
export async function readRows(transaction: IDBTransaction): Promise<{ doc: Y.Doc; nextKey: number }> {
  const doc = createDocument()
  // These are all the fields that `fetchUpdates` reads. The class's own constructor adds a row at every open,
  // in a transaction that nobody can wait for and whose failure nobody can catch.
  const db = { transaction: () => transaction } as unknown as IDBDatabase
  const persistence = { db, doc, _dbref: 0, _destroyed: false } as IndexeddbPersistence
  await fetchUpdates(persistence)
  checkStored(doc)
  return { doc, nextKey: persistence._dbref }
}

/** Replaces the rows with all that can be read of them. Those that could not be used whole are set aside. */
export async function repairRows(db: IDBDatabase): Promise<void> {
  const transaction = beginWrite(db)
  const rows = transaction.objectStore(UPDATES)
  const { snapshot, refused } = salvage(await resultOf<unknown[]>(rows.getAll()))
  await commit(transaction, () => {
    if (refused.length > 0) transaction.objectStore(CUSTOM).put(refused, DAMAGED_KEY)
    rows.clear()
    rows.add(snapshot)
  })
  if (refused.length > 0) console.warn(`Tandem repaired ${db.name}, in which stored rows were damaged.`)
}
