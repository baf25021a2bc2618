import type { Cancel, Clock } from '../base/clock.ts'
import { Listeners } from '../base/listeners.ts'
import { RepeatingLink } from '../net/link/repeating-link.ts'
import type { Platform } from '../net/platform.ts'
import type { ClientMessage } from '../net/relay/signalling.ts'
import type { Socket, SocketListener } from '../net/relay/socket.ts'
import { SocketPool } from '../net/relay/socket-pool.ts'
import { memoryLinks, type Carrier } from '../net/testing/memory-link.ts'
import type { DialRequest } from '../net/webrtc/dialler.ts'
import * as limits from '../server/signalling/limits.ts'
import { SimulatedMailbox } from './simulated-mailbox.ts'

export const SERVER = 'ws://server.test/signal'

/** The least that Chromium's SCTP waits before it sends a packet again. */
const RETRANSMIT_MS = 400

interface Subscriber {
  readonly host: SimulatedHost
  readonly topics: Set<string>
  readonly allowances: Record<'control' | 'publishes' | 'bytes', limits.TokenBucket>
  readonly deliver: (text: string) => void
  readonly drop: () => void
}

/** One direction of a host's access line. All its sockets and links share it, first come, first served. */
class Line {
  /** May be changed at any time. */
  bitsPerSecond: number
  /** How much has passed, not counting the transport's own headers. */
  bytes = 0
  readonly #queue: { readonly at: number; readonly leave: () => void }[] = []

  constructor(bitsPerSecond: number) {
    this.bitsPerSecond = bitsPerSecond
  }

  readonly carry: Carrier = (deliver, bytes) => {
    const leave = (): void => {
      this.bytes += bytes
      deliver()
    }
    if (this.bitsPerSecond === Infinity && this.#queue.length === 0) return leave()
    const at = (this.#queue.at(-1)?.at ?? Date.now()) + (8000 * bytes) / this.bitsPerSecond
    if (this.#queue.push({ at, leave }) === 1) this.#drainAt(at)
  }

  #drainAt(at: number): void {
    setTimeout(
      () => {
        while (this.#queue[0] && this.#queue[0].at <= Date.now()) {
          this.#queue[0].leave()
          this.#queue.shift()
        }
        if (this.#queue[0]) this.#drainAt(this.#queue[0].at)
      },
      Math.ceil(at - Date.now()),
    )
  }
}

function inSeries(first: Carrier, second: Carrier): Carrier {
  return (deliver, bytes) => first(() => second(deliver, bytes), bytes)
}

/** One page load on one device. */
export interface SimulatedHost extends Platform {
  /** While cut off, packets wait as they do for a retransmission. */
  cutOff: boolean
  /** What it sends, and what it receives. */
  readonly up: Line
  readonly down: Line
  /** Stops its timers and its traffic for good, without a word to anyone. */
  crash(): void
  /** Puts its page away. */
  hide(): void
}

/** A signalling server and direct links with latency and outages, for tests that run on fake timers. */
export class SimulatedNetwork {
  /** One way, to the server or to a peer. */
  latencyMs = 10
  /** Each packet takes up to this much longer. */
  jitterMs = 0
  /** The share of packets that are lost. The transport sends them again, ever more slowly. */
  loss = 0
  /** From 0 up to 1, for jitter and loss. */
  random: () => number = () => 0
  directBlocked = false
  /** Whether nothing passes between two hosts, on any path. Both still reach the server and everyone else. */
  severed: (a: SimulatedHost, b: SimulatedHost) => boolean = () => false
  /** All that the server was sent. */
  readonly serverLog: string[] = []
  /** Turn it off for a test that sends hundreds of megabytes. */
  logging = true
  /** Why the server closed sockets. It has the real one's limits on a socket's rates and topics. */
  readonly refusals: limits.Refusal[] = []
  /** What the server passes on in place of a published message. */
  tamper: (text: string) => string[] = (text) => [text]
  /** Called before each delivery on any path, with the host that gets it unless that is the server. */
  beforeDelivery: (to: SimulatedHost | null) => void = () => {}
  directLinksMade = 0
  readonly mailbox = new SimulatedMailbox()
  readonly serverBytes = { sent: 0, received: 0 }
  #serverUp = true
  readonly #subscribers = new Set<Subscriber>()
  readonly #rooms = new Map<string, { host: SimulatedHost; request: DialRequest }>()

  get sockets(): number {
    return this.#subscribers.size
  }

  setServerUp(up: boolean): void {
    this.#serverUp = up
    if (!up) for (const subscriber of this.#subscribers) subscriber.drop()
  }

  /** Every host's clock starts at a reading of its own, and `rate` makes it drift. */
  addHost({ webrtc = true, rate = 1, startsAt = 0, bitsPerSecond = Infinity } = {}): SimulatedHost {
    const bornAt = Date.now()
    let crashed = false
    const hidings = new Listeners()
    const clock: Clock = {
      now: () => startsAt + (Date.now() - bornAt) * rate,
      after(ms, action) {
        const timer = setTimeout(() => crashed || action(), Math.ceil(ms / rate))
        return () => clearTimeout(timer)
      },
    }
    const host: SimulatedHost = {
      clock,
      cutOff: false,
      up: new Line(bitsPerSecond),
      down: new Line(bitsPerSecond),
      crash() {
        crashed = true
        Object.defineProperty(host, 'cutOff', { get: () => true, set: () => {} })
      },
      openSocket: (_url, listener) => this.#openSocket(host, listener),
      sockets: new SocketPool(),
      dial: webrtc ? (request) => this.#dial(host, request) : null,
      fetch: (url, init) => this.#fetch(host, url, init),
      onWake: () => () => {},
      onHide: hidings.add,
      hide: () => hidings.emit(),
    }
    return host
  }

  #delay(): number {
    let delay = this.latencyMs + Math.round(this.random() * this.jitterMs)
    for (let wait = RETRANSMIT_MS + 2 * this.latencyMs; this.random() < this.loss; wait *= 2) delay += wait
    return delay
  }

  /** On an ordered path, such as TCP, a late packet holds up those behind it. */
  #carrier(to: SimulatedHost | null, blocked: () => boolean, ordered = true): Carrier {
    const queue: { at: number; deliver: () => void }[] = []
    let timer: ReturnType<typeof setTimeout> | undefined
    const pumpIn = (ms: number): void => {
      clearTimeout(timer)
      timer = setTimeout(pump, ms)
    }
    const pump = (): void => {
      while (queue[0] && queue[0].at <= Date.now() && !blocked()) {
        this.beforeDelivery(to)
        if (!blocked()) queue.shift()?.deliver()
      }
      if (queue[0]) pumpIn(blocked() ? RETRANSMIT_MS : queue[0].at - Date.now())
    }
    return (deliver) => {
      const packet = { at: Date.now() + this.#delay(), deliver }
      const later = ordered ? -1 : queue.findIndex(({ at }) => at > packet.at)
      queue.splice(later < 0 ? queue.length : later, 0, packet)
      if (queue[0] === packet) pumpIn(packet.at - Date.now())
    }
  }

  #openSocket(host: SimulatedHost, listener: SocketListener): Socket {
    let open = true
    const path = (line: Line): ((deliver: () => void, text?: string) => void) => {
      const carry = inSeries(
        line.carry,
        this.#carrier(line === host.down ? host : null, () => host.cutOff),
      )
      return (deliver, text = '') => carry(deliver, text.length)
    }
    const [up, down] = [path(host.up), path(host.down)]
    const subscriber: Subscriber = {
      host,
      topics: new Set(),
      allowances: {
        control: new limits.TokenBucket(limits.CONTROL_RATE),
        publishes: new limits.TokenBucket(limits.PUBLISH_RATE),
        bytes: new limits.TokenBucket(limits.BYTE_RATE),
      },
      deliver: (text) => {
        this.serverBytes.sent += text.length
        down(() => open && listener.message(text), text)
      },
      drop: () => {
        this.#subscribers.delete(subscriber)
        down(() => listener.closed())
      },
    }
    // As in TCP, an unanswered attempt is repeated after one second, then two, then four.
    const connect = (againMs: number): void => {
      if (!open) return
      if (host.cutOff) return void host.clock.after(againMs, () => connect(2 * againMs))
      up(() => {
        if (!this.#serverUp) return subscriber.drop()
        this.#subscribers.add(subscriber)
        down(() => open && listener.opened())
      })
    }
    connect(1000)
    return {
      send: (text) =>
        up(() => open && this.#subscribers.has(subscriber) && this.#serve(subscriber, text), text),
      close: () =>
        host.cutOff
          ? void (open = false)
          : up(() => {
              open = false
              this.#subscribers.delete(subscriber)
            }),
    }
  }

  /** Each request has a connection of its own. One that is aborted on its way up is never served. */
  #fetch(
    host: SimulatedHost,
    url: string,
    { method = 'GET', headers, body, signal }: RequestInit,
  ): Promise<Response> {
    const carrier = this.#carrier(null, () => host.cutOff)
    const sent = body instanceof Uint8Array ? body : new Uint8Array()
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(new TypeError('fetch failed'))
      signal?.addEventListener('abort', fail)
      const serve = (): void => {
        if (signal?.aborted) return
        const token = new Headers(headers).get('Authorization') ?? ''
        const answer = this.#serverUp ? this.mailbox.serve({ method, url, token, body: sent }) : 'lost'
        if (answer === 'silent') return
        if (answer === 'lost') return carrier(fail, 0)
        const respond = (): void => resolve(new Response(new Uint8Array(answer.body), answer))
        inSeries(host.down.carry, carrier)(respond, answer.body.length)
      }
      inSeries(host.up.carry, carrier)(serve, sent.length)
    })
  }

  #serve(from: Subscriber, text: string): void {
    if (this.logging) this.serverLog.push(text)
    this.serverBytes.received += text.length
    const message = JSON.parse(text) as ClientMessage
    const refusal = this.#refusalOf(from, message, text.length)
    if (refusal) {
      this.refusals.push(refusal)
      return from.drop()
    }
    if (message.type === 'ping') from.deliver('{"type":"pong"}')
    if (message.type === 'subscribe') for (const topic of message.topics) from.topics.add(topic)
    if (message.type === 'unsubscribe') for (const topic of message.topics) from.topics.delete(topic)
    if (message.type !== 'publish') return
    for (const passedOn of this.tamper(text)) {
      for (const subscriber of this.#subscribers) {
        if (subscriber.topics.has(message.topic) && !this.severed(from.host, subscriber.host))
          subscriber.deliver(passedOn)
      }
    }
  }

  #refusalOf(
    { allowances, topics }: Subscriber,
    message: ClientMessage,
    bytes: number,
  ): limits.Refusal | null {
    const now = Date.now()
    if (message.type === 'publish') {
      const copies = [...this.#subscribers].filter((other) => other.topics.has(message.topic)).length
      if (!allowances.publishes.spend(1, now)) return 'rate'
      return allowances.bytes.spend(Math.max(1, copies) * bytes, now) ? null : 'volume'
    }
    if (!allowances.control.spend(1, now)) return 'rate'
    const wanted = message.type === 'subscribe' ? message.topics : []
    return new Set([...topics, ...wanted]).size > limits.MAX_TOPICS_PER_SOCKET ? 'topics' : null
  }

  #dial(host: SimulatedHost, request: DialRequest): Cancel {
    const waiting = this.#rooms.get(request.room)
    if (!waiting) this.#rooms.set(request.room, { host, request })
    const stop = host.clock.after(4 * this.latencyMs, () => {
      if (!waiting) return request.onWaiting()
      const blocked = (): boolean =>
        this.directBlocked || host.cutOff || waiting.host.cutOff || this.severed(host, waiting.host)
      if (blocked() || !this.#rooms.has(request.room)) return
      const path = (from: SimulatedHost, to: SimulatedHost): Carrier =>
        inSeries(inSeries(from.up.carry, to.down.carry), this.#carrier(to, blocked, false))
      const [near, far] = memoryLinks(path(host, waiting.host), path(waiting.host, host))
      this.directLinksMade++
      request.onLink(new RepeatingLink(near, host.clock))
      waiting.request.onLink(new RepeatingLink(far, waiting.host.clock))
    })
    return () => {
      stop()
      this.#rooms.delete(request.room)
    }
  }
}
