/**
 * A store's database has y-indexeddb's layout, and y-indexeddb reads its rows into a document. That document
 * is not the replica's: it holds what every tab has stored, and the replica checks it like any other update.
 * Rows are added here because y-indexeddb cannot say whether or when one reached the disk.
 */
import { fetchUpdates, IndexeddbPersistence } from 'y-indexeddb'
import * as Y from 'yjs'
import { StoreError } from './errors.ts'
import { commit, openDatabase, resultOf } from './indexeddb-requests.ts'
import { totalBytes, type OpenedLog, type UpdateLog } from './storage.ts'

const UPDATES = 'updates'
const CUSTOM = 'custom'
const FORMAT_KEY = 'format'
const FORMAT = 1

const TRIM_AT_ROWS = 400
const TRIM_AT_BYTES = 1024 * 1024

export async function openIndexedDbLog(databaseName: string): Promise<OpenedLog> {
  const rows = await inspect(databaseName)
  const persistence = await new IndexeddbPersistence(databaseName, new Y.Doc()).whenSynced
  const stored = Y.encodeStateAsUpdate(persistence.doc)
  const log = new IndexedDbLog(persistence, stored.length)
  // y-indexeddb adds a row at every open, so even a store that is only read needs trimming.
  log.trimIfDue(rows)
  return { stored, log }
}

/** Checks the format and counts the rows. It comes first since y-indexeddb writes at once and reports no errors. */
async function inspect(databaseName: string): Promise<number> {
  const db = await openDatabase(databaseName, (created) => {
    created.createObjectStore(UPDATES, { autoIncrement: true })
    created.createObjectStore(CUSTOM).put(FORMAT, FORMAT_KEY)
  })
  try {
    const format = db.objectStoreNames.contains(CUSTOM)
      ? await resultOf<unknown>(db.transaction(CUSTOM).objectStore(CUSTOM).get(FORMAT_KEY))
      : undefined
    if (format !== FORMAT) {
      throw new StoreError('NEWER_FORMAT', 'This data was stored by a newer version. Update to open it')
    }
    return await resultOf(db.transaction(UPDATES).objectStore(UPDATES).count())
  } finally {
    db.close()
  }
}

class IndexedDbLog implements UpdateLog {
  readonly #persistence: IndexeddbPersistence
  #snapshotBytes: number
  #appendedBytes = 0
  #trimming: Promise<void> | undefined
  #closed = false

  constructor(persistence: IndexeddbPersistence, snapshotBytes: number) {
    this.#persistence = persistence
    this.#snapshotBytes = snapshotBytes
  }

  async append(updates: readonly Uint8Array[]): Promise<void> {
    const { db } = this.#persistence
    if (!db || this.#closed) throw new StoreError('STORAGE_FAILED', 'The log is closed')
    // A strict transaction completes only when the disk has it, so it is its own durability barrier.
    const transaction = db.transaction(UPDATES, 'readwrite', { durability: 'strict' })
    const count = await commit(transaction, () => {
      const rows = transaction.objectStore(UPDATES)
      for (const update of updates) rows.add(update)
      return rows.count()
    })
    this.#appendedBytes += totalBytes(updates)
    this.trimIfDue(count.result)
  }

  /** Bytes count as well as rows, or a large value that keeps changing would be held hundreds of times. */
  trimIfDue(rows: number): void {
    const due = rows >= TRIM_AT_ROWS || this.#appendedBytes > Math.max(TRIM_AT_BYTES, this.#snapshotBytes)
    if (!due || this.#trimming || this.#closed) return
    this.#trimming = this.#trim()
      // A failed trim leaves every row in place, and the next append tries again.
      .catch(() => {})
      .finally(() => (this.#trimming = undefined))
  }

  /** What y-indexeddb's `storeState` does, but with an outcome. One transaction, so no tab's row slips between. */
  async #trim(): Promise<void> {
    const rows = await fetchUpdates(this.#persistence)
    const snapshot = Y.encodeStateAsUpdate(this.#persistence.doc)
    await commit(rows.transaction, () => {
      rows.clear()
      rows.add(snapshot)
    })
    this.#snapshotBytes = snapshot.length
    this.#appendedBytes = 0
  }

  close(): void {
    this.#closed = true
    // Once destroyed, y-indexeddb skips the rows it fetches, and a trim under way would drop them.
    void Promise.resolve(this.#trimming).then(() => this.#persistence.destroy())
  }
}
