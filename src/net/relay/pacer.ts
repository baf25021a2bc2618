import { Alarm, type Clock } from '../../base/clock.ts'

const MIB = 1024 * 1024

interface Rate {
  readonly burst: number
  readonly perSecond: number
}

// Seven eighths of what our server lets a socket publish. The rest is for messages that bunch up on their way, and
// for announcements, which it counts once for each subscriber.
const BYTE_RATE: Rate = { burst: 224 * MIB, perSecond: 7 * MIB }
const MESSAGE_RATE: Rate = { burst: 131_250, perSecond: 875 }

/** The windows of the links keep the queue far below this, unless others provoke a flood of answers. */
const MAX_WAITING_BYTES = 16 * MIB
const MIN_WAIT_MS = 10

/** A token bucket that may be overdrawn by one message. */
class Allowance {
  readonly #rate: Rate
  readonly #clock: Clock
  /** When all that has been spent will have been earned back. */
  #fullAt = -Infinity

  constructor(rate: Rate, clock: Clock) {
    this.#rate = rate
    this.#clock = clock
  }

  /** Positive while it is overdrawn. */
  get waitMs(): number {
    return this.#fullAt - this.#msToEarn(this.#rate.burst) - this.#clock.now()
  }

  spend(amount: number): void {
    this.#fullAt = Math.max(this.#fullAt, this.#clock.now()) + this.#msToEarn(amount)
  }

  #msToEarn(amount: number): number {
    return (1000 * amount) / this.#rate.perSecond
  }
}

/**
 * Keeps what one socket publishes below the rates at which the server would close it. Each topic keeps its order,
 * and topics take turns, so a transfer to one device does not hold up a match with another.
 */
export class Pacer {
  readonly #transmit: (text: string) => void
  readonly #bytes: Allowance
  readonly #messages: Allowance
  readonly #alarm: Alarm
  /** For the topics that have any, in the order of their turns. */
  readonly #waiting = new Map<string, string[]>()
  #waitingBytes = 0

  constructor(transmit: (text: string) => void, clock: Clock) {
    this.#transmit = transmit
    this.#bytes = new Allowance(BYTE_RATE, clock)
    this.#messages = new Allowance(MESSAGE_RATE, clock)
    this.#alarm = new Alarm(clock)
  }

  publish(topic: string, text: string): void {
    // A sealed link notices the gap and closes.
    if (this.#waitingBytes + text.length > MAX_WAITING_BYTES) return
    this.#waitingBytes += text.length
    const queue = this.#waiting.get(topic)
    if (queue) queue.push(text)
    else this.#waiting.set(topic, [text])
    // Not left to the alarm alone, because a hidden page's timers are throttled.
    this.#drain()
  }

  /** Sends what still waits, such as goodbyes. The socket is about to close anyway. */
  close(): void {
    this.#alarm.clear()
    for (const queue of this.#waiting.values()) for (const text of queue) this.#transmit(text)
    this.#waiting.clear()
  }

  #drain(): void {
    // A topic that is put back joins the end of the map, where this loop meets it again.
    for (const [topic, queue] of this.#waiting) {
      const waitMs = Math.max(this.#bytes.waitMs, this.#messages.waitMs)
      if (waitMs > 0) {
        if (!this.#alarm.pending) this.#alarm.set(Math.max(waitMs, MIN_WAIT_MS), () => this.#drain())
        return
      }
      const text = queue.shift() ?? ''
      this.#waiting.delete(topic)
      if (queue.length > 0) this.#waiting.set(topic, queue)
      this.#waitingBytes -= text.length
      this.#bytes.spend(text.length)
      this.#messages.spend(1)
      this.#transmit(text)
    }
  }
}
