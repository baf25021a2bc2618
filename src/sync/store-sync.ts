import { Alarm, type Clock } from '../base/clock.ts'
import { connectionTo, type Connection } from '../net/connection.ts'
import type { Replication } from '../store/types.ts'
import { PeerSync, type Directions, type Exchanged } from './peer-sync.ts'

/** Long enough for the writer's own copy of an update to arrive first, when it has a path. */
const PASS_ON_MS = 300

/**
 * `auto` offers our data to other devices as it changes. `manual` withholds it, but takes what they offer and
 * answers when they ask for it. `off` moves nothing. The tabs of one device always stay in step.
 */
export type Flow = 'auto' | 'manual' | 'off'

export interface SyncOptions {
  readonly flow?: Flow
  readonly deviceId?: string
}

/** Keeps one store in step with every connected endpoint. */
export class StoreSync {
  readonly #store: string
  readonly #replica: Replication
  readonly #deviceId: string | undefined
  readonly #peers = new Map<Connection, PeerSync>()
  /** Those that may lack something that we merged from another. */
  readonly #untold = new Set<PeerSync>()
  readonly #passOn: Alarm
  readonly #stopListening: () => void
  #connections: readonly Connection[] = []
  #flow: Flow

  constructor(
    store: string,
    replica: Replication,
    clock: Clock,
    { flow = 'auto', deviceId }: SyncOptions = {},
  ) {
    this.#store = store
    this.#replica = replica
    this.#deviceId = deviceId
    this.#flow = flow
    this.#passOn = new Alarm(clock)
    this.#stopListening = replica.onUpdate((applied) => {
      for (const peer of this.#peers.values()) {
        if (applied.origin === null) peer.push(applied)
        else if (applied.origin !== peer) this.#tellSoon(peer)
      }
    })
  }

  with(connection: Connection): PeerSync | undefined {
    return this.#peers.get(connection)
  }

  setFlow(flow: Flow): void {
    this.#flow = flow
    this.follow(this.#connections)
  }

  follow(connections: readonly Connection[]): void {
    this.#connections = connections
    for (const [connection, peer] of this.#peers) {
      if (connections.includes(connection) && this.#flowTo(connection) !== 'off') continue
      this.#peers.delete(connection)
      this.#untold.delete(peer)
      peer.close()
    }
    for (const connection of connections) {
      const flow = this.#flowTo(connection)
      if (flow === 'off') continue
      const peer = this.#peers.get(connection) ?? new PeerSync(this.#store, this.#replica, connection)
      this.#peers.set(connection, peer)
      peer.follow(flow === 'auto')
    }
  }

  /** Moves data once, whether or not either side offers it. */
  exchange(deviceId: string, directions: Directions): Promise<Exchanged> {
    const connection = connectionTo(deviceId, this.#connections)
    if (!connection) return Promise.resolve('unreachable')
    return this.#peers.get(connection)?.exchange(directions) ?? Promise.resolve('absent')
  }

  /** The ids of the other devices within reach, once we are level with each. */
  async synced(): Promise<string[]> {
    const ids = await Promise.all(
      [...this.#peers].map(async ([{ greeting }, peer]) =>
        (await peer.exchange({ push: true, pull: true })) === 'done' ? [greeting.id] : [],
      ),
    )
    return [...new Set(ids.flat())].filter((id) => id !== this.#deviceId)
  }

  close(): void {
    this.#stopListening()
    this.#passOn.clear()
    this.follow([])
  }

  #flowTo({ greeting }: Connection): Flow {
    return greeting.id === this.#deviceId ? 'auto' : this.#flow
  }

  #tellSoon(peer: PeerSync): void {
    this.#untold.add(peer)
    if (this.#passOn.pending) return
    this.#passOn.set(PASS_ON_MS, () => {
      for (const untold of this.#untold) untold.tellState()
      this.#untold.clear()
    })
  }
}
