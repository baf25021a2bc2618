import { Alarm, type Cancel } from '../../base/clock.ts'
import { toBase64Url } from '../../base/codecs.ts'
import { derive } from '../../base/keys.ts'
import { isRefusal, MailboxClient, MailboxError, type Blob } from '../../net/mailbox/client.ts'
import type { Listing } from '../../net/mailbox/protocol.ts'
import type { Platform } from '../../net/platform.ts'
import type { Replication } from '../../store/types.ts'
import type { Delivery, Memo } from '../delivery.ts'
import { MEMBERS_STORE } from '../reserved.ts'
import type { Progress, Transfers } from '../transfers.ts'
import { LogSync } from './log-sync.ts'
import { LogSeal } from './records.ts'

/** In case a hint was lost. It also keeps the box from expiring. */
const POLL_MS = 5 * 60_000
/** Anyone who knows the topic can send hints. */
const BETWEEN_HINTED_POLLS_MS = 500
const FIRST_RETRY_MS = 1000
const SLOWEST_RETRY_MS = 60_000

export type MailboxStatus = 'ready' | 'full' | 'unavailable'

export interface MailboxOptions {
  readonly url: string
  readonly secret: Uint8Array
  readonly platform: Platform
  readonly now: () => number
  /** The box is frozen. Says whether the notice is a sound one, in which case this object has been closed. */
  readonly onNotice: (notice: string) => boolean
  readonly onUpload: () => void
  readonly onChange: () => void
}

export interface MailedStore {
  readonly name: string
  readonly replica: Replication
  readonly bookmark?: Memo | null
  readonly delivery?: Delivery
  readonly transfers?: Pick<Transfers, 'noteMailbox'>
}

export function openBox(url: string, secret: Uint8Array, platform: Platform): MailboxClient {
  return new MailboxClient(url, toBase64Url(derive(secret, 'mailbox')), platform)
}

export function progressOf(blob: Blob | null): Progress | null {
  return blob && { done: blob.done, total: blob.bytes.length }
}

/** Keeps the stores of a group in step with the box of one secret. */
export class MailboxSync {
  readonly client: MailboxClient
  readonly #options: MailboxOptions
  readonly #logs = new Map<string, LogSync>()
  readonly #nextPoll: Alarm
  readonly #hintPause: Alarm
  readonly #unsubscribe: Cancel[]
  readonly #warned = new Set<string>()
  #listing: Promise<Listing> | null = null
  /** Of the last listing. Undefined before the first. */
  #trouble: unknown
  #retryMs = FIRST_RETRY_MS
  #isRetrying = false
  #wasHinted = false
  #hasAnswered = false
  #closed = false

  constructor(options: MailboxOptions) {
    const { url, secret, platform } = options
    this.#options = options
    this.client = openBox(url, secret, platform)
    this.#nextPoll = new Alarm(platform.clock)
    this.#hintPause = new Alarm(platform.clock)
    this.#unsubscribe = [
      platform.onWake(() => this.hint()),
      platform.onHide(() => {
        for (const log of this.#logs.values()) if (log.hasUnsent) log.uploadNow()
      }),
    ]
    this.hint()
  }

  get status(): MailboxStatus {
    const troubles = this.#troubles
    if (this.#trouble === undefined || troubles.some((error) => !isRefusal(error, 'full', 'too-large')))
      return 'unavailable'
    return troubles.length > 0 ? 'full' : 'ready'
  }

  /** Whether the last request for the box itself failed. */
  get isFailing(): boolean {
    return Boolean(this.#trouble)
  }

  /** Whether a later version has written to it. */
  get isOutdated(): boolean {
    return this.#troubles.some((error) => isRefusal(error, 'outdated'))
  }

  logOf(store: string): LogSync | undefined {
    return this.#logs.get(store)
  }

  attach(store: MailedStore): void {
    if (this.#closed || this.#logs.has(store.name)) return
    const log = this.#syncOf(store)
    this.#logs.set(store.name, log)
    log.read().catch(() => {})
  }

  detach(store: string): void {
    this.#logs.get(store)?.close()
    if (this.#logs.delete(store)) this.#options.onChange()
  }

  /** Uploads what a replica holds, whether or not it is the one that is attached. */
  async upload(
    store: string,
    replica: Replication,
    onTransfer: (progress: Progress | null) => void,
  ): Promise<void> {
    const log = this.#syncOf({ name: store, replica, transfers: { noteMailbox: onTransfer } })
    await log.upload().finally(() => log.close())
  }

  /** For a failure while the server itself answers. A browser hides the 404 of another origin that has no mailbox. */
  explain(error: unknown): void {
    if (!this.#closed && !this.#hasAnswered && isRefusal(error, 'unreachable'))
      this.#warnOnce(
        `The server answers, but ${this.#options.url} does not. It may have been started without --mailbox`,
      )
  }

  /** Something may be new. */
  hint(): void {
    this.#wasHinted = this.#hintPause.pending
    if (this.#closed || this.#wasHinted) return
    this.#hintPause.set(BETWEEN_HINTED_POLLS_MS, () => this.#wasHinted && this.hint())
    this.poll().catch(() => {})
  }

  /** Reads the slot, and starts to read each log that has news. The calls of one task share a request. */
  poll(): Promise<Listing> {
    this.#listing ??= Promise.resolve().then(() => {
      this.#listing = null
      return this.#poll()
    })
    return this.#listing
  }

  /** Reads the store's log as it is now, and uploads what that lacks. */
  async round(store: string): Promise<void> {
    const { logs } = await this.poll()
    const log = this.#logs.get(store)
    await log?.read(logs[log.name] ?? null)
    await log?.upload()
  }

  get hasUnsent(): boolean {
    return [...this.#logs.values()].some((log) => log.hasUnsent)
  }

  /** The last uploads, for a group that is closing. */
  async finish(): Promise<void> {
    await Promise.allSettled(
      [...this.#logs.values()].filter((log) => log.hasUnsent).map((log) => log.finish()),
    )
  }

  close(): void {
    this.#closed = true
    for (const unsubscribe of this.#unsubscribe) unsubscribe()
    for (const log of this.#logs.values()) log.close()
    this.#nextPoll.clear()
    this.#hintPause.clear()
    this.client.close()
  }

  get #troubles(): unknown[] {
    return [this.#trouble, ...Array.from(this.#logs.values(), (log) => log.trouble)].filter(Boolean)
  }

  #syncOf({ name, replica, bookmark = null, delivery, transfers }: MailedStore): LogSync {
    const { secret, platform, now, onUpload } = this.#options
    const log: LogSync = new LogSync({
      client: this.client,
      seal: new LogSeal(secret, name),
      replica,
      clock: platform.clock,
      now,
      memo: bookmark,
      delivery: delivery ?? null,
      eager: name === MEMBERS_STORE,
      // After a removal, a log can be carried over only by those who know its store's name.
      beforeCreating: async () =>
        name === MEMBERS_STORE ? undefined : this.#logs.get(MEMBERS_STORE)?.upload(),
      onTransfer: (blob) => transfers?.noteMailbox(progressOf(blob)),
      onUpload,
      onSettled: () => (isRefusal(log.trouble, 'frozen') ? this.hint() : this.#settle()),
    })
    return log
  }

  async #poll(): Promise<Listing> {
    this.#isRetrying = false
    this.#nextPoll.clear()
    try {
      const listing = await this.client.list()
      if (listing.notice !== null) {
        const isSound = !this.#closed && this.#options.onNotice(listing.notice)
        throw isSound
          ? new MailboxError('frozen', 'The group has a new secret')
          : new MailboxError('absent', 'The mailbox is frozen by a removal that this device cannot verify')
      }
      this.#trouble = null
      this.#hasAnswered = true
      for (const log of this.#logs.values()) log.read(listing.logs[log.name] ?? null).catch(() => {})
      return listing
    } catch (error) {
      this.#trouble = error
      throw error
    } finally {
      this.#settle()
    }
  }

  #warnOnce(message: string): void {
    if (!this.#warned.has(message)) console.warn(`Tandem: ${message.replace(/\.$/, '')}.`)
    this.#warned.add(message)
  }

  #settle(): void {
    if (this.#closed) return
    const troubles = this.#troubles
    const lasting = troubles.filter((error) => isRefusal(error, 'absent', 'outdated', 'full', 'too-large'))
    for (const { message } of lasting as MailboxError[]) this.#warnOnce(message)
    const poll = (): unknown => this.poll().catch(() => {})
    if (troubles.length === 0) this.#retryMs = FIRST_RETRY_MS
    else if (!this.#isRetrying) {
      this.#isRetrying = true
      this.#nextPoll.set(this.#retryMs, poll)
      this.#retryMs = Math.min(
        2 * this.#retryMs,
        lasting.length < troubles.length ? SLOWEST_RETRY_MS : POLL_MS,
      )
    }
    if (!this.#nextPoll.pending) this.#nextPoll.set(POLL_MS, poll)
    this.#options.onChange()
  }
}
