import { sha256 } from '@noble/hashes/sha2.js'
import { Alarm, type Cancel, type Clock } from '../base/clock.ts'
import { encodeJson, toBase64Url } from '../base/codecs.ts'
import { Listeners } from '../base/listeners.ts'
import type { Replication } from '../store/types.ts'
import type { PeerSync } from './peer-sync.ts'
import type { StoreSync } from './store-sync.ts'

/** Lets the writes of one gesture share a question. */
const GATHER_MS = 50
const BETWEEN_ROUNDS_MS = 1000
/** Writes that are closer together than this are a stream, such as a game's ticks. */
const PAUSE_MS = 1000
/** An answer in mid-stream is out of date as it arrives, so it is rarely worth its four messages. */
const WITHIN_STREAM_MS = 10_000
const NOTE_MS = 2000

/** Something small that this device remembers about one store. */
export interface Memo {
  read(): unknown
  write(value: string | Record<string, number | string | null | readonly number[]>): void
}

/** Whether an update came from beyond this device. The others are its own, its tabs' or its storage's. */
function isRemote(origin: object | null): boolean {
  return origin !== null && 'remote' in origin && origin.remote === true
}

/**
 * Knows whether this device's writes are stored anywhere else, and asks the peers until they are.
 *
 * Across opens it remembers a fingerprint of the store as it was when last delivered. So a crash can only make a
 * delivered store look undelivered.
 */
export class Delivery {
  readonly changes = new Listeners()
  readonly #replica: Replication
  readonly #sync: StoreSync
  readonly #clock: Clock
  readonly #memo: Memo | null
  readonly #round: Alarm
  readonly #note: Alarm
  readonly #asked = new Set<PeerSync>()
  readonly #waiters = new Set<{ readonly count: number; readonly settle: (error?: Error) => void }>()
  readonly #unsubscribe: Cancel[]
  /** Writes that reached us from storage or another tab. */
  #inherited: number
  #confirmed = 0
  #askedAt = -Infinity
  /** The first and the last write of the latest stream, and how many writes there had been by then. */
  #stream = { from: -Infinity, to: -Infinity, count: 0 }
  #reported: boolean

  /** With no memo it also asks nobody until somebody waits. */
  constructor(replica: Replication, sync: StoreSync, clock: Clock, memo: Memo | null) {
    this.#replica = replica
    this.#sync = sync
    this.#clock = clock
    this.#memo = memo
    this.#round = new Alarm(clock)
    this.#note = new Alarm(clock)
    this.#inherited = Number(replica.stateVector().size > 0 && (!memo || memo.read() !== this.#fingerprint()))
    this.#reported = this.delivered
    const follow = (origin: object | null): void => {
      if (origin !== null && !isRemote(origin) && replica.stateVector().size > 0) this.#inherited++
      this.#noteWrite()
      this.#report()
      this.askSoon()
      if (memo && this.delivered && !this.#note.pending) this.#note.set(NOTE_MS, () => this.#remember())
    }
    this.#unsubscribe = [replica.onUpdate(({ origin }) => follow(origin)), replica.onGeneration(follow)]
  }

  get delivered(): boolean {
    return this.#confirmed === this.#count
  }

  /** Returns a function to call once all that the replica holds now is stored elsewhere. */
  mark(): () => void {
    const count = this.#count
    return () => {
      if (count <= this.#confirmed) return
      this.#confirmed = count
      this.#remember()
      this.#report()
      for (const waiter of this.#waiters) if (waiter.count <= count) waiter.settle()
    }
  }

  /** Calls back when the writes so far are delivered, or with the error given to `fail`. */
  whenDelivered(callback: (error?: Error) => void): Cancel {
    const waiter = {
      count: this.#count,
      settle: (error?: Error) => this.#waiters.delete(waiter) && callback(error),
    }
    this.#waiters.add(waiter)
    if (this.delivered) waiter.settle()
    else this.#ask()
    return () => void this.#waiters.delete(waiter)
  }

  /** Call whenever a peer may have come within reach. */
  askSoon(): void {
    if (this.#round.pending || this.delivered || (!this.#memo && this.#waiters.size === 0)) return
    if (this.#sync.keepers.length === 0) return
    const dueAt = this.#dueAt
    const wait = Math.max(GATHER_MS, dueAt - this.#clock.now())
    // Further writes may have put it off.
    this.#round.set(wait, () => (this.#dueAt > dueAt ? this.askSoon() : this.#ask()))
  }

  /** Resolves once each peer within reach has said whether it keeps our writes. */
  async askAll(): Promise<void> {
    if (this.delivered) return
    const confirm = this.mark()
    await Promise.all(this.#sync.keepers.map(async (peer) => (await peer.keep()) && confirm()))
  }

  fail(error: Error): void {
    for (const waiter of this.#waiters) waiter.settle(error)
  }

  close(): void {
    for (const unsubscribe of this.#unsubscribe) unsubscribe()
    this.#round.clear()
    this.#remember()
  }

  get #count(): number {
    return this.#replica.writes() + this.#inherited
  }

  /** Unless somebody waits, a stream is asked about as it starts, rarely while it lasts, and once it has ended. */
  get #dueAt(): number {
    const { from, to } = this.#stream
    const next = this.#askedAt + BETWEEN_ROUNDS_MS
    if (this.#waiters.size > 0 || this.#askedAt <= from) return next
    return Math.max(next, Math.min(to + PAUSE_MS, this.#askedAt + WITHIN_STREAM_MS))
  }

  #noteWrite(): void {
    const { from, to, count } = this.#stream
    if (count === this.#count) return
    const now = this.#clock.now()
    this.#stream = { from: now - to < PAUSE_MS ? from : now, to: now, count: this.#count }
  }

  #ask(): void {
    this.#round.clear()
    if (this.delivered) return
    this.#askedAt = this.#clock.now()
    const confirm = this.mark()
    for (const peer of this.#sync.keepers) {
      if (this.#asked.has(peer)) continue
      this.#asked.add(peer)
      void peer.keep().then((kept) => {
        this.#asked.delete(peer)
        if (kept) confirm()
        // Whoever waits made its writes while this question was out, and need not sit out the pause.
        if (kept && this.#waiters.size > 0) this.#ask()
        else this.askSoon()
      })
    }
  }

  #report(): void {
    if (this.#reported === this.delivered) return
    this.#reported = this.delivered
    this.changes.emit()
  }

  #remember(): void {
    this.#note.clear()
    if (!this.#memo || !this.delivered || this.#replica.stateVector().size === 0) return
    const fingerprint = this.#fingerprint()
    if (fingerprint !== this.#memo.read()) this.#memo.write(fingerprint)
  }

  #fingerprint(): string {
    const vector = [...this.#replica.stateVector()].sort(([a], [b]) => a - b)
    return toBase64Url(sha256(encodeJson([this.#replica.generation(), vector])).subarray(0, 12))
  }
}
