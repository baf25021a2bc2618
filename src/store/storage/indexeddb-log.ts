import * as v from 'valibot'
import * as Y from 'yjs'
import { Alarm, type Clock } from '../../base/clock.ts'
import { commit, resultOf } from './indexeddb-requests.ts'
import { beginWrite, CUSTOM, openStoreDatabase, readRows, repairRows, UPDATES } from './indexeddb-rows.ts'
import { loadedLog, type LoadedLog } from './open-stored.ts'
import { closedLog, isFoldDue, purgeDelayMs, staleLog, weightOf, type UpdateLog } from './storage.ts'

// The keys of `custom`. Besides these, the number of every replaced epoch is a key.
const EPOCH_KEY = 'epoch'
const SIZES_KEY = 'sizes'
const PURGE_KEY = 'purge'

const Count = v.fallback(v.pipe(v.number(), v.safeInteger()), 0)
/** Of the last snapshot, and of the rows after it. Another tab's may be missing, which only delays a fold. */
const Sizes = v.fallback(v.object({ snapshot: Count, appended: Count }), { snapshot: 0, appended: 0 })

interface Opened {
  readonly doc: Y.Doc
  /** Above the key of every row that was read. */
  readonly nextKey: number
  /** How often the stored document has been replaced. */
  readonly epoch: number
  readonly sizes: v.InferOutput<typeof Sizes>
  readonly owesPurge: boolean
}

export async function openIndexedDbLog(
  name: string,
  clock: Clock,
  onAnswer?: () => void,
): Promise<LoadedLog> {
  const db = await openStoreDatabase(name, onAnswer)
  try {
    const { doc, ...opened } = await load(db).catch(async () => {
      await repairRows(db)
      return load(db)
    })
    return loadedLog(doc, new IndexedDbLog(db, opened, clock))
  } catch (error) {
    db.close()
    throw error
  }
}

/** In a transaction that only reads, so the first write need not wait for it to commit. */
async function load(db: IDBDatabase): Promise<Opened> {
  const transaction = db.transaction([UPDATES, CUSTOM])
  const read = (key: string): Promise<unknown> => resultOf(transaction.objectStore(CUSTOM).get(key))
  const [epoch, sizes, purge, rows] = await Promise.all([
    read(EPOCH_KEY),
    read(SIZES_KEY),
    read(PURGE_KEY),
    readRows(transaction),
  ])
  return { ...rows, epoch: v.parse(Count, epoch), sizes: v.parse(Sizes, sizes), owesPurge: purge === true }
}

/** Adds the rows itself, because y-indexeddb cannot say whether or when one reached the disk. */
class IndexedDbLog implements UpdateLog {
  readonly #db: IDBDatabase
  readonly #nextKey: number
  readonly #purge: Alarm
  #epoch: number
  #sizes: Opened['sizes']
  #folding: Promise<void> | undefined
  #closed = false

  constructor(db: IDBDatabase, { nextKey, epoch, sizes, owesPurge }: Omit<Opened, 'doc'>, clock: Clock) {
    this.#db = db
    this.#nextKey = nextKey
    this.#epoch = epoch
    this.#sizes = sizes
    this.#purge = new Alarm(clock)
    if (owesPurge) this.#purgeSoon()
  }

  async append(updates: readonly Uint8Array[], erases = false): Promise<void> {
    if (this.#closed) throw closedLog()
    const transaction = beginWrite(this.#db)
    const sizes = this.#sizes
    sizes.appended += weightOf(updates)
    await commit(transaction, () => {
      const custom = transaction.objectStore(CUSTOM)
      // This fails, and takes the rows with it, if our epoch was replaced. Reading first would lose a race with a reload.
      custom.add(true, this.#epoch)
      custom.delete(this.#epoch)
      custom.put(sizes, SIZES_KEY)
      if (erases) custom.put(true, PURGE_KEY)
      for (const update of updates) transaction.objectStore(UPDATES).add(update)
    }).catch((error: Error) => {
      throw error.name === 'ConstraintError' ? staleLog() : error
    })
    if (this.#closed) return
    if (erases) this.#purgeSoon()
    if (!this.#folding && isFoldDue(this.#sizes)) void this.#fold()
  }

  async replace(snapshot: Uint8Array): Promise<void> {
    if (this.#closed) throw closedLog()
    const transaction = beginWrite(this.#db)
    const since = IDBKeyRange.lowerBound(this.#nextKey)
    if ((await resultOf(transaction.objectStore(UPDATES).count(since))) > 0) throw staleLog()
    await this.#rewrite(transaction, snapshot, (custom) => {
      custom.put(true, this.#epoch)
      custom.put(this.#epoch + 1, EPOCH_KEY)
    })
    this.#epoch++
    this.#purge.clear()
  }

  /** Transactions already begun still finish. */
  close(): Promise<void> | undefined {
    if (!this.#closed && this.#purge.pending) void this.#fold()
    this.#closed = true
    this.#db.close()
    return this.#folding
  }

  #purgeSoon(): void {
    if (!this.#purge.pending) this.#purge.set(purgeDelayMs(this.#sizes), () => void this.#fold())
  }

  /** Merges the rows into one, which drops what was overwritten or deleted. In one transaction, so no row slips between. */
  #fold(): Promise<void> {
    this.#purge.clear()
    const fold = async (): Promise<void> => {
      const transaction = beginWrite(this.#db)
      const { doc } = await readRows(transaction).catch((error: unknown) => {
        // Rows that cannot be read would pile up. The next append fails, and opening again repairs them.
        this.#closed = true
        this.#db.close()
        throw error
      })
      await this.#rewrite(transaction, Y.encodeStateAsUpdate(doc))
    }
    const folding = fold()
      // A failed fold leaves every row in place.
      .catch(() => {})
      .finally(() => this.#folding === folding && (this.#folding = undefined))
    return (this.#folding = folding)
  }

  async #rewrite(
    transaction: IDBTransaction,
    snapshot: Uint8Array,
    also?: (custom: IDBObjectStore) => void,
  ): Promise<void> {
    const sizes = { snapshot: snapshot.length, appended: 0 }
    this.#sizes = sizes
    await commit(transaction, () => {
      const [rows, custom] = [transaction.objectStore(UPDATES), transaction.objectStore(CUSTOM)]
      rows.clear()
      rows.add(snapshot)
      custom.put(sizes, SIZES_KEY)
      custom.delete(PURGE_KEY)
      also?.(custom)
    })
  }
}
