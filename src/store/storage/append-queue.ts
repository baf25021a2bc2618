import type { Cancel, Clock } from '../../base/clock.ts'
import type { AppliedUpdate, Replication } from '../types.ts'
import { totalBytes, type UpdateLog } from './storage.ts'

const MAX_APPENDS_UNDER_WAY = 4
const MAX_REPEATED_BYTES = 64 * 1024
const MAX_ROWS_PER_APPEND = 64
const APPEND_TIMEOUT_MS = 10_000

type Unsaved = Pick<AppliedUpdate, 'update' | 'before'>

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
  readonly #log: UpdateLog
  readonly #replica: Replication
  readonly #clock: Clock
  readonly #onFailure: (cause: unknown) => void
  readonly #timeouts = new Set<Cancel>()
  #unsaved: Unsaved[] = []
  #waiters: Waiter[] = []
  #counts = { pushed: 0, sent: 0, saved: 0 }
  #lastSentBytes = 0
  #scheduled = false
  #closed = false

  constructor(log: UpdateLog, replica: Replication, clock: Clock, onFailure: (cause: unknown) => void) {
    this.#log = log
    this.#replica = replica
    this.#clock = clock
    this.#onFailure = onFailure
  }

  push(unsaved: Unsaved): void {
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

  /** Resolves when all that was pushed so far is on disk. */
  saved(): Promise<void> {
    const { pushed, saved } = this.#counts
    if (saved === pushed) return Promise.resolve()
    return new Promise((resolve, reject) => this.#waiters.push({ count: pushed, resolve, reject }))
  }

  /** Whoever still waits gets `error`. */
  close(error: Error): void {
    this.#closed = true
    for (const cancel of this.#timeouts) cancel()
    for (const { reject } of this.#waiters.splice(0)) reject(error)
    this.#log.close()
  }

  #send(): void {
    const { pushed, sent } = this.#counts
    const [oldest] = this.#unsaved
    const appendsAllowed = this.#lastSentBytes > MAX_REPEATED_BYTES ? 1 : MAX_APPENDS_UNDER_WAY
    if (this.#closed || !oldest || sent === pushed || this.#timeouts.size >= appendsAllowed) return

    const rows =
      this.#unsaved.length > MAX_ROWS_PER_APPEND
        ? [this.#replica.updateSince(oldest.before)]
        : this.#unsaved.map(({ update }) => update)
    this.#counts.sent = pushed
    this.#lastSentBytes = totalBytes(rows)
    void this.#append(rows, pushed)
  }

  async #append(rows: readonly Uint8Array[], count: number): Promise<void> {
    const cancelTimeout = this.#clock.after(APPEND_TIMEOUT_MS, () =>
      this.#onFailure(new Error('A write hangs')),
    )
    this.#timeouts.add(cancelTimeout)
    try {
      await this.#log.append(rows)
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
