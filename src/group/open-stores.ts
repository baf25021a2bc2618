import type { Connection } from '../net/connection.ts'
import type { Channel } from '../net/link/channel.ts'
import type { OnDemand } from '../net/on-demand.ts'
import { MEMBERS_STORE } from '../sync/reserved.ts'
import { GroupError } from './errors.ts'
import type { SharedStore } from './internal.ts'
import type { PeerCode } from './peer-code.ts'
import { closedError } from './replicas.ts'
import type { OpenStore } from './shared-store.ts'

const MAX_STORES = 256

/** The stores that a group shares, by name. It gives each the connections, and the messages that are meant for it. */
export class OpenStores {
  /** Without the members' store. */
  shown: readonly SharedStore[] = []
  readonly #code: OnDemand<PeerCode>
  readonly #onCaughtUp: () => void
  readonly #opening = new Map<string, Promise<OpenStore>>()
  readonly #stores = new Map<string, OpenStore>()

  /** `onCaughtUp` is called when a peer has caught up with a store, or fallen behind. */
  constructor(code: OnDemand<PeerCode>, onCaughtUp: () => void) {
    this.#code = code
    this.#onCaughtUp = onCaughtUp
  }

  get(name: string): OpenStore | undefined {
    return this.#stores.get(name)
  }

  all(): Iterable<OpenStore> {
    return this.#stores.values()
  }

  /** Calls `open` unless that store is open or opening already. */
  openOnce(name: string, open: () => Promise<OpenStore>): Promise<OpenStore> {
    let opening = this.#opening.get(name)
    if (!opening) {
      if (this.#opening.size >= MAX_STORES) {
        throw new GroupError('TOO_MANY_STORES', `A group has at most ${MAX_STORES} stores open`)
      }
      opening = open()
      this.#opening.set(name, opening)
      opening.catch(() => this.#opening.delete(name))
    }
    return opening
  }

  add(store: OpenStore): void {
    this.#stores.set(store.name, store)
    if (store.name !== MEMBERS_STORE) this.shown = [...this.shown, store]
  }

  /** Closes the store and forgets it. `then` runs in the same step, before the name can be opened again. */
  async drop(name: string, then: () => Promise<void>): Promise<void> {
    const store = await this.#opening.get(name)?.catch(() => undefined)
    store?.close(closedError())
    this.#opening.delete(name)
    this.#stores.delete(name)
    this.shown = this.shown.filter((other) => other !== store)
    await then()
  }

  follow(connections: readonly Connection[]): void {
    for (const { sync, delivery } of this.#stores.values()) {
      sync.follow(connections)
      delivery.askSoon()
    }
  }

  receive(connection: Connection, channel: Channel, lane: number, bytes: Uint8Array): void {
    const { SyncWire, ABSENT } = this.#code.loaded
    const wire = SyncWire.of(channel)
    const received = wire.receive(lane, bytes)
    if (!received) return
    const { store: name, message } = received
    const store = this.#stores.get(name)
    const peer = store?.sync.peerAt(connection)
    if (store && peer) {
      const { caughtUp, mayHaveStore } = peer
      peer.receive(channel, message)
      if (peer.mayHaveStore !== mayHaveStore) store.delivery.askSoon()
      if (peer.caughtUp !== caughtUp) this.#onCaughtUp()
    } else if (message.kind !== 'absent' && (store || !this.#opening.has(name))) {
      wire.send(name, ABSENT)
    }
  }
}
