import type { Cancel } from '../base/clock.ts'
import { parseJson } from '../base/codecs.ts'
import type { Mismatch } from '../net/greeting.ts'
import type { Platform } from '../net/platform.ts'
import { ServerMessage, TOO_MANY_CODES } from '../net/relay/signalling.ts'
import type { OpenSocket } from '../net/relay/socket.ts'

/** How long a wait may last before its cause is worth showing. */
const DELAY_MS = 5000
/** The close codes of RFC 6455 by which a server turns a client away: a broken limit, and overload. */
const REFUSAL_CODES: ReadonlySet<number> = new Set([1008, 1013])

/** What keeps a pairing from going on. It is tried again all the while. */
export type Obstacle = 'no-server' | 'refused' | Mismatch
export type Delay = Obstacle | 'no-answer'

export interface ObstacleListener {
  /** Hears each change once, and null when the way is clear. */
  readonly onObstacle?: ((obstacle: Obstacle | null) => void) | undefined
  /** Hears why the wait is long, once it is. */
  readonly onDelay?: ((cause: Delay) => void) | undefined
}

export interface WatchOptions extends ObstacleListener {
  /** No server will take a typed code from this address for minutes, so trying again is of no use. */
  readonly onTooManyCodes?: (() => void) | undefined
}

interface Watched {
  /** The URLs of the servers to which a socket is open. */
  connectedServers(): readonly string[]
  mismatch(): Mismatch | null
}

/** Works out why a pairing is not getting anywhere. It blames no silent server until that has had its time. */
export class ObstacleWatch {
  /** For the pairing to use, so that the watch sees why its sockets close. */
  readonly platform: Platform
  readonly stop: Cancel
  readonly #serverCount: number
  readonly #watched: Watched
  readonly #options: WatchOptions
  /** Each refusing server's reason. A refused socket opens first, so being connected proves nothing. */
  readonly #refusals = new Map<string, string>()
  #late = false
  #stopped = false
  #obstacle: Obstacle | null | undefined
  #delay: Delay | undefined

  constructor(platform: Platform, servers: readonly string[], watched: Watched, options: WatchOptions) {
    this.platform = { ...platform, openSocket: this.#noteRefusals(platform.openSocket) }
    this.#serverCount = new Set(servers).size
    this.#watched = watched
    this.#options = options
    const cancel = platform.clock.after(DELAY_MS, () => {
      this.#late = true
      this.check()
    })
    this.stop = () => {
      this.#stopped = true
      cancel()
    }
  }

  check(): void {
    if (this.#stopped) return
    const { onObstacle, onDelay, onTooManyCodes } = this.#options
    const obstacle = this.#find()
    const heardFromAll = this.#late || this.#refusals.size === this.#serverCount
    if (obstacle === 'refused' && !heardFromAll) return
    if (obstacle === 'refused' && onTooManyCodes && [...this.#refusals.values()].includes(TOO_MANY_CODES)) {
      return onTooManyCodes()
    }
    const tooEarly = obstacle === 'no-server' && !this.#late && this.#obstacle === undefined
    if (obstacle !== this.#obstacle && !tooEarly) {
      this.#obstacle = obstacle
      onObstacle?.(obstacle)
    }
    const delay = obstacle ?? 'no-answer'
    if (this.#late && delay !== this.#delay) {
      this.#delay = delay
      onDelay?.(delay)
    }
  }

  #find(): Obstacle | null {
    const served = this.#watched.connectedServers().some((server) => !this.#refusals.has(server))
    if (served || this.#serverCount === 0) return this.#watched.mismatch()
    return this.#refusals.size > 0 ? 'refused' : 'no-server'
  }

  #noteRefusals(openSocket: OpenSocket): OpenSocket {
    return (server, listener) =>
      openSocket(server, {
        ...listener,
        message: (text) => {
          // A server may answer a ping and then refuse the topic. It echoes our announcement only if it took it.
          if (this.#refusals.has(server) && parseJson(ServerMessage, text)?.type === 'publish') {
            this.#refusals.delete(server)
            this.check()
          }
          listener.message(text)
        },
        closed: (frame) => {
          if (frame && REFUSAL_CODES.has(frame.code)) this.#refusals.set(server, frame.reason)
          else this.#refusals.delete(server)
          listener.closed(frame)
          this.check()
        },
      })
  }
}
