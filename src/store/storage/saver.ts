import { Alarm, type Clock } from '../../base/clock.ts'
import { Listeners } from '../../base/listeners.ts'
import type { Step, StoreDocument } from '../document/document.ts'
import { compareGenerations } from '../document/generation.ts'
import { hasCode, StoreError } from '../errors.ts'
import { AppendQueue } from './append-queue.ts'
import type { HangWatch, Watched } from './hang-watch.ts'
import type { Stored } from './open-stored.ts'
import { staleLog } from './storage.ts'

const FIRST_RETRY_MS = 250
const SLOWEST_RETRY_MS = 8000
/** After this many races lost in a row to another tab, writes are told that they are not stored. */
const MAX_REFUSALS = 20

export interface SaverOptions {
  readonly clock: Clock
  readonly hangWatch: HangWatch
  readonly open: (onAnswer: () => void) => Promise<Stored>
  /** The replica's present one. */
  readonly document: () => StoreDocument
  /** Takes in what was stored, but tells no subscriber until `onLoaded`. */
  readonly meet: (stored: StoreDocument) => void
  readonly onLoaded: () => void
  /** Takes in an update that another process has stored. Throws if it does not fit the document. */
  readonly merge: (update: Uint8Array) => void
}

/**
 * Keeps a replica in storage. While storage fails the replica lives in memory, and the saver keeps trying.
 *
 * Storage holds one generation. When the replica's changes, or another tab has changed the stored one, the saver reads
 * storage again, lets the replica meet it, and stores the result. Writes wait until then.
 */
export class Saver {
  readonly savingChanges = new Listeners<boolean>()
  loaded = false
  readonly #options: SaverOptions
  readonly #retry: Alarm
  #queue: AppendQueue | undefined
  #shrinks = false
  #connecting = Promise.resolve()
  #watched: Watched | undefined
  /** Whether the replica may hold something that storage lacks and no queue has. */
  #behind = false
  #refusals = 0
  #failure: StoreError | undefined
  #retryMs = FIRST_RETRY_MS
  #state: 'open' | 'closing' | 'closed' = 'open'

  constructor(options: SaverOptions) {
    this.#options = options
    this.#retry = new Alarm(options.clock)
  }

  get saving(): boolean {
    return !this.#failure
  }

  get canReplace(): boolean {
    return this.#shrinks && this.saving
  }

  /** Resolves when what was stored is loaded, or storage has failed. Rejects only with `NEWER_FORMAT`. */
  async start(): Promise<void> {
    await this.#connect()
    if (this.#failure?.code !== 'NEWER_FORMAT') return
    await this.close()
    throw this.#failure
  }

  record(step: Step): void {
    if (this.#queue) this.#queue.push(step)
    else this.#behind = true
  }

  /** The replica has another document now. */
  startOver(): void {
    this.#behind = true
    if (!this.#queue) return
    void this.#queue.close(staleLog())
    this.#queue = undefined
    void this.#connect()
  }

  /** Resolves when all that was recorded so far is on disk. */
  saved(): Promise<void> {
    if (this.#queue) {
      return this.#queue
        .saved()
        .catch((error: unknown) => (hasCode(error, 'STALE_LOG') ? this.saved() : Promise.reject(error)))
    }
    return this.#failure ? Promise.reject(this.#failure) : this.#connecting.then(() => this.saved())
  }

  /** `tidy` is called once the writes are stored, and what it does is stored too. */
  async close(tidy?: () => void): Promise<void> {
    this.#state = 'closing'
    this.#retry.clear()
    // The writes themselves report a failure.
    await this.saved()
      .then(tidy)
      .then(() => this.saved())
      .catch(() => {})
    this.#state = 'closed'
    this.#watched?.stop()
    await this.#queue?.close(new StoreError('STORE_CLOSED', 'The store is closed'))
  }

  /** An open that was taken for hung is still used when it ends, unless a later one was quicker. */
  #connect(): Promise<void> {
    this.#retry.clear()
    this.#connecting = new Promise((resolve) => {
      const giveUp = (cause: unknown): void => {
        if (!this.#queue) this.#fail(cause)
        resolve()
      }
      const watched = this.#options.hangWatch.watch(() => giveUp(new Error('Opening hangs')))
      this.#watched = watched
      void this.#options
        .open(watched.answered)
        .then((stored) => this.#take(stored))
        .then(resolve, giveUp)
        .finally(watched.stop)
    })
    return this.#connecting
  }

  #take({ latest, earlier, log, shrinks }: Stored): void {
    if (this.#state === 'closed' || this.#queue) return void log.close()
    const { clock, meet, onLoaded } = this.#options
    const { generation, vector } = latest
    try {
      // All at once, so that subscribers hear of one change.
      for (const stored of earlier) if (latest.copyBetter(stored)) this.#behind = true
      meet(latest)
    } catch (error) {
      void log.close()
      throw error
    }
    this.#retry.clear()
    const document = this.#options.document()
    const queue = new AppendQueue(log, document, clock, (cause) => this.#lose(cause))
    if (compareGenerations(document.generation, generation) !== 0) queue.replace()
    else if (this.#behind) queue.catchUp(vector)
    this.#queue = queue
    this.#shrinks = shrinks
    this.#behind = false
    this.loaded = true
    log.follow?.({
      appended: (updates) => this.#follow(queue, () => updates.forEach(this.#options.merge)),
      replaced: () => this.#follow(queue, () => this.startOver()),
    })
    // If that fails, the queue has called #lose.
    queue.saved().then(
      () => this.#recover(),
      () => {},
    )
    onLoaded()
  }

  #follow(queue: AppendQueue, takeIn: () => void): void {
    if (this.#state !== 'open' || this.#queue !== queue) return
    try {
      takeIn()
    } catch {
      this.startOver()
    }
  }

  #recover(): void {
    this.#refusals = 0
    this.#retryMs = FIRST_RETRY_MS
    if (!this.#failure || !this.#queue) return
    this.#failure = undefined
    this.savingChanges.emit(true)
  }

  #lose(cause: unknown): void {
    if (hasCode(cause, 'STALE_LOG') && ++this.#refusals <= MAX_REFUSALS) this.startOver()
    else this.#fail(cause)
  }

  #fail(cause: unknown): void {
    const wasSaving = this.saving
    const isFinal = hasCode(cause, 'NEWER_FORMAT')
    this.#failure = isFinal
      ? cause
      : new StoreError('STORAGE_FAILED', 'Storage is failing, so this write is held only in memory', {
          cause,
        })
    void this.#queue?.close(this.#failure)
    this.#queue = undefined
    // An append then also shows whether storage works again.
    this.#behind = true

    this.#retry.clear()
    if (!isFinal && this.#state === 'open') {
      this.#retry.set(this.#retryMs, () => void this.#connect())
      this.#retryMs = Math.min(this.#retryMs * 2, SLOWEST_RETRY_MS)
    }
    if (wasSaving) this.savingChanges.emit(false)
  }
}
