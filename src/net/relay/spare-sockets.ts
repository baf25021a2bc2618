import type { Cancel, Clock } from '../../base/clock.ts'
import type { OpenSocket, Socket, SocketListener } from './socket.ts'

/** By then whoever was to take it is not coming, and the socket may have died unnoticed. */
const KEPT_MS = 10_000

interface Spare {
  readonly url: string
  readonly socket: Socket
  readonly keep: Cancel
  isOpen: boolean
  taker: SocketListener | null
}

/** Sockets that are opened before they are needed, since each takes two or three round trips. */
export class SpareSockets {
  readonly #openSocket: OpenSocket
  readonly #clock: Clock
  readonly #spares = new Set<Spare>()

  constructor(openSocket: OpenSocket, clock: Clock) {
    this.#openSocket = openSocket
    this.#clock = clock
  }

  add(url: string): void {
    const drop = (): void => {
      spare.keep()
      if (this.#spares.delete(spare)) spare.socket.close()
    }
    const socket = this.#openSocket(url, {
      opened() {
        spare.isOpen = true
        spare.taker?.opened()
      },
      message: (text) => spare.taker?.message(text),
      closed(frame) {
        spare.isOpen = false
        if (spare.taker) spare.taker.closed(frame)
        else drop()
      },
    })
    const spare: Spare = { url, socket, keep: this.#clock.after(KEPT_MS, drop), isOpen: false, taker: null }
    this.#spares.add(spare)
  }

  /** Gives the oldest spare for that server, or a new socket. */
  readonly open: OpenSocket = (url, listener) => {
    const spare = [...this.#spares].find((each) => each.url === url)
    if (!spare) return this.#openSocket(url, listener)
    this.#spares.delete(spare)
    spare.keep()
    spare.taker = listener
    // The caller does not have the socket yet.
    if (spare.isOpen) queueMicrotask(() => spare.isOpen && listener.opened())
    return spare.socket
  }
}
