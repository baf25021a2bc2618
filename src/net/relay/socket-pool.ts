import { Alarm, type Clock } from '../../base/clock.ts'
import { SignalClient, type SignalListener } from './signal-client.ts'
import type { OpenSocket } from './socket.ts'

/** Each subscribes to its topic and its inbox, and our server allows a socket 100 topics. */
const MAX_SHARES = 48
/** Joining and leaving take up to three control messages, of which the server allows a burst of 500. */
const MAX_JOINS = 150

export interface ShareOptions {
  readonly server: string
  /** Two shares with one topic get different sockets, so that neither can unsubscribe the other. */
  readonly topic: string
  readonly clock: Clock
  readonly openSocket: OpenSocket
}

/** One group's use of a socket. To that group it behaves as a `SignalClient` of its own. */
export interface SocketShare {
  readonly connected: boolean
  readonly refused: boolean
  setUrgent(urgent: boolean): void
  check(): void
  /** Lasts until the socket is lost or the share is closed. */
  subscribe(topics: string[]): void
  publish(topic: string, data: unknown): void
  close(): void
}

interface Holder {
  readonly listener: SignalListener
  /** Whether the listener has been told that the socket is open. */
  connected: boolean
  urgent: boolean
  topics: string[]
}

class SharedSocket {
  readonly server: string
  readonly #client: SignalClient
  readonly #holders = new Map<string, Holder>()
  readonly #onClosed: () => void
  #joins = 0

  constructor(options: ShareOptions, onClosed: () => void) {
    this.server = options.server
    this.#onClosed = onClosed
    this.#client = new SignalClient(options.server, options, {
      connected: () => this.#holders.forEach((holder) => this.#connect(holder)),
      published: (topic, data) =>
        this.#all.find(({ topics }) => topics.includes(topic))?.listener.published(topic, data),
      disconnected: () => this.#holders.forEach((holder) => this.#disconnect(holder)),
      troubled: () => this.#holders.forEach(({ listener }) => listener.troubled?.()),
      isLineBusy: () => this.#all.some(({ listener }) => listener.isLineBusy?.()),
    })
  }

  hasRoomFor(topic: string): boolean {
    return this.#holders.size < MAX_SHARES && this.#joins < MAX_JOINS && !this.#holders.has(topic)
  }

  join({ topic, clock }: ShareOptions, listener: SignalListener): SocketShare {
    const client = this.#client
    const holder: Holder = { listener, connected: false, urgent: false, topics: [] }
    const holds = (): boolean => this.#holders.get(topic) === holder
    this.#holders.set(topic, holder)
    this.#joins++
    // The listener's owner is still being constructed, so it hears of an open socket later.
    const start = new Alarm(clock)
    if (client.connected) start.set(0, () => this.#connect(holder))
    // A newcomer expects a fresh socket, not one that died unnoticed or waits out a long retry.
    client.check()
    return {
      get connected() {
        return holder.connected && client.connected
      },
      get refused() {
        return client.refused
      },
      setUrgent: (urgent) => {
        if (urgent === holder.urgent || !holds()) return
        holder.urgent = urgent
        this.#followUrgency()
      },
      check: () => holds() && client.check(),
      subscribe: (topics) => {
        holder.topics = [...holder.topics, ...topics]
        client.send({ type: 'subscribe', topics })
      },
      publish: (to, data) => holder.connected && client.send({ type: 'publish', topic: to, data }),
      close: () => {
        start.clear()
        if (holds()) this.#leave(topic, holder)
      },
    }
  }

  get #all(): Holder[] {
    return [...this.#holders.values()]
  }

  #connect(holder: Holder): void {
    if (holder.connected || !this.#client.connected) return
    holder.connected = true
    holder.listener.connected()
  }

  #disconnect(holder: Holder): void {
    if (!holder.connected) return
    holder.connected = false
    holder.topics = []
    holder.listener.disconnected()
  }

  #followUrgency(): void {
    this.#client.setUrgent(this.#all.some(({ urgent }) => urgent))
  }

  #leave(topic: string, holder: Holder): void {
    this.#holders.delete(topic)
    if (this.#holders.size === 0) {
      this.#onClosed()
      this.#client.close()
    } else {
      if (holder.connected) this.#client.send({ type: 'unsubscribe', topics: holder.topics })
      this.#followUrgency()
    }
    this.#disconnect(holder)
  }
}

/** Lets the groups on one page share a socket for each server, and opens another when one is full. */
export class SocketPool {
  readonly #sockets = new Set<SharedSocket>()

  join(options: ShareOptions, listener: SignalListener): SocketShare {
    const { server, topic } = options
    const socket = [...this.#sockets].find((each) => each.server === server && each.hasRoomFor(topic))
    return (socket ?? this.#open(options)).join(options, listener)
  }

  #open(options: ShareOptions): SharedSocket {
    const socket: SharedSocket = new SharedSocket(options, () => this.#sockets.delete(socket))
    this.#sockets.add(socket)
    return socket
  }
}
