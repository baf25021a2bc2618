/** The SQLite database in a folder, which several processes may have open at once. */
import { chmodSync, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'libsql'
import * as v from 'valibot'
import { Alarm, backgroundClock, type Cancel } from '../../base/clock.ts'
import { Listeners } from '../../base/listeners.ts'
import { StoreError } from '../errors.ts'
import { newerFormat } from './storage.ts'

export const DATABASE_FILE = 'tandem.db'
const FORMAT = 1
const BUSY_TIMEOUT_MS = 10_000
const BUSY_RETRY_MS = 10
const POLL_MS = 100

// Names, keys and values are JSON, because libsql cuts text at a zero byte. No id is ever used twice.
const TABLES = `
  CREATE TABLE IF NOT EXISTS settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS logs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, epoch INTEGER NOT NULL DEFAULT 0);
  PRAGMA user_version = ${FORMAT}`

type Parameter = string | number | Uint8Array | null

export class Sqlite {
  readonly #db: Database.Database
  readonly #statements = new Map<string, Database.Statement<[Parameter[]]>>()
  readonly #commits = new Listeners()
  readonly #poll = new Alarm(backgroundClock)
  #listeners = 0

  constructor(folder: string) {
    this.#db = new Database(createPrivately(folder))
    this.#db.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`)
    const isNew = this.#checkFormat() === 0
    if (isNew) retryWhileBusy(() => this.#db.exec('PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL'))
    this.#db.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON')
    if (isNew) this.write(() => this.#db.exec(TABLES))
    // A process may have been killed between a delete and this step.
    else this.emptyWal()
  }

  exec(sql: string): void {
    this.#db.exec(sql)
  }

  run(sql: string, ...parameters: Parameter[]): number {
    return Number(this.#prepare(sql).run(parameters).lastInsertRowid)
  }

  all<Row>(schema: v.GenericSchema<unknown, Row>, sql: string, ...parameters: Parameter[]): Row[] {
    return v.parse(v.array(schema), this.#prepare(sql).all(parameters))
  }

  /** Sees the database as it was at one moment. */
  read<Result>(body: () => Result): Result {
    return this.#transact('BEGIN', body)
  }

  /** Returns once the disk has it. No other process writes meanwhile. */
  write<Result>(body: () => Result): Result {
    return this.#transact('BEGIN IMMEDIATE', body)
  }

  /** `secure_delete` blanks what is deleted, but the write-ahead log holds the pages as they were. */
  emptyWal(): void {
    retryWhileBusy(() => this.#pragma('wal_checkpoint(TRUNCATE)') === 0)
  }

  /** Hears of other connections' commits, by polling: a file's change event comes before the commit can be read. */
  onCommit(listener: () => void): Cancel {
    let seen: number | undefined
    const poll = (): void => {
      this.#poll.set(POLL_MS, poll)
      try {
        const version = this.#pragma('data_version')
        if (version !== seen) this.#commits.emit()
        seen = version
      } catch {
        // The next write reports a failing disk.
      }
    }
    if (this.#listeners++ === 0) this.#poll.set(POLL_MS, poll)
    const stop = this.#commits.add(listener)
    return () => {
      stop()
      if (--this.#listeners === 0) this.#poll.clear()
    }
  }

  #transact<Result>(begin: string, body: () => Result): Result {
    this.#db.exec(begin)
    try {
      this.#checkFormat()
      const result = body()
      this.#db.exec('COMMIT')
      return result
    } finally {
      // After some failures, such as a full disk, SQLite has rolled back by itself.
      if (this.#db.inTransaction) this.#db.exec('ROLLBACK')
    }
  }

  #checkFormat(): number {
    const format = this.#pragma('user_version')
    if (format > FORMAT) throw newerFormat()
    return format
  }

  #pragma(name: string): number {
    return Number(this.#prepare(`PRAGMA ${name}`).pluck().all([])[0])
  }

  #prepare(sql: string): Database.Statement<[Parameter[]]> {
    const statement = this.#statements.get(sql) ?? this.#db.prepare<[Parameter[]]>(sql)
    this.#statements.set(sql, statement)
    return statement
  }
}

/** Returns the database's path. SQLite gives its other files the same permissions. */
function createPrivately(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  // A folder that holds other things, such as a home folder, is not ours to close.
  if (readdirSync(folder).length === 0 && statSync(folder).uid === process.getuid?.())
    chmodSync(folder, 0o700)
  const path = join(folder, DATABASE_FILE)
  // Only if it is missing: closing a file drops every lock that this process holds on it.
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 })
  return path
}

/** For the two steps that report another process at once, whatever `busy_timeout` says. `false` means busy too. */
function retryWhileBusy(attempt: () => unknown): void {
  const deadline = backgroundClock.now() + BUSY_TIMEOUT_MS
  while (backgroundClock.now() < deadline) {
    try {
      if (attempt() !== false) return
    } catch (error) {
      if (!(error instanceof Database.SqliteError && error.code.startsWith('SQLITE_BUSY'))) throw error
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, BUSY_RETRY_MS)
  }
  throw new StoreError('STORAGE_FAILED', 'Another process keeps the database locked')
}
