/**
 * Each log has a table of its own, whose rows are only ever deleted all at once. SQLite leaves copies behind when it
 * moves rows between pages, and `secure_delete` blanks those only with the whole page.
 */
import * as v from 'valibot'
import * as Y from 'yjs'
import { Alarm, systemClock, type Cancel } from '../../base/clock.ts'
import { checkStored, salvage } from '../document/salvage.ts'
import { createDocument } from '../document/shelves.ts'
import { loadedLog, type LoadedLog } from './open-stored.ts'
import type { Sqlite } from './sqlite.ts'
import {
  closedLog,
  isFoldDue,
  purgeDelayMs,
  staleLog,
  weightOf,
  type LogFollower,
  type UpdateLog,
} from './storage.ts'

/** The id changes when the log is erased, and the epoch when it is replaced. */
const Head = v.object({ id: v.pipe(v.number(), v.safeInteger()), epoch: v.number() })
type Head = v.InferOutput<typeof Head>

const Id = v.object({ id: v.number() })
const Row = v.object({
  id: v.number(),
  erases: v.number(),
  // Whatever else is there becomes an update that cannot be read, and is repaired as one.
  bytes: v.pipe(
    v.fallback(v.instance(ArrayBuffer), new ArrayBuffer(0)),
    v.transform((buffer) => new Uint8Array(buffer)),
  ),
})
type Row = v.InferOutput<typeof Row>

export function openSqliteLog(db: Sqlite, name: string): LoadedLog {
  const read = (): { head: Head; rows: Row[] } | undefined => {
    const head = headOf(db, name)
    return head && { head, rows: rowsAfter(db, head, 0) }
  }
  const { head, rows } = db.read(read) ?? db.write(() => read() ?? { head: create(db, name), rows: [] })
  const log = new SqliteLog(db, head, rows)
  try {
    return loadedLog(documentOf(rows), log)
  } catch {
    const doc = documentOf([{ bytes: log.repair(rows) }])
    console.warn(`Tandem repaired ${name}, in which stored rows were damaged.`)
    return loadedLog(doc, log)
  }
}

export function eraseSqliteLog(db: Sqlite, name: string): void {
  db.write(() => {
    const head = headOf(db, name)
    if (!head) return
    db.exec(`DROP TABLE updates_${head.id}; DROP TABLE IF EXISTS damaged_${head.id}`)
    db.run('DELETE FROM logs WHERE id = ?', head.id)
  })
  db.emptyWal()
}

function headOf(db: Sqlite, name: string): Head | undefined {
  return db.all(Head, 'SELECT id, epoch FROM logs WHERE name = ?', JSON.stringify(name))[0]
}

function create(db: Sqlite, name: string): Head {
  const id = db.run('INSERT INTO logs (name) VALUES (?)', JSON.stringify(name))
  db.exec(`CREATE TABLE updates_${id} (id INTEGER PRIMARY KEY AUTOINCREMENT, erases INTEGER, bytes BLOB)`)
  return { id, epoch: 0 }
}

function rowsAfter(db: Sqlite, { id }: Head, after: number): Row[] {
  return db.all(Row, `SELECT id, erases, bytes FROM updates_${id} WHERE id > ? ORDER BY id`, after)
}

/** Throws if a row is damaged or missing. */
function documentOf(rows: readonly { bytes: Uint8Array }[]): Y.Doc {
  const doc = createDocument()
  doc.transact(() => rows.forEach(({ bytes }) => Y.applyUpdate(doc, bytes)))
  checkStored(doc)
  return doc
}

class SqliteLog implements UpdateLog {
  readonly #db: Sqlite
  readonly #purge = new Alarm(systemClock)
  readonly #lastAtOpen: number
  #head: Head
  /** Every row up to this one was read or written through this log. */
  #known: number
  #sizes: { snapshot: number; appended: number }
  #unfollow: Cancel | undefined
  #closed = false

  constructor(db: Sqlite, head: Head, rows: readonly Row[]) {
    const [first, ...later] = rows.map(({ bytes }) => bytes)
    this.#db = db
    this.#head = head
    this.#known = this.#lastAtOpen = rows.at(-1)?.id ?? 0
    this.#sizes = { snapshot: first?.length ?? 0, appended: weightOf(later) }
    if (rows.some(({ erases }) => erases)) this.#purgeSoon()
  }

  async append(updates: readonly Uint8Array[], erases = false): Promise<void> {
    this.#known = this.#write(() => {
      const isLevel = !this.#hasRowAfter(this.#known)
      const ids = updates.map((update) => this.#insert(update, Number(erases)))
      return (isLevel && ids.at(-1)) || this.#known
    })
    this.#sizes.appended += weightOf(updates)
    if (erases) this.#purgeSoon()
    if (isFoldDue(this.#sizes)) this.#fold()
  }

  async replace(snapshot: Uint8Array): Promise<void> {
    this.#replace(snapshot)
  }

  /** Replaces the rows with all that can be read of them, and returns that. The others are set aside. */
  repair(rows: readonly Row[]): Uint8Array {
    const { snapshot, refused } = salvage(rows.map(({ bytes }) => bytes))
    const table = `damaged_${this.#head.id}`
    this.#replace(snapshot, () => {
      this.#db.exec(`DROP TABLE IF EXISTS ${table}; CREATE TABLE ${table} (bytes BLOB)`)
      for (const bytes of refused) this.#db.run(`INSERT INTO ${table} VALUES (?)`, bytes as Uint8Array)
    })
    return snapshot
  }

  follow(follower: LogFollower): void {
    this.#unfollow = this.#db.onCommit(() => {
      const { epoch, rows } = this.#db.read(() => {
        const stored = this.#storedEpoch()
        const isCurrent = stored === this.#head.epoch
        return { epoch: stored, rows: isCurrent ? rowsAfter(this.#db, this.#head, this.#known) : [] }
      })
      // To read an erased log again would bring it back.
      if (epoch === undefined) return
      if (epoch !== this.#head.epoch) return follower.replaced()
      this.#known = rows.at(-1)?.id ?? this.#known
      if (rows.length > 0) follower.appended(rows.map(({ bytes }) => bytes))
    })
  }

  close(): void {
    if (this.#closed) return
    if (this.#purge.pending) this.#fold()
    this.#closed = true
    this.#unfollow?.()
  }

  #storedEpoch(): number | undefined {
    return this.#db.all(Head, 'SELECT id, epoch FROM logs WHERE id = ?', this.#head.id)[0]?.epoch
  }

  #hasRowAfter(row: number): boolean {
    return this.#db.all(Id, `SELECT id FROM updates_${this.#head.id} WHERE id > ? LIMIT 1`, row).length > 0
  }

  #insert(bytes: Uint8Array, erases = 0, id: number | null = null): number {
    return this.#db.run(`INSERT INTO updates_${this.#head.id} VALUES (?, ?, ?)`, id, erases, bytes)
  }

  #write<Result>(body: () => Result): Result {
    if (this.#closed) throw closedLog()
    return this.#db.write(() => {
      if (this.#storedEpoch() !== this.#head.epoch) throw staleLog()
      return body()
    })
  }

  #replace(snapshot: Uint8Array, also?: () => void): void {
    const { id, epoch } = this.#head
    this.#known = this.#write(() => {
      if (this.#hasRowAfter(this.#lastAtOpen)) throw staleLog()
      this.#db.run('UPDATE logs SET epoch = epoch + 1 WHERE id = ?', id)
      this.#db.exec(`DELETE FROM updates_${id}`)
      also?.()
      return this.#insert(snapshot)
    })
    this.#head = { id, epoch: epoch + 1 }
    this.#sizes = { snapshot: snapshot.length, appended: 0 }
    this.#purge.clear()
    this.#db.emptyWal()
  }

  #purgeSoon(): void {
    if (!this.#purge.pending) this.#purge.set(purgeDelayMs(this.#sizes), () => this.#fold())
  }

  /**
   * Merges the rows into one, which drops what was overwritten or deleted. Other processes may write during the
   * merging. The result takes the id of the last row in it, so those that have read so far need not read it.
   */
  #fold(): void {
    this.#purge.clear()
    try {
      const rows = this.#db.read(() => rowsAfter(this.#db, this.#head, 0))
      const last = rows.at(-1)?.id ?? 0
      const snapshot = Y.encodeStateAsUpdate(documentOf(rows))
      this.#write(() => {
        const [merged, ...later] = rowsAfter(this.#db, this.#head, last - 1)
        // Another process has folded further.
        if (merged?.id !== last) return
        this.#db.exec(`DELETE FROM updates_${this.#head.id}`)
        this.#insert(snapshot, 0, last)
        for (const { bytes, erases, id } of later) this.#insert(bytes, erases, id)
      })
      this.#sizes.snapshot = snapshot.length
      this.#db.emptyWal()
    } catch {
      // A failed fold leaves every row in place, and the next open repairs those that are damaged.
    }
    this.#sizes.appended = 0
  }
}
