import * as v from 'valibot'
import type { WebSocket } from 'ws'
import { ClientMessage, type ServerMessage } from '../../net/relay/signalling.ts'
import { AddressUsage } from './addresses.ts'
import { type BacklogCause, Backlogs } from './backlogs.ts'
import * as limits from './limits.ts'
import { Metrics } from './metrics.ts'
import type { RedisBus } from './redis-bus.ts'
import { Subscriptions } from './subscriptions.ts'

const SERVICE_RESTART = 1012
const PONG = Buffer.from(JSON.stringify({ type: 'pong' } satisfies ServerMessage))
const ClientText = v.pipe(v.string(), v.parseJson(), ClientMessage)

interface Client {
  readonly socket: WebSocket
  readonly address: string
  readonly control: limits.TokenBucket
  readonly publishes: limits.TokenBucket
  readonly bytes: limits.TokenBucket
  awaitingPong: boolean
}

/** A message is a view of all that was read with it, up to 64 KiB, which a waiting one would keep in memory. */
function detached(data: Buffer): Uint8Array {
  return data.length === data.buffer.byteLength ? data : new Uint8Array(data)
}

/** Passes messages between sockets, and closes those that break a limit. */
export class Hub {
  readonly #bus: RedisBus | undefined
  readonly #clients = new Set<Client>()
  readonly #subscriptions = new Subscriptions<Client>((topic) => this.#bus?.updateSubscription(topic))
  readonly #addresses = new AddressUsage()
  readonly #backlogs = new Backlogs<Client>((client, cause) => this.#drop(client, cause))
  readonly #metrics = new Metrics()

  constructor(bus: RedisBus | undefined) {
    this.#bus = bus
    bus?.attach({
      topics: this.#subscriptions.topics,
      deliver: (topic, data) => this.#deliver(topic, data),
      // Clients cannot tell what was lost meanwhile, but on a new socket they look for each other at once.
      restored: () => this.closeAll(SERVICE_RESTART, 'Messages may have been lost'),
    })
  }

  accept(socket: WebSocket, address: string): void {
    const client: Client = {
      socket,
      address,
      control: new limits.TokenBucket(limits.CONTROL_RATE),
      publishes: new limits.TokenBucket(limits.PUBLISH_RATE),
      bytes: new limits.TokenBucket(limits.BYTE_RATE),
      awaitingPong: false,
    }
    const countFrame = (): void => {
      if (!client.control.spend(1, performance.now())) this.#refuse(client, 'rate')
    }
    socket.on('message', (data, isBinary) => {
      if (socket.readyState !== socket.OPEN) return
      const refusal = isBinary || !Buffer.isBuffer(data) ? 'binary' : this.#receive(client, data)
      if (refusal) this.#refuse(client, refusal)
    })
    socket.on('ping', countFrame)
    socket.on('pong', () => {
      client.awaitingPong = false
      countFrame()
    })
    // ws has already closed the socket.
    socket.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code?.startsWith('WS_ERR'))
        this.#metrics.countDrop(error.code.endsWith('LENGTH') ? 'size' : 'junk')
    })
    socket.on('close', () => {
      this.#clients.delete(client)
      this.#subscriptions.removeAll(client)
      this.#backlogs.release(client)
      this.#addresses.leave(address)
    })

    this.#clients.add(client)
    if (!this.#addresses.enter(address)) this.#refuse(client, 'address')
    else if (this.#clients.size > limits.MAX_SOCKETS) this.#refuse(client, 'full')
  }

  /** Drops clients that did not answer the last ping, and pings the rest. Call it once in each ping interval. */
  sweep(): void {
    this.#addresses.forgetOldCodes(performance.now())
    for (const client of this.#clients) {
      if (client.awaitingPong) {
        this.#drop(client, 'silent')
      } else {
        client.awaitingPong = true
        client.socket.ping()
      }
    }
  }

  closeAll(code: number, reason: string): void {
    for (const { socket } of this.#clients) socket.close(code, reason)
  }

  metrics(): string {
    const [sockets, topics] = [this.#clients.size, this.#subscriptions.topics.size]
    return this.#metrics.format({
      sockets,
      topics,
      backlogBytes: this.#backlogs.bytes,
      redisUp: this.#bus?.isUp,
    })
  }

  #receive(client: Client, data: Buffer): limits.Refusal | undefined {
    const parsed = v.safeParse(ClientText, data.toString())
    if (!parsed.success) return 'junk'
    const [message, now] = [parsed.output, performance.now()]
    if (message.type === 'publish') return this.#publish(client, message.topic, data, now)
    if (!client.control.spend(1, now)) return 'rate'

    if (message.type === 'subscribe') return this.#subscribe(client, message.topics, now)
    if (message.type === 'ping') this.#send(client, PONG)
    else for (const topic of message.topics) this.#subscriptions.remove(client, topic)
    return undefined
  }

  #subscribe(client: Client, topics: string[], now: number): limits.Refusal | undefined {
    for (const topic of topics) {
      if (!this.#addresses.mayUse(client.address, topic, now)) return 'codes'
      this.#subscriptions.add(client, topic)
      if (this.#subscriptions.countTopics(client) > limits.MAX_TOPICS_PER_SOCKET) return 'topics'
    }
    return undefined
  }

  #publish(client: Client, topic: string, data: Buffer, now: number): limits.Refusal | undefined {
    const copies = this.#subscriptions.topics.get(topic)?.size ?? 1
    if (!client.publishes.spend(1, now)) return 'rate'
    if (!client.bytes.spend(copies * data.length, now)) return 'volume'
    if (!this.#addresses.mayUse(client.address, topic, now)) return 'codes'
    this.#metrics.published++
    // The bytes go on as they came: encoding deeply nested JSON again would overflow the stack.
    this.#deliver(topic, data)
    this.#bus?.publish(topic, data)
    return undefined
  }

  #deliver(topic: string, data: Buffer): void {
    for (const client of this.#subscriptions.topics.get(topic) ?? []) this.#send(client, data)
  }

  #send(client: Client, data: Buffer): void {
    const { socket } = client
    if (socket.readyState !== socket.OPEN) return
    this.#metrics.deliveredBytes += data.length
    let charged = 0
    socket.send(socket.bufferedAmount > 0 ? detached(data) : data, { binary: false }, () => {
      if (charged > 0) this.#backlogs.release(client, charged)
    })
    // What the kernel took at once costs nothing, though its callback is still to come.
    if (socket.bufferedAmount === 0) return
    charged = data.length + limits.QUEUED_MESSAGE_BYTES
    this.#backlogs.add(client, charged)
  }

  #refuse({ socket }: Client, refusal: limits.Refusal): void {
    if (socket.readyState !== socket.OPEN) return
    const [code, reason] = limits.REFUSALS[refusal]
    this.#metrics.countDrop(refusal)
    socket.close(code, reason)
  }

  /** Sends no close frame, because a slow or silent client would not read it. */
  #drop({ socket }: Client, cause: BacklogCause | 'silent'): void {
    this.#metrics.countDrop(cause)
    socket.terminate()
  }
}
