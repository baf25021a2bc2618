import { Alarm, type Clock } from '../../base/clock.ts'
import { Listeners } from '../../base/listeners.ts'
import { StoreError } from '../errors.ts'
import type { AppliedUpdate, Replication } from '../types.ts'
import { AppendQueue } from './append-queue.ts'
import { OPEN_TIMEOUT_MS, type OpenedLog } from './storage.ts'

const FIRST_RETRY_MS = 250
const SLOWEST_RETRY_MS = 8000

/** Keeps a replica in storage. While storage fails the replica lives in memory, and the saver keeps trying. */
export class Saver {
  readonly savingChanges = new Listeners<boolean>()
  readonly #replica: Replication
  readonly #openLog: () => Promise<OpenedLog>
  readonly #clock: Clock
  /** The time-out of an open, or the next try. */
  readonly #alarm: Alarm
  #queue: AppendQueue | undefined
  #failure: StoreError | undefined
  #retryMs = FIRST_RETRY_MS
  #closed = false

  constructor(replica: Replication, openLog: () => Promise<OpenedLog>, clock: Clock) {
    this.#replica = replica
    this.#openLog = openLog
    this.#clock = clock
    this.#alarm = new Alarm(clock)
  }

  get saving(): boolean {
    return !this.#failure
  }

  /** Resolves when what was stored is loaded, or storage has failed. Rejects only with `NEWER_FORMAT`. */
  async start(): Promise<void> {
    await this.#connect()
    if (this.#failure?.code !== 'NEWER_FORMAT') return
    await this.close()
    throw this.#failure
  }

  record(applied: AppliedUpdate): void {
    if (applied.origin !== this) this.#queue?.push(applied)
  }

  /** Resolves when all that was recorded so far is on disk. */
  saved(): Promise<void> {
    return this.#queue?.saved() ?? Promise.reject(this.#failure)
  }

  async close(): Promise<void> {
    this.#closed = true
    this.#alarm.clear()
    // The writes themselves report a failure.
    await this.saved().catch(() => {})
    this.#queue?.close(new StoreError('STORE_CLOSED', 'The store is closed'))
  }

  /** An open that outlasts the time-out is still used when it ends, unless a later one was quicker. */
  #connect(): Promise<void> {
    return new Promise((resolve) => {
      const giveUp = (cause: unknown): void => {
        if (!this.#queue) this.#fail(cause)
        resolve()
      }
      // In two halves: decoding a large store stalls the page, which uses up only one and is not taken for a hang.
      this.#alarm.set(OPEN_TIMEOUT_MS / 2, () =>
        this.#alarm.set(OPEN_TIMEOUT_MS / 2, () => giveUp(new Error('Opening hangs'))),
      )
      void this.#load().then(resolve, giveUp)
    })
  }

  async #load(): Promise<void> {
    const { stored, log } = await this.#openLog()
    try {
      if (!this.#closed && !this.#queue) this.#replica.merge(stored, this)
    } catch (error) {
      log.close()
      throw error
    }
    // Checked again, since a subscriber may have closed the store during the merge.
    if (this.#closed || this.#queue) return log.close()
    this.#alarm.clear()
    this.#queue = new AppendQueue(log, this.#replica, this.#clock, (cause) => this.#fail(cause))
    if (this.#failure) void this.#recover(this.#queue)
  }

  /** Nobody knows what the failed log kept, so the new one starts with everything. */
  async #recover(queue: AppendQueue): Promise<void> {
    const nothing = new Map<number, number>()
    queue.push({ update: this.#replica.updateSince(nothing), before: nothing })
    try {
      await queue.saved()
    } catch {
      // The queue has called #fail, which tries again.
      return
    }
    this.#failure = undefined
    this.#retryMs = FIRST_RETRY_MS
    this.savingChanges.emit(true)
  }

  #fail(cause: unknown): void {
    const wasSaving = this.saving
    const isFinal = cause instanceof StoreError && cause.code === 'NEWER_FORMAT'
    this.#failure = isFinal
      ? cause
      : new StoreError('STORAGE_FAILED', 'Storage is failing, so this write is held only in memory', {
          cause,
        })
    this.#queue?.close(this.#failure)
    this.#queue = undefined

    this.#alarm.clear()
    if (!isFinal && !this.#closed) {
      this.#alarm.set(this.#retryMs, () => void this.#connect())
      this.#retryMs = Math.min(this.#retryMs * 2, SLOWEST_RETRY_MS)
    }
    if (wasSaving) this.savingChanges.emit(false)
  }
}
