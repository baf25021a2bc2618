import * as v from 'valibot'
import { Alarm } from '../../base/clock.ts'
import { fromBase64Url } from '../../base/codecs.ts'
import type { Platform } from '../../net/platform.ts'
import { SignalClient } from '../../net/relay/signal-client.ts'
import { deriveInvite } from '../invite/token.ts'
import { ObstacleWatch, type ObstacleListener } from '../obstacles.ts'
import { KeyAgreement } from '../rendezvous.ts'

const TOPIC = 'quick-match'
const ANNOUNCE_MS = 2000
const PROPOSAL_MS = 2000
/** Proposals are spread over this time, so that few of them find their target busy with one of its own. */
const SPREAD_MS = 600
const MAX_CANDIDATES = 32

const PublicKey = v.pipe(v.string(), v.regex(/^[\w-]{43}$/))
const Notice = v.object({
  type: v.picklist(['waiting', 'propose', 'accept', 'decline', 'leave']),
  from: PublicKey,
  to: v.optional(PublicKey),
})
type Notice = v.InferOutput<typeof Notice>

export interface Pair {
  /** Known to the two devices alone. */
  readonly invite: string
  /** True on exactly one of them. */
  readonly offers: boolean
}

interface QueueOptions extends ObstacleListener {
  readonly servers: readonly string[]
  readonly platform: Platform
  readonly onPair: (pair: Pair) => void
}

/**
 * One place in a queue that no server keeps: those who wait announce a throwaway key and propose to each other.
 * A device has one proposal open at most, declines others meanwhile, and leaves with its first pair.
 */
export class MatchQueue {
  readonly #options: QueueOptions
  readonly #keys = new KeyAgreement()
  readonly #clients: readonly SignalClient[]
  readonly #watch: ObstacleWatch
  /** When each was last heard, the earliest first. */
  readonly #candidates = new Map<string, number>()
  readonly #announcement: Alarm
  /** The next proposal, or the end of the open one. */
  readonly #turn: Alarm
  #proposedTo: string | undefined
  #left = false

  constructor(options: QueueOptions) {
    const { platform } = options
    const servers = [...new Set(options.servers)]
    this.#options = options
    this.#announcement = new Alarm(platform.clock)
    this.#turn = new Alarm(platform.clock)
    const connectedServers = (): string[] => servers.filter((_, index) => this.#clients[index]?.connected)
    this.#watch = new ObstacleWatch(platform, servers, { connectedServers, mismatch: () => null }, options)
    this.#clients = servers.map((server) => {
      const client: SignalClient = new SignalClient(server, this.#watch.platform, {
        connected: () => {
          client.send({ type: 'subscribe', topics: [TOPIC] })
          this.#announce()
          this.#watch.check()
        },
        published: (topic, data) => topic === TOPIC && v.is(Notice, data) && this.#hear(data),
        disconnected: () => this.#watch.check(),
      })
      client.setUrgent(true)
      return client
    })
  }

  leave(): void {
    if (this.#left) return
    this.#left = true
    this.#publish('leave')
    this.#watch.stop()
    this.#announcement.clear()
    this.#turn.clear()
    for (const client of this.#clients) client.close()
  }

  #announce(): void {
    this.#publish('waiting')
    this.#announcement.set(ANNOUNCE_MS, () => this.#announce())
  }

  #hear({ type, from, to }: Notice): void {
    if (from === this.#keys.publicKey) return
    if (type === 'waiting') return this.#consider(from)
    if (to === this.#keys.publicKey && type !== 'leave') {
      const free = this.#proposedTo === undefined || this.#proposedTo === from
      if (type === 'decline') this.#forget(from)
      else if (free) this.#pairWith(from)
      else this.#publish('decline', from)
    } else if (type === 'leave') this.#forget(from)
  }

  #consider(key: string): void {
    this.#candidates.delete(key)
    this.#candidates.set(key, this.#options.platform.clock.now())
    const [earliest] = this.#candidates.keys()
    if (earliest && this.#candidates.size > MAX_CANDIDATES) this.#candidates.delete(earliest)
    if (!this.#turn.pending) this.#proposeSoon()
  }

  #forget(key: string): void {
    this.#candidates.delete(key)
    if (key === this.#proposedTo) this.#proposeSoon()
  }

  #proposeSoon(): void {
    this.#proposedTo = undefined
    this.#turn.set(Math.random() * SPREAD_MS, () => {
      const since = this.#options.platform.clock.now() - 2 * ANNOUNCE_MS
      const recent = [...this.#candidates].filter(([, heardAt]) => heardAt > since)
      const key = recent[Math.floor(Math.random() * recent.length)]?.[0]
      if (!key) return
      this.#proposedTo = key
      this.#publish('propose', key)
      this.#turn.set(PROPOSAL_MS, () => this.#forget(key))
    })
  }

  #pairWith(theirs: string): void {
    const bytes = fromBase64Url(theirs)
    const key = bytes && this.#keys.agree(bytes)
    if (!key) return this.#forget(theirs)
    this.#publish('accept', theirs)
    this.leave()
    this.#options.onPair({ invite: deriveInvite(key), offers: this.#keys.publicKey < theirs })
  }

  #publish(type: Notice['type'], to?: string): void {
    const data: Notice = { type, from: this.#keys.publicKey, to }
    for (const client of this.#clients) client.send({ type: 'publish', topic: TOPIC, data })
  }
}
