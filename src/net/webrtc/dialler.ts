import { Alarm, type Cancel, type Clock } from '../../base/clock.ts'
import { randomId } from '../../base/keys.ts'
import type { Channel } from '../link/channel.ts'
import type { Link } from '../link/link.ts'

const FIRST_ATTEMPT_MS = 4000
const QUICK_ATTEMPTS = 3
/** A path that has worked is likely to come back, so it is tried briskly for over a minute. */
const QUICK_REDIALS = 20
const LONGEST_ATTEMPT_MS = 64_000

export interface DialRequest {
  readonly server: string
  readonly room: string
  /** The server will now pass on what is said in the room. */
  readonly onWaiting: () => void
  readonly onLink: (link: Link) => void
}

/** Enters a room to get a direct link to whoever else enters it. Cancelling spares a link already handed over. */
export type Dial = (request: DialRequest) => Cancel

/**
 * Gets a direct link to one endpoint, one attempt at a time. Each attempt has a fresh room that only one of the
 * two devices names, so their offers never cross and nothing is left over from an earlier attempt.
 */
export class Dialler {
  readonly #dial: Dial
  readonly #onLink: (link: Link) => void
  readonly #deadline: Alarm
  #hangUp: Cancel | null = null
  #failures = 0
  #quickAttempts = QUICK_ATTEMPTS

  constructor(dial: Dial, clock: Clock, onLink: (link: Link) => void) {
    this.#dial = dial
    this.#onLink = onLink
    this.#deadline = new Alarm(clock)
  }

  /** Does nothing while an attempt is under way. */
  call(relay: Channel, server: string): void {
    if (this.#deadline.pending) return
    const room = randomId(15)
    const slowdown = 2 ** Math.max(0, ++this.#failures - this.#quickAttempts)
    this.#attempt(
      { server, room, onWaiting: () => relay.nameRoom(room) },
      Math.min(FIRST_ATTEMPT_MS * slowdown, LONGEST_ATTEMPT_MS),
    )
  }

  answer(server: string, room: string): void {
    this.#attempt({ server, room, onWaiting: () => {} }, LONGEST_ATTEMPT_MS)
  }

  /** The direct link is answering, be it a new one or a silent one that came back. */
  pathWorks(): void {
    this.#failures = 0
    this.#quickAttempts = QUICK_REDIALS
  }

  /** Ends any attempt, and lets the next one be quick. */
  reset(): void {
    this.#failures = 0
    this.#end()
  }

  #attempt(request: Omit<DialRequest, 'onLink'>, patienceMs: number): void {
    this.#end()
    this.#deadline.set(patienceMs, () => this.#end())
    this.#hangUp = this.#dial({ ...request, onLink: this.#onLink })
  }

  #end(): void {
    this.#deadline.clear()
    this.#hangUp?.()
    this.#hangUp = null
  }
}
