import { Alarm, type Cancel, type Clock } from '../../base/clock.ts'
import { isRefusal, MailboxError } from '../../net/mailbox/client.ts'
import type { LogState } from '../../net/mailbox/protocol.ts'
import type { Delivery, Memo } from '../delivery.ts'
import { readBookmark, writeBookmark } from './bookmark.ts'
import { LogReader, type LogOptions } from './log-reader.ts'
import { LogWriter } from './log-writer.ts'

const AFTER_LAST_WRITE_MS = 1000
/** While writes go on, however they are spaced. After a rest, two uploads may follow each other sooner. */
const BETWEEN_UPLOADS_MS = 10_000
/** Its writer has normally uploaded by then what we got from a peer or another tab. */
const SECOND_HAND_MS = 15_000
const MAX_CONFLICTS = 20

/** A fold sends the whole store, so deletes wait for each other, the longer the larger it is. */
const BETWEEN_PURGES_MS = 30_000
const PURGED_BYTES_PER_MS = 100
const MAX_PURGED_AT_CLOSE_BYTES = 1024 * 1024
/** Whoever deleted a value purges it. The others step in if it has not by then. */
const OTHERS_PURGE_MS = 10 * 60_000

export interface LogSyncOptions extends LogOptions {
  readonly clock: Clock
  /** The wall clock. */
  readonly now: () => number
  readonly memo: Memo | null
  readonly delivery: Pick<Delivery, 'mark'> | null
  /** Uploads each write of ours at once. */
  readonly eager: boolean
  readonly beforeCreating: () => Promise<void>
  readonly onUpload: () => void
  /** `trouble` may have changed. */
  readonly onSettled: () => void
}

/** Keeps one replica in step with its log: one job at a time, and each when it is due. */
export class LogSync {
  /** Why the last job failed, until the work that it left is done. */
  trouble: unknown = null
  readonly #options: LogSyncOptions
  readonly #reader: LogReader
  readonly #writer: LogWriter
  readonly #upload: Alarm
  readonly #fold: Alarm
  readonly #unsubscribe: Cancel[]
  #jobs: Promise<unknown> = Promise.resolve()
  #waitingJobs = 0
  #mustRead = true
  #hasRead = false
  #oldestUnsentAt: number | null = null
  /** When the allowance of uploads will be whole again. */
  #restedAt = -Infinity
  #purgeAt: number | null = null
  #purgedAt = -Infinity
  #owesPurge = false
  #closed = false

  constructor(options: LogSyncOptions) {
    const { clock, replica, memo, seal } = options
    this.#options = options
    this.#reader = new LogReader(options)
    this.#writer = new LogWriter(options, this.#reader)
    this.#upload = new Alarm(clock)
    this.#fold = new Alarm(clock)
    const bookmark = readBookmark(memo, seal.name, replica)
    if (bookmark) {
      this.#purgeAt = bookmark.purgeAt
      const { cursor, log } = bookmark
      Object.assign(this.#reader, { cursor, log, showsDeleted: this.#purgeAt !== null })
    }
    this.#unsubscribe = [
      replica.onUpdate(({ origin }) => this.#follow(origin)),
      replica.onGeneration((origin) => this.#follow(origin)),
    ]
  }

  get name(): string {
    return this.#options.seal.name
  }

  /** As last read or written. */
  get head(): string | undefined {
    return this.#reader.log?.head
  }

  /** Given how the server lists the log, it asks only if that is news. */
  read(listed?: LogState | null): Promise<void> {
    return this.#run(async () => {
      const { log } = this.#reader
      const isNews = listed === undefined || listed?.head !== log?.head || listed?.first !== log?.first
      const isFirst = !this.#hasRead
      if (this.#mustRead || isNews) await this.#read()
      if (!this.#writer.isBehind) return this.#noteLevel(this.#options.delivery?.mark())
      if (isFirst) this.#upload.set(0, () => this.uploadNow())
      else if (!this.#upload.pending) this.#uploadIn(AFTER_LAST_WRITE_MS)
    })
  }

  /** Resolves once the log has all that the replica holds now. */
  upload(): Promise<void> {
    return this.#run(async () => {
      const [reader, writer] = [this.#reader, this.#writer]
      this.#upload.clear()
      this.#oldestUnsentAt = null
      if (this.#mustRead) await this.#read()
      if (!reader.log && writer.isBehind) await this.#options.beforeCreating()
      const confirm = this.#options.delivery?.mark()
      const showedDeleted = reader.showsDeleted
      await this.#write('catch-up', () => writer.isBehind).catch((error: unknown) => {
        // The snapshot may be smaller than the log, as after the delete that was to make room.
        if (!isRefusal(error, 'full') || (reader.log?.bytes ?? 0) <= this.#options.replica.bytes())
          throw error
        return this.#write('fold', () => writer.isBehind)
      })
      if (reader.showsDeleted && !showedDeleted) this.#owesPurge = true
      this.#noteLevel(confirm)
    })
  }

  /** A failure shows in `trouble`. */
  uploadNow(): void {
    this.upload().catch(() => {})
  }

  /** The last upload, for a store that is closing. */
  async finish(): Promise<void> {
    const { delivery, replica } = this.#options
    if (!this.#writer.isBehind && !this.#owesPurge) return delivery?.mark()()
    await this.upload()
    if (this.#owesPurge && replica.bytes() <= MAX_PURGED_AT_CLOSE_BYTES)
      await this.#run(() => this.#write('fold', () => this.#reader.showsDeleted))
  }

  /** Whether the log is known to lack something. Before it is read, only a write of this open tells. */
  get hasUnsent(): boolean {
    return this.#owesPurge || (this.#writer.isBehind && (this.#hasRead || this.#options.replica.writes() > 0))
  }

  close(): void {
    this.#closed = true
    for (const unsubscribe of this.#unsubscribe) unsubscribe()
    this.#upload.clear()
    this.#fold.clear()
  }

  #follow(origin: object | null): void {
    if (origin === this.#reader) return
    if (origin !== null) return this.#upload.pending ? undefined : this.#uploadIn(SECOND_HAND_MS)
    if (this.#options.eager) return this.#upload.set(0, () => this.uploadNow())
    const now = this.#options.clock.now()
    this.#oldestUnsentAt ??= now
    this.#uploadIn(Math.min(AFTER_LAST_WRITE_MS, this.#oldestUnsentAt + BETWEEN_UPLOADS_MS - now))
  }

  #uploadIn(ms: number): void {
    const { clock } = this.#options
    this.#upload.set(Math.max(ms, this.#restedAt - BETWEEN_UPLOADS_MS - clock.now()), () => {
      if (this.#writer.isBehind) this.#restedAt = Math.max(this.#restedAt, clock.now()) + BETWEEN_UPLOADS_MS
      this.uploadNow()
    })
  }

  #noteLevel(confirm: (() => void) | undefined): void {
    this.trouble = null
    this.#writer.drop('catch-up')
    confirm?.()
  }

  async #read(): Promise<void> {
    // After half a read the log would look damaged, and be replaced.
    this.#mustRead = true
    await this.#reader.read()
    this.#mustRead = false
    this.#hasRead = true
  }

  async #write(purpose: 'catch-up' | 'fold', isNeeded: () => boolean, pauses?: () => boolean): Promise<void> {
    for (let conflicts = 0; isNeeded() && !pauses?.(); conflicts++) {
      if (conflicts > MAX_CONFLICTS) throw new MailboxError('failing', 'Other writes keep coming first')
      try {
        if (await this.#writer.write(purpose, pauses)) return this.#options.onUpload()
      } catch (error) {
        if (!isRefusal(error, 'conflict', 'missing')) throw error
        await this.#read()
      }
    }
  }

  #run(job: () => Promise<void>): Promise<void> {
    this.#waitingJobs++
    const done = this.#jobs.then(async () => {
      this.#waitingJobs--
      if (this.#closed) throw new MailboxError('unreachable', 'The store has left the mailbox')
      try {
        await job()
      } catch (error) {
        this.trouble = error
        throw error
      } finally {
        if (!this.#closed) this.#settle()
      }
    })
    this.#jobs = done.catch(() => {})
    return done
  }

  #settle(): void {
    const { memo, seal, onSettled } = this.#options
    const { cursor, log } = this.#reader
    this.#planFold()
    if (cursor && cursor.id === log?.head)
      writeBookmark(memo, seal.name, { cursor, log, purgeAt: this.#purgeAt })
    onSettled()
  }

  #planFold(): void {
    const { replica } = this.#options
    const now = this.#options.now()
    if (!this.#reader.showsDeleted) {
      if (this.#purgeAt !== null) this.#purgedAt = now
      this.#purgeAt = null
      this.#owesPurge = false
    } else {
      const ours = Math.max(now + replica.bytes() / PURGED_BYTES_PER_MS, this.#purgedAt + BETWEEN_PURGES_MS)
      this.#purgeAt = Math.min(
        this.#purgeAt ?? Infinity,
        now + OTHERS_PURGE_MS,
        this.#owesPurge ? ours : Infinity,
      )
    }
    // Only a device that writes folds for size, or every reader would at once.
    const isBloated = (): boolean => replica.writes() > 0 && this.#writer.isBloated
    const wait = isBloated() ? 0 : this.#purgeAt === null ? null : this.#purgeAt - now
    this.#fold.clear()
    if (wait === null) return this.#writer.drop('fold')
    if (this.trouble || this.#mustRead) return
    const isDue = (): boolean => isBloated() || this.#reader.showsDeleted
    // A large fold gives way to other jobs, and goes on after them.
    const fold = (): Promise<void> =>
      this.#write('fold', isDue, () => this.#waitingJobs > 0 || this.#mustRead)
    this.#fold.set(wait, () => void this.#run(fold).catch(() => {}))
  }
}
