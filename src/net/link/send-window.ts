import type { Clock } from '../../base/clock.ts'
import { MAX_FRAME_BYTES } from './link.ts'
import { SEAL_OVERHEAD_BYTES } from './sealed-link.ts'

export const MAX_WINDOW_BYTES = 128 * 1024
const MIN_WINDOW_BYTES = 1024
const FIRST_WINDOW_BYTES = 4096
/** Beyond what the path itself holds, the window lets this much time's worth of data queue up. */
const QUEUE_MS = 500

const MAX_CHUNK_BYTES = MAX_FRAME_BYTES - SEAL_OVERHEAD_BYTES - 2
export const MIN_CHUNK_BYTES = 256
const FIRST_CHUNK_BYTES = 1024
/** A frame shows only once all of it has arrived, so a longer one would look like a missed heartbeat. */
const CHUNK_MS = 250
/** A throttled line lets a first burst through at full speed, so chunks grow only with what has arrived. */
const CHUNK_SHARE = 1 / 16
/** After a pause this long the line may be another, so it is measured afresh. */
const STALE_MS = 10_000

/** A bulk frame that asked for an acknowledgement. */
interface Sample {
  /** How much had been sent, up to and including it: in all, and as bulk data. */
  readonly end: number
  readonly bulkEnd: number
  readonly sentAt: number
  /** The bulk data that was under way with it. */
  readonly load: number
}

/**
 * Measures how fast bulk data is acknowledged, and from that says how much may be under way and in what pieces.
 *
 * Counting end to end bounds the data channel's buffer, and also the relay server's buffer towards a slow reader,
 * which the sender's `bufferedAmount` cannot see.
 */
export class SendWindow {
  readonly #clock: Clock
  readonly #samples: Sample[] = []
  #sent = 0
  /** How much had been sent when an acknowledgement was last asked for. */
  #asked = 0
  #acknowledged = 0
  #bulkSent = 0
  #bulkAcknowledged = 0
  /** The bulk data that the present rate rests on. */
  #provenBytes = 0
  #bytesPerMs: number | null = null
  #measuredAt = 0
  #quickestMs = Infinity

  constructor(clock: Clock) {
    this.#clock = clock
  }

  get chunkBytes(): number {
    if (this.#bytesPerMs === null) return FIRST_CHUNK_BYTES
    const proven = Math.max(FIRST_CHUNK_BYTES, CHUNK_SHARE * this.#provenBytes)
    const bytes = Math.min(this.#bytesPerMs * CHUNK_MS, proven, MAX_CHUNK_BYTES)
    return Math.max(MIN_CHUNK_BYTES, Math.floor(bytes))
  }

  /** Whether bulk data must wait. If so, an acknowledgement is due. */
  get full(): boolean {
    return this.#asked > this.#acknowledged && this.#sent - this.#acknowledged >= this.#bytes
  }

  /** Whether small messages, which do not wait, have piled up beyond the window. If so, one is due as well. */
  get overrun(): boolean {
    return this.#sent - this.#acknowledged >= this.#bytes + MAX_WINDOW_BYTES / 2
  }

  get awaitsBulk(): boolean {
    return this.#samples.length > 0
  }

  /** Call it before more bulk data is queued. */
  forgetStaleRate(): void {
    if (this.awaitsBulk || this.#clock.now() - this.#measuredAt < STALE_MS) return
    this.#bytesPerMs = null
    this.#provenBytes = 0
  }

  /** Counts a frame, and returns whether it should ask for an acknowledgement. */
  send(bytes: number, bulk: boolean): boolean {
    this.#sent += bytes
    if (bulk) this.#bulkSent += bytes
    if (this.#sent - this.#asked < (bulk ? this.#bytes : MAX_WINDOW_BYTES) / 8) return false
    this.#asked = this.#sent
    if (bulk) {
      const load = this.#bulkSent - this.#bulkAcknowledged
      this.#samples.push({ end: this.#sent, bulkEnd: this.#bulkSent, sentAt: this.#clock.now(), load })
    }
    return true
  }

  acknowledge(bytes: number): void {
    this.#acknowledged += bytes
    if (this.#acknowledged > this.#sent) throw new RangeError('More was acknowledged than was sent')
    for (let sample; (sample = this.#samples[0]) && sample.end <= this.#acknowledged; this.#samples.shift()) {
      this.#measure(sample)
    }
  }

  noteRoundTrip(ms: number): void {
    this.#quickestMs = Math.min(this.#quickestMs, ms)
  }

  /** What remains of a round trip without the queue that a transfer's own window builds. */
  withoutQueue(rttMs: number): number {
    return Math.max(rttMs - QUEUE_MS, Math.min(rttMs, this.#quickestMs))
  }

  #measure({ bulkEnd, sentAt, load }: Sample): void {
    this.#provenBytes += bulkEnd - this.#bulkAcknowledged
    this.#bulkAcknowledged = bulkEnd
    this.#measuredAt = this.#clock.now()
    const tookMs = Math.max(1, this.#measuredAt - sentAt)
    this.noteRoundTrip(tookMs)
    // A frame that did not queue shows only that the line is at least this fast.
    const atLeast = tookMs < this.#quickestMs + CHUNK_MS ? (this.#bytesPerMs ?? 0) : 0
    this.#bytesPerMs = Math.max(atLeast, load / tookMs)
  }

  /** It at most doubles in a round trip, for the same reason as chunks grow slowly. */
  get #bytes(): number {
    if (this.#bytesPerMs === null) return FIRST_WINDOW_BYTES
    const measured = this.#bytesPerMs * (this.#quickestMs + QUEUE_MS)
    const bytes = Math.min(measured, FIRST_WINDOW_BYTES + this.#provenBytes, MAX_WINDOW_BYTES)
    return Math.max(MIN_WINDOW_BYTES, bytes)
  }
}
