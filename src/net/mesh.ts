import { bytesToHex, randomBytes } from '@noble/hashes/utils.js'
import { Alarm, type Cancel } from '../base/clock.ts'
import { encodeJson, parseJson } from '../base/codecs.ts'
import { deriveName } from '../base/keys.ts'
import type { Connection } from './connection.ts'
import { CopyNumber, idOfCopy, type Namesake } from './copies.ts'
import { Greeting, mismatchWith, WIRE_VERSION, type Copy, type Mismatch } from './greeting.ts'
import type { Channel, Route } from './link/channel.ts'
import type { LinkCode } from './link-code.ts'
import { ENDPOINT_BYTES, type Link } from './link/link.ts'
import type { Credentials } from './link/sealed-link.ts'
import type { OnDemand } from './on-demand.ts'
import type { Platform } from './platform.ts'
import { Relay, type RelayOptions } from './relay/relay.ts'
import type { OpenSocket } from './relay/socket.ts'
import type { Dialler } from './webrtc/dialler.ts'

const HANDSHAKE_MS = 5000
export const DIRECT_HANDSHAKE_MS = 30_000
/** No server says who else is there, so a device waits this long for an answer to its announcement. */
const DISCOVERY_MS = 1500
/** Once one member has answered, the others are not far behind. */
const STRAGGLERS_MS = 150

const MISMATCH_WARNINGS: Record<Mismatch, string> = {
  'ours-older': 'Tandem cannot sync with a device that runs a newer version. Update this device.',
  'theirs-older': 'Tandem cannot sync with a device that runs an older version. Update that device.',
}

export interface MeshOptions extends Pick<RelayOptions, 'admit' | 'onNews'> {
  readonly secret: Uint8Array
  /** Where to meet on the servers. By default, a name derived from the secret. */
  readonly topic?: string | undefined
  readonly device: { readonly id: string; readonly name: string }
  /** Without it, all that have this device's id count as its tabs. */
  readonly opening?: Omit<Copy, 'number'> | undefined
  readonly servers: readonly string[]
  readonly platform: Platform
  readonly code: Pick<OnDemand<LinkCode>, 'ifLoaded' | 'load'>
  /** Whoever holds the secret is not trusted. They get a small budget, and no socket that others share. */
  readonly stranger?: boolean | undefined
  /** Gives a stranger the shared socket all the same. */
  readonly sharesSocket?: boolean | undefined
  /** Throwing closes the channel. */
  readonly onMessage: (connection: Connection, channel: Channel, lane: number, bytes: Uint8Array) => void
  /** A connection came, went or changed its channel, or a server or the mismatch did. */
  readonly onChange: () => void
  /** A connection's round trip or clock offset has changed. */
  readonly onTiming?: () => void
}

interface Remote {
  readonly connection: Connection
  readonly dialler: Dialler | null
  /** Set if it has our device's id. */
  readonly copy: Copy | undefined
  /** As last reported. */
  state: Pick<Connection, 'best' | 'healthy' | 'timing'>
}

export function topicOf(secret: Uint8Array): string {
  return deriveName(secret, 'topic')
}

/** Keeps a connection to everyone who holds the same secret: through the relay at once, then directly. */
export class Mesh {
  readonly #options: MeshOptions
  readonly #copyNumber: CopyNumber | undefined
  #credentials: Credentials
  readonly #relays: readonly Relay[]
  readonly #tabs: Relay | undefined
  readonly #tabsName: string
  readonly #remotes = new Map<string, Remote>()
  readonly #handshakes = new Set<Link>()
  readonly #stopWaking: Cancel
  /** Resolves when the members that were online at the start have had their time to answer. */
  readonly discovered: Promise<void>
  readonly #discovery: Alarm
  readonly #discoveryEnd: Alarm
  #endDiscovery = (): void => {}
  /** Set once a member with another wire version has been met, until one with ours is. */
  mismatch: Mismatch | null = null
  readonly #warned = new Set<Mismatch>()
  #hasWaitedForCode = false
  #tabsMet = Promise.resolve()
  #urgent = false
  #closed = false

  constructor(options: MeshOptions) {
    const { secret, device, platform } = options
    this.#options = options
    this.#copyNumber =
      options.opening && new CopyNumber(options.opening, platform.clock, () => this.#greetAgain())
    this.#credentials = this.#newCredentials()
    const relayThrough = (server: string, openSocket: OpenSocket, admit?: RelayOptions['admit']): Relay =>
      new Relay({
        server,
        admit,
        onNews: options.onNews,
        openSocket,
        sockets: options.stranger && !options.sharesSocket ? undefined : platform.sockets,
        clock: platform.clock,
        topic: options.topic ?? topicOf(secret),
        onLink: (link) => {
          const met = new Promise<void>((resolve) => this.adopt(link, { path: 'relay', server }, resolve))
          if (server === this.#tabsName) this.#tabsMet = this.#tabsMet.then(() => met)
        },
        onServer: () => this.#changed(),
        isLineBusy: () => this.connections.some(({ best, transfersDirectly }) => best && transfersDirectly),
      })
    const { admit } = options
    this.#relays = [...new Set(options.servers)].map((server) =>
      relayThrough(server, platform.openSocket, admit && (() => this.#pauseDiscoveryFor(admit()))),
    )
    this.#tabsName = deriveName(secret, `tabs ${device.id}`)
    this.#tabs = platform.openTabSocket && relayThrough(this.#tabsName, platform.openTabSocket)
    this.#discovery = new Alarm(platform.clock)
    this.#discoveryEnd = new Alarm(platform.clock)
    this.#discoveryEnd.set(DISCOVERY_MS, () => this.#endDiscovery())
    this.discovered = new Promise((resolve) => {
      this.#endDiscovery = () => {
        this.#discoveryEnd.clear()
        this.#discovery.clear()
        resolve()
      }
    })
    if (this.#relays.length === 0) this.#endDiscovery()
    this.#stopWaking = platform.onWake(() => this.#checkServers())
  }

  get connections(): Connection[] {
    return [...this.#remotes.values()].map((remote) => remote.connection)
  }

  /** Whether another device, run from a copy of our storage, goes by our id. */
  get yieldsId(): boolean {
    return (this.#copyNumber?.own.number ?? 1) !== 1
  }

  get connectedServers(): string[] {
    return [...new Set(this.#options.servers)].filter((_, index) => this.#relays[index]?.client.connected)
  }

  get reachesServer(): boolean {
    return this.#relays.some((relay) => relay.client.connected)
  }

  get serverStatus(): 'none' | 'connecting' | 'connected' | 'refused' {
    const clients = this.#relays.map(({ client }) => client)
    if (clients.some(({ connected, refused }) => connected && !refused)) return 'connected'
    if (clients.some(({ refused }) => refused)) return 'refused'
    return clients.length > 0 ? 'connecting' : 'none'
  }

  /** Publishes on the group's topic, in the clear, through the servers that are within reach now. */
  tell(news: object): void {
    for (const relay of this.#relays) relay.tell(news)
  }

  /** While urgent, as in a match, a lost link is noticed and mended within about a second. */
  setUrgent(urgent: boolean): void {
    this.#urgent = urgent
    for (const connection of this.connections) connection.urgent = urgent
    this.#changed()
  }

  /** Resolves once no handshake with another tab is under way. It may have to wait for our code. */
  async tabsMet(): Promise<void> {
    for (let met; met !== this.#tabsMet;) await (met = this.#tabsMet)
  }

  /** Seals a new link, and uses it once the other end has proved that it holds the secret. */
  adopt(link: Link, route: Route, onSettled?: () => void): void {
    const { code, platform } = this.#options
    const { clock } = platform
    const loaded = code.ifLoaded
    if (!loaded) return this.#adoptOnceLoaded(link, route, onSettled)
    const { SealedLink, Channel } = loaded
    const sealed = new SealedLink(link, this.#credentials)
    // A direct link reports its own failure, and its other end may still be opening the group.
    const stopWaiting = clock.after(route.path === 'direct' ? DIRECT_HANDSHAKE_MS : HANDSHAKE_MS, () =>
      sealed.close(),
    )
    const settle = (): void => {
      stopWaiting()
      this.#handshakes.delete(sealed)
      onSettled?.()
    }
    this.#handshakes.add(sealed)
    sealed.listen({
      frame: (bytes) => {
        const greeting = parseJson(Greeting, bytes)
        const mismatchBefore = this.mismatch
        if (greeting) this.mismatch = mismatchWith(greeting)
        if (this.mismatch) this.#warnOnce(this.mismatch)
        if (!greeting || this.mismatch) {
          onSettled?.()
          // Closing at once would only start the next handshake sooner.
          sealed.listen({ frame: () => {}, closed: settle })
          return this.#changed()
        }
        settle()
        const remote =
          this.#remotes.get(sealed.remoteEndpoint) ?? this.#meet(sealed.remoteEndpoint, greeting, loaded)
        // A new link of either kind means that what made earlier attempts fail may be gone.
        remote.dialler?.reset()
        remote.connection.add(new Channel(sealed, route, clock, { stranger: this.#options.stranger }))
        if (mismatchBefore) this.#changed()
        if (remote.copy) this.#followCopies()
        if (greeting.id !== this.#options.device.id) {
          this.#discovery.set(STRAGGLERS_MS, () => this.#handshakes.size === 0 && this.#endDiscovery())
        }
      },
      closed: settle,
    })
  }

  close(): void {
    this.#closed = true
    this.#copyNumber?.follow(null)
    this.#stopWaking()
    this.#endDiscovery()
    for (const link of this.#handshakes) link.close()
    for (const connection of this.connections) connection.close()
    for (const relay of this.#relays) relay.client.close()
    this.#tabs?.client.close()
  }

  /** The link keeps the other end's hello meanwhile. If that end gives up, the relay makes another. */
  #adoptOnceLoaded(link: Link, route: Route, onSettled?: () => void): void {
    const { code, platform } = this.#options
    this.#handshakes.add(link)
    const settled = code.load(platform.clock).then(() => {
      this.#handshakes.delete(link)
      if (code.ifLoaded && !link.closed) return this.adopt(link, route, onSettled)
      link.close()
      onSettled?.()
    })
    // Only once, or links that keep coming would put off its end for ever.
    if (!this.#hasWaitedForCode) void this.#pauseDiscoveryFor(settled)
    this.#hasWaitedForCode = true
  }

  /** Nobody can answer before we are let in, or have the code to read them. */
  async #pauseDiscoveryFor(admission: Promise<void>): Promise<void> {
    const isDiscovering = this.#discoveryEnd.pending
    this.#discoveryEnd.clear()
    await admission
    if (isDiscovering && !this.#closed) this.#discoveryEnd.set(DISCOVERY_MS, () => this.#endDiscovery())
  }

  #newCredentials(): Credentials {
    const { secret, device, platform } = this.#options
    const copy = this.#copyNumber?.own
    const greeting: Greeting = { version: WIRE_VERSION, ...device, dials: platform.dial !== null, copy }
    return { secret, endpoint: randomBytes(ENDPOINT_BYTES), greeting: encodeJson(greeting) }
  }

  /** To the others this is a reload. The relay makes the links again. */
  #greetAgain(): void {
    this.#credentials = this.#newCredentials()
    for (const link of this.#handshakes) link.close()
    for (const connection of this.connections) connection.close()
  }

  /** A copy swaps its number with the original's, so that to the layers above our own id always means our own tabs. */
  #idOf({ id, copy }: Greeting): string {
    const number = copy?.number ?? 1
    const ours = id === this.#options.device.id ? (this.#copyNumber?.own.number ?? 1) : 1
    return idOfCopy(id, number === ours ? 1 : number === 1 ? ours : number)
  }

  #followCopies(): void {
    const namesakes = [...this.#remotes.values()].flatMap(({ connection, copy }): Namesake[] => {
      if (!copy || !connection.best) return []
      const isTab =
        copy.storage === this.#options.opening?.storage ||
        connection.channels.some(({ route }) => route.path === 'relay' && route.server === this.#tabsName)
      return [{ ...copy, isTab }]
    })
    this.#copyNumber?.follow(this.reachesServer ? namesakes : null)
  }

  #meet(endpoint: string, sent: Greeting, { Connection, Dialler }: LinkCode): Remote {
    const { clock, dial } = this.#options.platform
    const greeting = { ...sent, id: this.#idOf(sent) }
    const copy = sent.id === this.#options.device.id ? sent.copy : undefined
    const dialler =
      dial && greeting.dials && greeting.id !== this.#options.device.id
        ? new Dialler(dial, clock, (link) => this.adopt(link, { path: 'direct' }))
        : null
    const calls = bytesToHex(this.#credentials.endpoint) < endpoint
    const connection: Connection = new Connection(greeting, clock, {
      message: (channel, lane, bytes) => this.#options.onMessage(connection, channel, lane, bytes),
      changed: () => {
        const { best, healthy, timing } = connection
        const before = remote.state
        if (this.#closed) return
        // A new direct link would replace one that is only slow, and lose its transfer.
        const dials = calls && healthy && !connection.transfersDirectly
        if (dials && best?.route.path === 'relay') dialler?.call(best, best.route.server)
        if (healthy && best?.route.path === 'direct') dialler?.pathWorks()
        remote.state = { best, healthy, timing }
        if (before.healthy && !healthy) this.#checkServers()
        if (best !== before.best || healthy !== before.healthy) this.#changed()
        else if (timing?.rttMs !== before.timing?.rttMs || timing?.offsetMs !== before.timing?.offsetMs) {
          this.#options.onTiming?.()
        }
      },
      room: (server, name) => dialler?.answer(server, name),
      ended: () => {
        dialler?.reset()
        this.#remotes.delete(endpoint)
        this.#changed()
      },
    })
    connection.urgent = this.#urgent
    const remote: Remote = { connection, dialler, copy, state: { best: null, healthy: true, timing: null } }
    this.#remotes.set(endpoint, remote)
    return remote
  }

  #warnOnce(mismatch: Mismatch): void {
    if (!this.#warned.has(mismatch)) console.warn(MISMATCH_WARNINGS[mismatch])
    this.#warned.add(mismatch)
  }

  #checkServers(): void {
    for (const relay of this.#relays) relay.client.check()
  }

  #changed(): void {
    if (this.#closed) return
    const direct = this.connections.some((connection) => connection.path === 'direct' && connection.healthy)
    for (const relay of this.#relays) relay.client.setUrgent(this.#urgent && !direct)
    this.#followCopies()
    this.#options.onChange()
  }
}
