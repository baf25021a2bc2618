import { TOO_MANY_CODES } from '../../net/relay/signalling.ts'

const MIB = 1024 * 1024

/** Our clients send at most about 22 KB: a 16 KiB frame, sealed and in base64. */
export const MAX_MESSAGE_BYTES = 64 * 1024
export const MAX_TOPICS_PER_SOCKET = 100
/** A subscriber this far behind is dropped. Its client reconnects and syncs again. */
export const MAX_BACKLOG_BYTES = 16 * MIB
/** For all the sockets of an address, and of the process. A device keeps about 170 KB on its way to each peer. */
export const MAX_ADDRESS_BACKLOG_BYTES = 64 * MIB
export const MAX_TOTAL_BACKLOG_BYTES = 256 * MIB
/** What Node holds for a waiting message besides its bytes. It is most of the cost of a short one. */
export const QUEUED_MESSAGE_BYTES = 1024
/** A socket that has not answered one ping by the next is dead. Browsers answer even from hidden tabs. */
export const PING_INTERVAL_MS = 15_000

export const MAX_SOCKETS = 20_000
/** High, because each tab and each pairing holds a socket, and a whole school may share one address. */
export const MAX_SOCKETS_PER_ADDRESS = 2000

/** Typed pairing codes: enough for 30 pairs to try four each, while a guesser's chance at a code is 1 in 8,000. */
export const MAX_CODES_PER_ADDRESS = 120
export const CODE_WINDOW_MS = 10 * 60_000

export interface Rate {
  readonly burst: number
  readonly perSecond: number
}

/** Pings, subscribes and unsubscribes. A client in a match pings twice a second. */
export const CONTROL_RATE: Rate = { burst: 500, perSecond: 50 }
/** The burst lets 100,000 keys be written one at a time, as fast as a device can. */
export const PUBLISH_RATE: Rate = { burst: 150_000, perSecond: 1000 }
/** Counted once for each subscriber, so that a crowded topic does not multiply what one socket can cost. */
export const BYTE_RATE: Rate = { burst: 256 * MIB, perSecond: 8 * MIB }

/** A rate limiter. It starts full. */
export class TokenBucket {
  readonly #rate: Rate
  #left: number
  #spentAt = 0

  constructor(rate: Rate) {
    this.#rate = rate
    this.#left = rate.burst
  }

  /** Returns whether the bucket held that much. */
  spend(amount: number, nowMs: number): boolean {
    const earned = ((nowMs - this.#spentAt) * this.#rate.perSecond) / 1000
    this.#left = Math.min(this.#rate.burst, this.#left + earned) - amount
    this.#spentAt = nowMs
    return this.#left >= 0
  }
}

/** Why the server closes a socket, with the close code of RFC 6455. The keys label `/metrics`. */
export const REFUSALS = {
  binary: [1003, 'Messages must be text'],
  junk: [1008, 'Not a signalling message'],
  size: [1009, `At most ${MAX_MESSAGE_BYTES} bytes per message`],
  rate: [1008, 'Too many messages'],
  volume: [1008, 'Too much data'],
  topics: [1008, `At most ${MAX_TOPICS_PER_SOCKET} topics per socket`],
  codes: [1008, TOO_MANY_CODES],
  address: [1008, `At most ${MAX_SOCKETS_PER_ADDRESS} sockets per address`],
  full: [1013, 'The server is full'],
} as const
export type Refusal = keyof typeof REFUSALS
