import { TokenBucket } from '../signalling/limits.ts'
import {
  BYTES_PER_REQUEST,
  DAY_MS,
  type MailboxLimits,
  MAX_ADDRESS_OPEN_BYTES,
  MAX_TOTAL_OPEN_BYTES,
} from './limits.ts'

interface Client {
  readonly requests: TokenBucket
  seenAt: number
  openBytes: number
  /** When it made each box. Requests that race to make the same one count once. */
  readonly boxes: Map<string, number>
}

/** The limits of each address. They live in memory only, and for no longer than they are needed. */
export class Admission {
  readonly #limits: MailboxLimits
  readonly #clients = new Map<string, Client>()
  #openBytes = 0

  constructor(limits: MailboxLimits) {
    this.#limits = limits
  }

  /** A refused request costs nothing, so one client that keeps trying cannot run its household into debt. */
  mayRequest(address: string, now: number): boolean {
    const client = this.#client(address, now)
    if (client.openBytes >= MAX_ADDRESS_OPEN_BYTES || this.#openBytes >= MAX_TOTAL_OPEN_BYTES) return false
    if (client.requests.spend(1, client.seenAt)) return true
    client.requests.spend(-1, client.seenAt)
    return false
  }

  countTraffic(address: string, bytes: number, now: number): void {
    const client = this.#client(address, now)
    client.requests.spend(Math.floor(bytes / BYTES_PER_REQUEST), client.seenAt)
  }

  /** Counts memory that a request holds. A negative amount gives it back. */
  hold(address: string, bytes: number, now: number): void {
    this.#client(address, now).openBytes += bytes
    this.#openBytes += bytes
  }

  mayCreate(address: string, box: string, now: number): boolean {
    const { boxes } = this.#client(address, now)
    if (boxes.has(box)) return true
    if (boxes.size >= this.#limits.newGroupsPerDay) return false
    boxes.set(box, now)
    return true
  }

  /** For a box that could not be made after all. */
  refundBox(address: string, box: string): void {
    this.#clients.get(address)?.boxes.delete(box)
  }

  forgetOld(now: number): void {
    const refillMs = (1000 * this.#limits.requestBurst) / this.#limits.requestsPerSecond
    for (const [address, { boxes, openBytes, seenAt }] of this.#clients) {
      for (const [box, madeAt] of boxes) {
        if (now - madeAt < DAY_MS) break
        boxes.delete(box)
      }
      if (boxes.size === 0 && openBytes === 0 && now - seenAt > refillMs) this.#clients.delete(address)
    }
  }

  #client(address: string, now: number): Client {
    const { requestBurst: burst, requestsPerSecond: perSecond } = this.#limits
    let client = this.#clients.get(address)
    if (!client) {
      client = {
        requests: new TokenBucket({ burst, perSecond }),
        seenAt: now,
        openBytes: 0,
        boxes: new Map(),
      }
      this.#clients.set(address, client)
    }
    // The system's clock can be set back, which would drain the bucket.
    if (now < client.seenAt) client.requests.spend(((now - client.seenAt) * perSecond) / 1000, now)
    client.seenAt = now
    return client
  }
}
