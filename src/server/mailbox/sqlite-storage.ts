import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { type LogState, MAX_LOGS, PAGE_BYTES, PAGE_RECORDS } from '../../net/mailbox/protocol.ts'
import { BOX_OVERHEAD, type MailboxLimits, RECORD_OVERHEAD, STAGED_OVERHEAD } from './limits.ts'
import { SqliteConnection } from './sqlite-connection.ts'
import { PADDING, prepareSchema } from './sqlite-schema.ts'
import {
  deadlines,
  type Declined,
  type MailboxStorage,
  type NewNotice,
  type NewRecord,
  type Part,
  type StoredListing,
  type StoredPage,
  SWEEP_BATCH,
  type Usage,
  type Visit,
} from './storage.ts'

export const SQLITE_FILE = 'mailbox.sqlite'
/** Blobs are kept in chunks of this size, however they were sent, so that tiny parts make no more rows. */
const CHUNK_BYTES = 256 * 1024
/** A delete overwrites every byte while requests wait, so a sweep takes about this much at a time. */
const SWEEP_BYTES = 8 * 1024 * 1024

type BoxRow = { id: number; used: number; expires: number; frozen: 0 | 1 }
type LogRow = LogState & { id: number }
type BlobRow = { id: number; size: number; held: number; log: number | null }
type RecordRow = { id: string; data: ArrayBuffer; name: string | null; size: number }

/** Boxes in one SQLite file, which several processes of one machine may share. */
export class SqliteStorage implements MailboxStorage {
  readonly #sql: SqliteConnection
  readonly #limits: MailboxLimits

  private constructor(sql: SqliteConnection, limits: MailboxLimits) {
    this.#sql = sql
    this.#limits = limits
  }

  static async open(folder: string, limits: MailboxLimits): Promise<SqliteStorage> {
    await mkdir(folder, { recursive: true, mode: 0o700 })
    const sql = await SqliteConnection.open(join(folder, SQLITE_FILE))
    try {
      await prepareSchema(sql)
    } catch (error) {
      await sql.close()
      throw error
    }
    return new SqliteStorage(sql, limits)
  }

  create(visit: Visit): Promise<'created' | 'full'> {
    return this.#writing(visit, async (box) => {
      if (box) return 'created'
      if ((await this.#totals()).bytes + BOX_OVERHEAD > this.#limits.totalBytes) return 'full'
      const { renewed } = deadlines(visit.now, this.#limits)
      await this.#sql.run('INSERT INTO boxes VALUES (NULL, ?, ?, ?)', visit.box, BOX_OVERHEAD, renewed)
      return 'created'
    })
  }

  list(visit: Visit): Promise<StoredListing> {
    return this.#reading(visit, async (box) => {
      if (!box) return { notice: null, logs: {} }
      const logs = await this.#sql.all<LogRow & { name: string }>('SELECT * FROM logs WHERE box = ?', box.id)
      return {
        notice: await this.#notice(box),
        logs: Object.fromEntries(logs.map((log) => [log.name, stateOf(log)])),
      }
    })
  }

  read(visit: Visit, name: string, after: string | undefined): Promise<StoredPage> {
    return this.#reading(visit, async (box) => {
      const log = box && (await this.#log(box, name))
      if (!log) return { log: null, fromStart: true, records: [] }
      const start = after === undefined ? 0 : await this.#position(log, after)
      const rows = await this.#sql.all<RecordRow>(
        `SELECT records.id, data, name, size FROM records LEFT JOIN blobs ON blobs.id = blob
         WHERE records.log = ? AND position > ? AND position <= ? ORDER BY position`,
        log.id,
        start,
        await this.#endOfPage(log, start),
      )
      const records = rows.map(({ id, data, name, size }) => ({
        id,
        data: Buffer.from(data),
        ...(name !== null && { blob: { name, size } }),
      }))
      return { log: stateOf(log), fromStart: start === 0, records }
    })
  }

  write(visit: Visit, record: NewRecord): Promise<LogState | Declined> {
    const { id, after, data, replaces } = record
    return this.#writing(visit, async (box) => {
      if (!box) return after !== undefined ? 'conflict' : record.blob !== undefined ? 'missing' : 'no-box'
      if (box.frozen) return 'frozen'
      const old = await this.#log(box, record.log)
      if (old?.head !== after) return 'conflict'
      const kept = replaces ? undefined : old
      if (kept && (await this.#position(kept, id)) > 0) return 'conflict'

      const blob = record.blob === undefined ? undefined : await this.#blob(box, record.blob)
      // A replace may name a blob of the log that it replaces, so that it can be repeated when its answer was lost.
      const isFree = blob && (blob.log === null || (replaces && blob.log === old?.id))
      if (record.blob !== undefined && !(isFree && blob.held === blob.size)) return 'missing'

      const state = {
        first: kept?.first ?? id,
        head: id,
        records: (kept?.records ?? 0) + 1,
        bytes: (kept?.bytes ?? 0) + data.length + (blob?.size ?? 0),
      }
      const growth = costOf(state) - (old ? costOf(old) : 0)
      if (growth > 0 && !(await this.#hasRoom(box, growth, !old))) return 'full'

      const log = await this.#saveLog(box, record.log, state)
      if (replaces && old) {
        await this.#sql.exec(`
          DELETE FROM records WHERE log = ${log};
          DELETE FROM blobs WHERE box = ${box.id} AND log = ${log} AND id != ${blob?.id ?? 0};`)
      }
      if (blob) await this.#sql.run('UPDATE blobs SET log = ?, expires = NULL WHERE id = ?', log, blob.id)
      const row = [log, state.records, id, blob?.id ?? null, data]
      await this.#sql.run(`INSERT INTO records VALUES (?, ?, ?, ?, ${PADDING}, ?)`, ...row)
      await this.#sql.run('UPDATE boxes SET used = used + ? WHERE id = ?', growth, box.id)
      return state
    })
  }

  readBlob(visit: Visit, name: string, offset: number, length: number): Promise<Buffer | 'missing'> {
    return this.#reading(visit, async (box) => {
      const blob = box && (await this.#blob(box, name))
      if (!blob) return 'missing'
      const skipped = offset % CHUNK_BYTES
      const chunks = await this.#sql.all<{ data: ArrayBuffer }>(
        'SELECT data FROM chunks WHERE blob = ? AND start >= ? AND start < ? ORDER BY start',
        blob.id,
        offset - skipped,
        offset + length,
      )
      return Buffer.concat(chunks.map(({ data }) => Buffer.from(data))).subarray(skipped, skipped + length)
    })
  }

  writePart(visit: Visit, { blob: name, offset, size, data }: Part): Promise<number | Declined> {
    const { groupStagedBytes, totalStagedBytes } = this.#limits
    return this.#writing(visit, async (box) => {
      if (!box) return offset === 0 && data.length > 0 ? 'no-box' : 0
      if (box.frozen) return 'frozen'
      const blob = await this.#blob(box, name)
      if (blob && blob.size !== size) return 'conflict'
      const held = blob?.held ?? 0
      if (offset !== held || data.length === 0) return held

      // The group reserves the whole size, to hear of a refusal before it uploads. The total counts only what has
      // arrived, or a few empty promises would use it up.
      if (!blob && (await this.#reserved(box)) + size > groupStagedBytes) return 'full'
      const growth = data.length + (blob ? 0 : STAGED_OVERHEAD)
      if ((await this.#totals()).stagedBytes + growth > totalStagedBytes) return 'full'

      const saved = await this.#sql.get<{ id: number }>(
        `INSERT INTO blobs VALUES (NULL, ?, ?, ?, ?, NULL, ?)
         ON CONFLICT (box, name) DO UPDATE SET held = excluded.held, expires = excluded.expires RETURNING id`,
        box.id,
        name,
        size,
        held + data.length,
        deadlines(visit.now, this.#limits).staged,
      )
      await this.#extendBlob(saved!.id, held, data)
      return held + data.length
    })
  }

  freeze(visit: Visit, { data, log, after }: NewNotice): Promise<Buffer | Declined> {
    return this.#writing(visit, async (box) => {
      if (!box) return after === undefined ? 'no-box' : 'conflict'
      const notice = await this.#notice(box)
      if (notice) return notice
      if (log !== undefined && (await this.#log(box, log))?.head !== after) return 'conflict'
      await this.#sql.run('INSERT INTO notices VALUES (?, ?)', box.id, data)
      await this.#sql.run(
        'UPDATE boxes SET used = used + ?, expires = max(expires, ?) WHERE id = ?',
        data.length,
        deadlines(visit.now, this.#limits).frozen,
        box.id,
      )
      return data
    })
  }

  expire(now: number): Promise<{ boxes: number; blobs: number }> {
    const expireFrom = async (table: 'boxes' | 'blobs', size: 'used' | 'held'): Promise<number> => {
      const due = await this.#sql.all<{ id: number; bytes: number }>(
        `SELECT id, ${size} AS bytes FROM ${table} WHERE expires <= ? LIMIT ${SWEEP_BATCH}`,
        now,
      )
      const ids = due.slice(0, countUpTo(SWEEP_BYTES, due)).map(({ id }) => id)
      if (ids.length > 0) await this.#sql.exec(`DELETE FROM ${table} WHERE id IN (${ids.join()})`)
      return ids.length
    }
    return this.#sql.write(async () => ({
      blobs: await expireFrom('blobs', 'held'),
      boxes: await expireFrom('boxes', 'used'),
    }))
  }

  /** A delete writes zeros, but to the write-ahead log, which also still holds the pages as they were. */
  scrub(): Promise<void> {
    return this.#sql.checkpoint()
  }

  usage(): Promise<Usage> {
    return this.#sql.read(() => this.#totals())
  }

  close(): Promise<void> {
    return this.#sql.close()
  }

  #writing<T>(visit: Visit, task: (box: BoxRow | undefined) => Promise<T>): Promise<T> {
    return this.#sql.write(async () => {
      const box = await this.#box(visit)
      const { unused, renewed } = deadlines(visit.now, this.#limits)
      if (box && box.expires < unused) {
        await this.#sql.run('UPDATE boxes SET expires = ? WHERE id = ?', renewed, box.id)
      }
      return task(box)
    })
  }

  async #reading<T>(visit: Visit, task: (box: BoxRow | undefined) => Promise<T>): Promise<T> {
    const [box, result] = await this.#sql.read(async () => {
      const box = await this.#box(visit)
      return [box, await task(box)] as const
    })
    if (box && box.expires < deadlines(visit.now, this.#limits).unused) {
      // A full disk must not stop anyone from reading. The next visit tries again.
      await this.#writing(visit, async () => {}).catch(() => {})
    }
    return result
  }

  #box({ box }: Visit): Promise<BoxRow | undefined> {
    return this.#sql.get(
      'SELECT id, used, expires, EXISTS (SELECT 1 FROM notices WHERE box = id) AS frozen FROM boxes WHERE hash = ?',
      box,
    )
  }

  #log(box: BoxRow, name: string): Promise<LogRow | undefined> {
    return this.#sql.get('SELECT * FROM logs WHERE box = ? AND name = ?', box.id, name)
  }

  #blob(box: BoxRow, name: string): Promise<BlobRow | undefined> {
    return this.#sql.get('SELECT * FROM blobs WHERE box = ? AND name = ?', box.id, name)
  }

  async #notice(box: BoxRow): Promise<Buffer | null> {
    return (
      (await this.#sql.get<{ data: Buffer }>('SELECT data FROM notices WHERE box = ?', box.id))?.data ?? null
    )
  }

  async #totals(): Promise<Usage> {
    const { boxes, bytes, stagedBytes } = (await this.#sql.get<Usage>('SELECT * FROM totals'))!
    return { boxes, bytes, stagedBytes }
  }

  /** Counts from 1, and is 0 for a record that the log does not hold. */
  #position(log: LogRow, id: string): Promise<number> {
    return this.#number('SELECT position AS number FROM records WHERE log = ? AND id = ?', log.id, id)
  }

  #reserved(box: BoxRow): Promise<number> {
    return this.#number(
      `SELECT sum(size + ${STAGED_OVERHEAD}) AS number FROM blobs WHERE box = ? AND log IS NULL`,
      box.id,
    )
  }

  async #number(sql: string, ...values: (string | number)[]): Promise<number> {
    return (await this.#sql.get<{ number: number | null }>(sql, ...values))?.number ?? 0
  }

  /** Looks at lengths only, since 256 whole records could be 16 MiB. */
  async #endOfPage(log: LogRow, start: number): Promise<number> {
    const rows = await this.#sql.all<{ bytes: number }>(
      `SELECT length(data) AS bytes FROM records WHERE log = ? AND position > ?
       ORDER BY position LIMIT ${PAGE_RECORDS}`,
      log.id,
      start,
    )
    return start + countUpTo(PAGE_BYTES, rows)
  }

  async #hasRoom(box: BoxRow, growth: number, isNewLog: boolean): Promise<boolean> {
    if (box.used - BOX_OVERHEAD + growth > this.#limits.groupBytes) return false
    if ((await this.#totals()).bytes + growth > this.#limits.totalBytes) return false
    return (
      !isNewLog ||
      (await this.#number('SELECT count(*) AS number FROM logs WHERE box = ?', box.id)) < MAX_LOGS
    )
  }

  async #saveLog(box: BoxRow, name: string, { first, head, records, bytes }: LogState): Promise<number> {
    return this.#number(
      `INSERT INTO logs VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6)
       ON CONFLICT (box, name) DO UPDATE SET first = ?3, head = ?4, records = ?5, bytes = ?6 RETURNING id AS number`,
      box.id,
      name,
      first,
      head,
      records,
      bytes,
    )
  }

  async #extendBlob(blob: number, held: number, part: Buffer): Promise<void> {
    const start = held - (held % CHUNK_BYTES)
    const last = await this.#sql.get<{ data: Buffer }>(
      'SELECT data FROM chunks WHERE blob = ? AND start = ?',
      blob,
      start,
    )
    const data = last ? Buffer.concat([last.data, part]) : part
    for (let at = 0; at < data.length; at += CHUNK_BYTES) {
      const chunk = data.subarray(at, at + CHUNK_BYTES)
      await this.#sql.run(`REPLACE INTO chunks VALUES (?, ?, ${PADDING}, ?)`, blob, start + at, chunk)
    }
  }
}

/** How many rows it takes to reach a limit, or all of them. */
function countUpTo(limit: number, rows: { bytes: number }[]): number {
  let sum = 0
  return rows.findIndex(({ bytes }) => (sum += bytes) >= limit) + 1 || rows.length
}

const stateOf = ({ first, head, records, bytes }: LogRow): LogState => ({ first, head, records, bytes })
const costOf = ({ bytes, records }: LogState): number => bytes + records * RECORD_OVERHEAD
