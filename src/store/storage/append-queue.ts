import type { Cancel, Clock } from '../../base/clock.ts'
import type { Step, StoreDocument } from '../document/document.ts'
import type { StateVector } from '../types.ts'
import type { StoreLog } from './open-stored.ts'
import { totalBytes } from './storage.ts'

const MAX_APPENDS_UNDER_WAY = 4
const MAX_REPEATED_BYTES = 64 * 1024
const MAX_ROWS_PER_APPEND = 64
/** A write hangs if it takes longer than this, plus its size at the speed of a very slow disk. */
const WRITE_TIMEOUT_MS = 10_000
const SLOWEST_BYTES_PER_MS = 1000

interface Unsaved {
  /** Absent for all that the document holds beyond `before`. */
  readonly update?: Uint8Array
  readonly before: StateVector
  readonly erases: boolean
}

interface Waiter {
  /** How many updates must be saved. */
  readonly count: number
  readonly resolve: () => void
  readonly reject: (error: Error) => void
}

/**
 * Feeds a replica's updates to one log until that fails.
 *
 * An append starts without waiting for the one before, so a reload loses next to nothing. But then it may
 * commit although the one before aborted, and a log with a gap loses keys. So every append repeats all that
 * is not yet confirmed, which is usually nothing; Yjs ignores what it already has.
 */
export class AppendQueue {
  readonly #log: StoreLog
  readonly #document: StoreDocument
  readonly #clock: Clock
  readonly #onFailure: (cause: unknown) => void
  readonly #timeouts = new Set<Cancel>()
  #unsaved: Unsaved[] = []
  #waiters: Waiter[] = []
  #counts = { pushed: 0, sent: 0, saved: 0 }
  #appendsAllowed = MAX_APPENDS_UNDER_WAY
  #mustReplace = false
  #scheduled = false
  #closed = false

  constructor(log: StoreLog, document: StoreDocument, clock: Clock, onFailure: (cause: unknown) => void) {
    this.#log = log
    this.#document = document
    this.#clock = clock
    this.#onFailure = onFailure
  }

  push({ update, before, changes }: Step): void {
    this.#push({ update, before, erases: changes.deleted.length > 0 })
  }

  /** Appends all that a log at `stored` lacks. */
  catchUp(stored: StateVector): void {
    this.#push({ before: stored, erases: true })
  }

  /** For a log of an earlier generation, before anything else. */
  replace(): void {
    this.#mustReplace = true
    this.catchUp(new Map())
  }

  /** Resolves when all that was pushed so far is on disk. */
  saved(): Promise<void> {
    const { pushed, saved } = this.#counts
    if (saved === pushed) return Promise.resolve()
    return new Promise((resolve, reject) => this.#waiters.push({ count: pushed, resolve, reject }))
  }

  /** Whoever still waits gets `error`. Resolves when the log has closed, or has had its time. */
  async close(error: Error): Promise<void> {
    this.#closed = true
    for (const cancel of this.#timeouts) cancel()
    for (const { reject } of this.#waiters.splice(0)) reject(error)
    let stopWaiting: Cancel | undefined
    await Promise.race([
      this.#log.close(),
      new Promise<void>((resolve) => (stopWaiting = this.#clock.after(WRITE_TIMEOUT_MS, resolve))),
    ])
    stopWaiting?.()
  }

  #push(unsaved: Unsaved): void {
    this.#unsaved.push(unsaved)
    this.#counts.pushed++
    if (this.#scheduled) return
    this.#scheduled = true
    // One append serves all the writes of a task, and a page cannot unload before its microtasks have run.
    void Promise.resolve().then(() => {
      this.#scheduled = false
      this.#send()
    })
  }

  #send(): void {
    const { pushed, sent } = this.#counts
    const [oldest] = this.#unsaved
    if (this.#closed || !oldest || sent === pushed || this.#timeouts.size >= this.#appendsAllowed) return

    const [log, document, replaces] = [this.#log, this.#document, this.#mustReplace]
    const erases = this.#unsaved.some((unsaved) => unsaved.erases)
    const isFew = oldest.update && this.#unsaved.length <= MAX_ROWS_PER_APPEND
    const whole = isFew ? undefined : document.updateSince(oldest.before)
    const rows = whole ? [whole] : this.#unsaved.flatMap(({ update }) => update ?? [])
    const bytes = totalBytes(rows)
    this.#mustReplace = false
    this.#counts.sent = pushed
    this.#appendsAllowed = replaces || bytes > MAX_REPEATED_BYTES ? 1 : MAX_APPENDS_UNDER_WAY
    const write = (): Promise<void> =>
      replaces && whole ? log.replace(whole, document.generation) : log.append(rows, erases)
    void this.#write(write, bytes, pushed)
  }

  async #write(write: () => Promise<void>, bytes: number, count: number): Promise<void> {
    const cancelTimeout = this.#clock.after(WRITE_TIMEOUT_MS + Math.floor(bytes / SLOWEST_BYTES_PER_MS), () =>
      this.#onFailure(new Error('A write hangs')),
    )
    this.#timeouts.add(cancelTimeout)
    try {
      await write()
    } catch (cause) {
      if (!this.#closed) this.#onFailure(cause)
      return
    } finally {
      cancelTimeout()
      this.#timeouts.delete(cancelTimeout)
    }
    this.#confirm(count)
    this.#send()
  }

  #confirm(count: number): void {
    if (count <= this.#counts.saved) return
    this.#unsaved = this.#unsaved.slice(count - this.#counts.saved)
    this.#counts.saved = count
    for (const waiter of this.#waiters) if (waiter.count <= count) waiter.resolve()
    this.#waiters = this.#waiters.filter((waiter) => waiter.count > count)
  }
}
