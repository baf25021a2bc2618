import type { Connection } from '../../net/connection.ts'
import type { Channel } from '../../net/link/channel.ts'
import type { StoreSync } from '../store-sync.ts'
import { SyncWire, type SyncMessage } from '../wire.ts'

export interface Packet {
  readonly lane: number
  readonly bytes: Uint8Array
}

/** As much of a `Connection` as the sync engine reads. */
interface FakeConnection {
  readonly greeting: { readonly id: string }
  channels: Channel[]
  best: Channel | null
}

/** A sync engine whose connections are made, switched and cut by hand. */
export class FakeEndpoint {
  readonly id: string
  readonly sync: StoreSync
  readonly connections = new Map<FakeEndpoint, FakeConnection>()

  constructor(id: string, sync: StoreSync) {
    this.id = id
    this.sync = sync
  }

  follow(): void {
    for (const [peer, { channels }] of this.connections)
      if (channels.length === 0) this.connections.delete(peer)
    this.sync.follow([...this.connections.values()] as Connection[])
  }
}

/** One end of a channel. As on a real one, messages keep their order, and each end closes by itself. */
export class ChannelEnd {
  readonly owner: FakeEndpoint
  readonly inbox: Packet[] = []
  far: ChannelEnd = this
  open = true
  /** How many packets may be on their way before this end is backed up. */
  window = Infinity
  readonly #connection: FakeConnection
  readonly #channel = {
    send: (lane: number, bytes: Uint8Array): void => {
      if (this.open) this.far.inbox.push({ lane, bytes })
    },
    isBackedUp: (_lane: number): boolean => this.far.inbox.length >= this.window,
    whenClear: (_lane: number, action: () => void): void => void this.#waiting.push(action),
  } as Channel
  readonly #waiting: (() => void)[] = []

  static between(a: FakeEndpoint, b: FakeEndpoint): [ChannelEnd, ChannelEnd] {
    const [near, far] = [new ChannelEnd(a, b), new ChannelEnd(b, a)]
    near.far = far
    far.far = near
    near.prefer()
    far.prefer()
    return [near, far]
  }

  /** Delivers until both ends have nothing more to say. */
  static talk(ends: readonly ChannelEnd[]): void {
    while (ends.some(({ inbox }) => inbox.length > 0)) {
      for (const end of ends) for (const packet of end.inbox.splice(0)) end.receive(packet)
    }
  }

  private constructor(owner: FakeEndpoint, peer: FakeEndpoint) {
    this.owner = owner
    this.#connection = owner.connections.get(peer) ?? { greeting: { id: peer.id }, channels: [], best: null }
    this.#connection.channels.push(this.#channel)
    owner.connections.set(peer, this.#connection)
  }

  prefer(): void {
    this.#connection.best = this.#channel
    this.owner.follow()
  }

  /** The owner takes the peer to be out of reach, although messages may still come. */
  doubt(): void {
    this.#connection.best = null
    this.owner.follow()
  }

  /** Throws where a real channel would close itself. Returns nothing for the packet that names a lane. */
  receive({ lane, bytes }: Packet): SyncMessage | undefined {
    const message = SyncWire.of(this.#channel).receive(lane, bytes)?.message
    if (message) this.hand(message)
    const { far } = this
    if (far.open && this.inbox.length < far.window) for (const action of far.#waiting.splice(0)) action()
    return message
  }

  /** Gives the engine a message that is already decoded. */
  hand(message: SyncMessage): void {
    this.owner.sync.peerAt(this.#connection as Connection)?.receive(this.#channel, message)
  }

  close(): void {
    const connection = this.#connection
    this.open = false
    connection.channels = connection.channels.filter((channel) => channel !== this.#channel)
    if (connection.best === this.#channel) connection.best = connection.channels[0] ?? null
    this.owner.follow()
  }
}
