import { setImmediate } from 'node:timers/promises'
import type Database from 'libsql/promise'
import { DATABASE_MS } from './limits.ts'

type Value = string | number | Buffer | null

/** libsql's promise API has no types for it. */
interface Statement {
  get<Row>(values: Value[]): Row | undefined
  all<Row>(values: Value[]): Promise<Row[]>
  run(values: Value[]): void
}

interface Batch {
  readonly tasks: (() => Promise<unknown>)[]
  readonly results: Promise<unknown[]>
}

const BATCH_WRITES = 64
const BUSY_MS = 2000
const WAL_BYTES = 4 * 1024 * 1024
/** The smallest that SQLite has, because each record is padded by a page. */
export const SQLITE_PAGE_BYTES = 512

/**
 * One connection, used by one task at a time. `exec` runs on another thread, so waiting for a lock, for the disk or for
 * a large delete does not hold up signalling.
 */
export class SqliteConnection {
  readonly #database: Database
  readonly #statements = new Map<string, Statement>()
  #queue: Promise<unknown> = Promise.resolve()
  /** The writes that have not begun yet. */
  #batch: Batch | undefined
  #closed = false

  private constructor(database: Database) {
    this.#database = database
  }

  static async open(file: string): Promise<SqliteConnection> {
    // Loaded on demand, since it is a native module and most servers need none of it.
    const { default: Database } = await import('libsql/promise')
    const connection = new SqliteConnection(new Database(file, {}))
    try {
      await connection.exec(`
        PRAGMA busy_timeout = ${BUSY_MS};
        PRAGMA page_size = ${SQLITE_PAGE_BYTES};
        PRAGMA wal_autocheckpoint = ${WAL_BYTES / SQLITE_PAGE_BYTES};
        PRAGMA synchronous = FULL;
        PRAGMA secure_delete = ON;
        PRAGMA foreign_keys = ON;`)
      await connection.#useWal()
    } catch (error) {
      await connection.close()
      throw error
    }
    return connection
  }

  /** The task sees the database at one moment. */
  read<T>(task: () => Promise<T>): Promise<T> {
    return this.#inTurn(() => this.#transaction('DEFERRED', task))
  }

  /** Resolves once it is on the disk. Writes that wait together share one sync, and fail together if one throws. */
  async write<T>(task: () => Promise<T>): Promise<T> {
    if (!this.#batch || this.#batch.tasks.length >= BATCH_WRITES) this.#batch = this.#newBatch()
    const { tasks, results } = this.#batch
    const index = tasks.push(task) - 1
    return (await results)[index] as T
  }

  /** Moves the write-ahead log into the file and empties it. Another process's long transaction can prevent that. */
  checkpoint(): Promise<void> {
    return this.#inTurn(() => this.exec('PRAGMA wal_checkpoint(TRUNCATE)'))
  }

  async exec(sql: string): Promise<void> {
    await this.#database.exec(sql)
  }

  async get<Row>(sql: string, ...values: Value[]): Promise<Row | undefined> {
    return (await this.#prepare(sql)).get<Row>(values)
  }

  /** Bytes come as an `ArrayBuffer` here, and as a `Buffer` from `get`. */
  async all<Row>(sql: string, ...values: Value[]): Promise<Row[]> {
    return (await this.#prepare(sql)).all<Row>(values)
  }

  async run(sql: string, ...values: Value[]): Promise<void> {
    const statement = await this.#prepare(sql)
    statement.run(values)
  }

  async close(): Promise<void> {
    if (this.#closed) return
    this.#closed = true
    await this.#queue
    this.#statements.clear()
    this.#database.close()
  }

  #newBatch(): Batch {
    const tasks: Batch['tasks'] = []
    const seal = () => {
      if (this.#batch?.tasks === tasks) this.#batch = undefined
    }
    const runAll = async () => {
      seal()
      const results = []
      for (const task of tasks) {
        const startedAt = performance.now()
        results.push(await task())
        // Statements run on this thread, so let signalling in between large ones.
        if (performance.now() - startedAt > 1) await setImmediate()
      }
      return results
    }
    return { tasks, results: this.#inTurn(() => this.#transaction('IMMEDIATE', runAll)).finally(seal) }
  }

  /** `IMMEDIATE` takes the write lock first. Asking for it later would fail at once if another process has written. */
  async #transaction<T>(mode: 'DEFERRED' | 'IMMEDIATE', task: () => Promise<T>): Promise<T> {
    await this.exec(`BEGIN ${mode}`)
    try {
      const result = await task()
      await this.exec('COMMIT')
      return result
    } catch (error) {
      // A statement that failed is not reset, and SQLite may have rolled back by itself.
      this.#statements.clear()
      await this.exec('ROLLBACK').catch(() => {})
      throw error
    }
  }

  /** Two processes that switch a new file at once can get "locked" with no wait, whatever the busy timeout. */
  async #useWal(): Promise<void> {
    const deadline = performance.now() + BUSY_MS
    for (;;) {
      try {
        return await this.exec('PRAGMA journal_mode = WAL')
      } catch (error) {
        if (!String(error).includes('locked') || performance.now() > deadline) throw error
      }
    }
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const deadline = performance.now() + DATABASE_MS
    const result = this.#queue.then(() => {
      // libsql aborts the process when a closed database is used.
      if (this.#closed) throw new Error('the database is closed')
      if (performance.now() > deadline) throw new Error('the database is too busy')
      return task()
    })
    this.#queue = result.catch(() => {})
    return result
  }

  async #prepare(sql: string): Promise<Statement> {
    const statement: Statement = this.#statements.get(sql) ?? (await this.#database.prepare(sql))
    this.#statements.set(sql, statement)
    return statement
  }
}
