import type { Clock } from '../../base/clock.ts'
import { hasVanishedKeys, isSound } from '../document/salvage.ts'
import { StoreError } from '../errors.ts'
import { commit, resultOf, updateValue } from './indexeddb-requests.ts'
import { openStoreDatabase, repairRows, RowReader, UPDATES } from './indexeddb-rows.ts'
import {
  OPEN_TIMEOUT_MS,
  randomDeviceId,
  totalBytes,
  type OpenedLog,
  type StoreStorage,
  type UpdateLog,
} from './storage.ts'

const DEVICE_ID = { database: 'tandem-device', table: 'device', key: 'id' }
const STORE_DATABASE_PREFIX = 'tandem-store:'

/** One database for each store. If IndexedDB fails or hangs, the device goes by a passing id. */
export function indexedDbStorage(clock: Clock): StoreStorage {
  let deviceId: Promise<string> | undefined
  let hungUntil = 0

  function findDeviceId(): Promise<string> {
    const candidate = randomDeviceId()
    return new Promise((resolve) => {
      const cancelTimeout = clock.after(OPEN_TIMEOUT_MS, () => {
        // Stores are opened next. Were each to wait out a time-out of its own, the start would take seconds.
        hungUntil = clock.now() + OPEN_TIMEOUT_MS
        resolve(candidate)
      })
      void updateValue(DEVICE_ID, (stored) => (typeof stored === 'string' ? stored : candidate))
        .catch(() => candidate)
        .then((id) => {
          cancelTimeout()
          hungUntil = 0
          resolve(id)
        })
    })
  }

  return {
    deviceId: () => (deviceId ??= findDeviceId()),
    erase: async (name) => {
      await resultOf(indexedDB.deleteDatabase(STORE_DATABASE_PREFIX + name))
    },
    open: (name) =>
      clock.now() < hungUntil
        ? Promise.reject(new StoreError('STORAGE_FAILED', 'IndexedDB does not answer'))
        : openIndexedDbLog(STORE_DATABASE_PREFIX + name),
  }
}

const TRIM_AT_ROWS = 400
const TRIM_AT_BYTES = 1024 * 1024

async function openIndexedDbLog(databaseName: string): Promise<OpenedLog> {
  const db = await openStoreDatabase(databaseName)
  try {
    let loaded = await load(db).catch(() => undefined)
    if (!loaded || !isSound(loaded.stored) || hasVanishedKeys(loaded.reader.doc)) {
      await repairRows(db)
      loaded = await load(db)
    }
    const { stored, reader } = loaded
    return { stored, log: new IndexedDbLog(db, reader, stored.length) }
  } catch (error) {
    db.close()
    throw error
  }
}

async function load(db: IDBDatabase): Promise<{ stored: Uint8Array; reader: RowReader }> {
  const reader = new RowReader(db)
  const { snapshot, rows } = await reader.fold()
  // The first write would queue behind this transaction, and a reload would abort them both.
  await commit(rows.transaction, () => {})
  return { stored: snapshot, reader }
}

/** Adds the rows itself, because y-indexeddb cannot say whether or when one reached the disk. */
class IndexedDbLog implements UpdateLog {
  readonly #db: IDBDatabase
  readonly #reader: RowReader
  #snapshotBytes: number
  #trimming = false
  #closed = false

  constructor(db: IDBDatabase, reader: RowReader, snapshotBytes: number) {
    this.#db = db
    this.#reader = reader
    this.#snapshotBytes = snapshotBytes
  }

  async append(updates: readonly Uint8Array[]): Promise<void> {
    if (this.#closed) throw new StoreError('STORAGE_FAILED', 'The log is closed')
    // A strict transaction completes only when the disk has it, so it is its own durability barrier.
    const transaction = this.#db.transaction(UPDATES, 'readwrite', { durability: 'strict' })
    const count = await commit(transaction, () => {
      const rows = transaction.objectStore(UPDATES)
      for (const update of updates) rows.add(update)
      return rows.count()
    })
    // Any earlier row may be an old copy of this value, whichever open wrote it.
    const staleBytes = (count.result - updates.length) * totalBytes(updates)
    const due = count.result >= TRIM_AT_ROWS || staleBytes > Math.max(TRIM_AT_BYTES, this.#snapshotBytes)
    if (due && !this.#trimming && !this.#closed) void this.#trim()
  }

  /** What y-indexeddb's `storeState` does, but with an outcome. One transaction, so no tab's row slips between. */
  async #trim(): Promise<void> {
    this.#trimming = true
    try {
      const { snapshot, rows } = await this.#reader.fold().catch((error: unknown) => {
        // Rows that cannot be read would pile up. The next append fails, and opening again repairs them.
        this.close()
        throw error
      })
      await commit(rows.transaction, () => {
        rows.clear()
        rows.add(snapshot)
      })
      this.#snapshotBytes = snapshot.length
    } catch {
      // A failed trim leaves every row in place.
    }
    this.#trimming = false
  }

  /** Transactions already begun still finish. */
  close(): void {
    this.#closed = true
    this.#db.close()
  }
}
