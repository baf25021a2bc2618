import { randomBytes } from 'node:crypto'
import { messageOf, ServerError } from '../errors.ts'

const RETRY_MS = 250
/** Redis is given up when one ping is unanswered by the next. A cut cable closes no socket. */
const PING_INTERVAL_MS = 5000
/** Beyond this much waiting for Redis, messages are dropped. Clients notice the gap and sync again. */
const MAX_PENDING_BYTES = 64 * 1024 * 1024

/** The sockets of this instance. */
interface LocalHub {
  readonly topics: ReadonlyMap<string, unknown>
  deliver(topic: string, data: Buffer): void
  restored(): void
}

type RedisClient = Awaited<ReturnType<typeof createRedisClient>>

async function createRedisClient(url: string) {
  // Loaded on demand, since one instance needs none of it.
  const { createClient } = await import('@redis/client')
  // RESP3 lets one connection both subscribe and publish, so that no answer can precede the subscription.
  return createClient({ url, RESP: 3, socket: { reconnectStrategy: false } })
}

/** Joins instances through pub/sub, a channel for each topic. It stores nothing in Redis. */
export class RedisBus {
  readonly #url: string
  readonly #log: (message: string) => void
  /** Precedes each message, so that this instance skips its own, which it has already delivered. */
  readonly #id = randomBytes(8)
  /** Topics whose subscription is changing. The client library mixes up changes that overlap. */
  #changing = new Set<string>()
  #client: RedisClient | null = null
  #local: LocalHub | undefined
  #timer: NodeJS.Timeout | undefined
  #pendingBytes = 0
  #closed = false

  private constructor(url: string, log: (message: string) => void) {
    this.#url = url
    this.#log = log
  }

  /** The first connection must succeed, so that a wrong URL shows at once. Later ones are retried for ever. */
  static async open(url: string, log: (message: string) => void = () => {}): Promise<RedisBus> {
    const bus = new RedisBus(url, log)
    await bus.#connect().catch((error: unknown) => {
      throw new ServerError(
        'redis-unreachable',
        `Cannot use Redis at ${new URL(url).host}: ${messageOf(error)}`,
      )
    })
    return bus
  }

  get isUp(): boolean {
    return this.#client !== null
  }

  attach(local: LocalHub): void {
    this.#local = local
  }

  /** Subscribes or unsubscribes, according to whether the topic has local subscribers. */
  updateSubscription(topic: string): void {
    const [client, changing] = [this.#client, this.#changing]
    if (!client || changing.has(topic)) return
    const isWanted = (): boolean => this.#local?.topics.has(topic) === true
    const wanted = isWanted()
    changing.add(topic)
    const change = wanted
      ? client.subscribe(channelOf(topic), (message) => this.#receive(topic, message), true)
      : client.unsubscribe(channelOf(topic), undefined, true)
    change.then(
      () => {
        changing.delete(topic)
        if (client === this.#client && isWanted() !== wanted) this.updateSubscription(topic)
      },
      (error: unknown) => this.#lose(client, error),
    )
  }

  publish(topic: string, data: Buffer): void {
    const client = this.#client
    if (!client || this.#pendingBytes > MAX_PENDING_BYTES) return
    const { length } = data
    this.#pendingBytes += length
    client
      .publish(channelOf(topic), Buffer.concat([this.#id, data]))
      .catch((error: unknown) => this.#lose(client, error))
      .finally(() => (this.#pendingBytes -= length))
  }

  close(): void {
    this.#closed = true
    this.#disconnect()
  }

  #receive(topic: string, message: Buffer): void {
    const { length } = this.#id
    if (!this.#id.equals(message.subarray(0, length))) this.#local?.deliver(topic, message.subarray(length))
  }

  async #connect(): Promise<void> {
    const client = await createRedisClient(this.#url)
    client.on('error', (error) => this.#lose(client, error))
    let deadline: NodeJS.Timeout | undefined
    try {
      await new Promise((resolve, reject) => {
        deadline = setTimeout(() => reject(new Error('no answer')), PING_INTERVAL_MS)
        client.connect().then(resolve, reject)
      })
    } catch (error) {
      destroy(client)
      throw error
    } finally {
      clearTimeout(deadline)
    }
    if (this.#closed) return destroy(client)

    this.#client = client
    this.#changing = new Set()
    this.#watch(client)
    for (const topic of this.#local?.topics.keys() ?? []) this.updateSubscription(topic)
  }

  #watch(client: RedisClient): void {
    let answered = true
    this.#timer = setInterval(() => {
      if (!answered) return this.#lose(client, 'no answer')
      answered = false
      client.ping().then(
        () => (answered = true),
        (error: unknown) => this.#lose(client, error),
      )
    }, PING_INTERVAL_MS)
  }

  #lose(client: RedisClient, cause: unknown): void {
    if (client !== this.#client) return
    this.#disconnect()
    this.#log(`Lost Redis (${messageOf(cause)}). Until it is back, only devices on this instance meet.`)
    this.#retry()
  }

  #retry(): void {
    if (this.#closed) return
    this.#timer = setTimeout(() => {
      this.#connect().then(
        () => {
          if (!this.isUp) return
          this.#log('Redis is back.')
          this.#local?.restored()
        },
        () => this.#retry(),
      )
    }, RETRY_MS)
  }

  #disconnect(): void {
    clearTimeout(this.#timer)
    const client = this.#client
    this.#client = null
    if (client) destroy(client)
  }
}

function destroy(client: RedisClient): void {
  if (client.isOpen) client.destroy()
}

/** JSON escapes lone surrogates, which would otherwise put two topics on one channel. */
function channelOf(topic: string): string {
  return `tandem:${JSON.stringify(topic)}`
}
