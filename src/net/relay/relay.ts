import * as v from 'valibot'
import { Alarm } from '../../base/clock.ts'
import { fromBase64Url, toBase64Url } from '../../base/codecs.ts'
import { randomId } from '../../base/keys.ts'
import { Link } from '../link/link.ts'
import { SocketPool, type ShareOptions, type SocketShare } from './socket-pool.ts'

const MAX_LINKS = 64
const FIRST_ANNOUNCEMENT_MS = 250
const LAST_ANNOUNCEMENT_MS = 32_000

const Address = v.pipe(v.string(), v.maxLength(16))

/** With no `link` it announces the sender. With a `link` and no `frame` it closes that link. */
const Envelope = v.object({
  from: Address,
  /** In an announcement: the sender listens on a topic of its own. */
  inbox: v.optional(v.boolean()),
  /** Only to and from a device of wire version 1, which listens on the group's topic alone. */
  to: v.optional(Address),
  link: v.optional(v.pipe(v.number(), v.safeInteger())),
  opens: v.optional(v.boolean()),
  frame: v.optional(v.string()),
})
type Envelope = v.InferOutput<typeof Envelope>

const warnedOf = new Set<string>()

interface Recipient {
  readonly address: string
  readonly hasInbox: boolean
}

/** It does not contain the group's topic, so a server that counts typed codes sees each only once. */
function inboxOf(address: string): string {
  return `to:${address}`
}

class RelayLink extends Link {
  readonly remote: string
  protected readonly transmit: (bytes: Uint8Array) => void
  protected readonly release: () => void

  constructor(remote: string, transmit: (bytes: Uint8Array) => void, release: () => void) {
    super()
    this.remote = remote
    this.transmit = transmit
    this.release = release
  }

  deliver(bytes: Uint8Array): void {
    this.receive(bytes)
  }
}

export interface RelayOptions extends ShareOptions {
  /** Without one, the relay has a socket to itself. */
  readonly sockets?: SocketPool | undefined
  readonly onLink: (link: Link) => void
  readonly onServer: () => void
  readonly isLineBusy?: () => boolean
  /** Called for each socket. No link is made over it until the promise resolves. */
  readonly admit?: (() => Promise<void>) | undefined
  /** Whatever else is published on the topic. Anyone who knows the topic, such as the server, may have sent it. */
  readonly onNews?: ((data: unknown) => void) | undefined
}

/**
 * Makes a link to every other subscriber of a topic, through a signalling server. That topic carries the
 * announcements. All else goes to its recipient's inbox, so that the server sends it once.
 *
 * Each socket has a fresh address, so links die with it and a half-open old socket blocks nobody. Of two
 * addresses the lower opens the link, so joining at the same moment gives one link and not two.
 */
export class Relay {
  readonly client: SocketShare
  readonly #options: RelayOptions
  readonly #links = new Map<string, RelayLink>()
  readonly #announcement: Alarm
  #address = ''
  #admitted = false
  #hasConnected = false
  #linksOpened = 0

  constructor(options: RelayOptions) {
    this.#options = options
    this.#announcement = new Alarm(options.clock)
    this.client = (options.sockets ?? new SocketPool()).join(options, {
      connected: () => {
        const address = (this.#address = randomId(6))
        this.#admitted = false
        this.#hasConnected = true
        this.client.subscribe([options.topic, inboxOf(this.#address)])
        const enter = (): void => {
          if (this.#address !== address || !this.client.connected) return
          this.#admitted = true
          this.#announce(4 * FIRST_ANNOUNCEMENT_MS)
        }
        if (options.admit) void options.admit().then(enter)
        else enter()
        options.onServer()
      },
      published: (topic, data) => {
        const inInbox = topic === inboxOf(this.#address)
        if (!inInbox && topic !== options.topic) return
        if (!v.is(Envelope, data)) options.onNews?.(data)
        else if (this.#admitted) this.#receive(data, inInbox)
      },
      disconnected: () => {
        for (const link of this.#links.values()) link.close()
        this.#announcement.clear()
        options.onServer()
      },
      troubled: () => {
        this.#warnOfPath()
        options.onServer()
      },
      isLineBusy: () => options.isLineBusy?.() ?? false,
    })
  }

  tell(news: object): void {
    this.client.publish(this.#options.topic, news)
  }

  /** A stock y-webrtc server listens on any path, so a missing one is a likely cause only once connecting has failed. */
  #warnOfPath(): void {
    const { server } = this.#options
    if (this.#hasConnected || /\/signal(\?|$)/.test(server) || warnedOf.has(server)) return
    warnedOf.add(server)
    console.warn(
      `Tandem cannot connect to ${server}. A Tandem server listens at /signal: add that, or give its http(s) address.`,
    )
  }

  /** Repeats, ever more rarely, until there is a link: the server may have lost the last one. */
  #announce(againMs: number): void {
    this.#publish(this.#options.topic, { inbox: true })
    this.#announcement.set(againMs, () => {
      if (this.#links.size === 0) this.#announce(Math.min(2 * againMs, LAST_ANNOUNCEMENT_MS))
    })
  }

  #receive({ from, inbox = false, to, link: number, opens, frame }: Envelope, inInbox: boolean): void {
    // Servers echo a publish to its sender, and pass it to every other subscriber.
    if (from === this.#address || (to !== undefined && to !== this.#address)) return
    const sender = { address: from, hasInbox: inInbox || inbox }
    if (number === undefined) return this.#meet(sender)
    const known = this.#links.get(`${from} ${number}`)
    if (frame === undefined) return known?.close()
    const bytes = fromBase64Url(frame)
    if (!bytes) return
    const link = known ?? (opens ? this.#addLink(sender, number, false) : undefined)
    if (link) link.deliver(bytes)
    else this.#send(sender, { link: number })
  }

  #meet(remote: Recipient): void {
    if ([...this.#links.values()].some((link) => link.remote === remote.address)) return
    if (this.#address < remote.address) this.#addLink(remote, ++this.#linksOpened, true)
    else this.#send(remote, {})
  }

  #addLink(to: Recipient, number: number, opening: boolean): RelayLink | undefined {
    if (this.#links.size >= MAX_LINKS) return undefined
    const key = `${to.address} ${number}`
    let opens = opening || undefined
    const link = new RelayLink(
      to.address,
      (bytes) => {
        this.#send(to, { link: number, opens, frame: toBase64Url(bytes) })
        opens = undefined
      },
      () => {
        this.#links.delete(key)
        this.#send(to, { link: number })
        this.#announcement.set(FIRST_ANNOUNCEMENT_MS, () => this.#announce(4 * FIRST_ANNOUNCEMENT_MS))
      },
    )
    this.#links.set(key, link)
    this.#options.onLink(link)
    return link
  }

  #send({ address, hasInbox }: Recipient, envelope: Omit<Envelope, 'from'>): void {
    if (hasInbox) this.#publish(inboxOf(address), envelope)
    else this.#publish(this.#options.topic, { to: address, ...envelope })
  }

  #publish(topic: string, envelope: Omit<Envelope, 'from'>): void {
    this.client.publish(topic, { from: this.#address, ...envelope })
  }
}
