import { Alarm, type Clock } from '../net/clock.ts'
import type { Connection } from '../net/connection.ts'
import type { Replication } from '../store/types.ts'
import { PeerSync } from './peer-sync.ts'

/** Long enough for the writer's own copy of an update to arrive first, when it has a path. */
const PASS_ON_MS = 300

/** Keeps one store in step with every connected endpoint. */
export class StoreSync {
  readonly #store: string
  readonly #replica: Replication
  readonly #peers = new Map<Connection, PeerSync>()
  /** Those that may lack something that we merged from another. */
  readonly #untold = new Set<PeerSync>()
  readonly #passOn: Alarm
  readonly #stopListening: () => void

  constructor(store: string, replica: Replication, clock: Clock) {
    this.#store = store
    this.#replica = replica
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

  follow(connections: readonly Connection[]): void {
    for (const connection of connections) {
      if (!this.#peers.has(connection)) {
        this.#peers.set(connection, new PeerSync(this.#store, this.#replica, connection))
      }
    }
    for (const [connection, peer] of this.#peers) {
      peer.follow()
      if (!connections.includes(connection)) this.#peers.delete(connection)
    }
  }

  /** The ids of the devices within reach, once we are level with each. */
  async synced(): Promise<string[]> {
    const ids = await Promise.all(
      [...this.#peers].map(async ([{ greeting }, peer]) => ((await peer.level()) ? [greeting.id] : [])),
    )
    return [...new Set(ids.flat())]
  }

  /** Call once the connections have closed. */
  close(): void {
    this.#stopListening()
    this.#passOn.clear()
    this.follow([])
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
