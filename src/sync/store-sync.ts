import { Alarm, type Clock } from '../base/clock.ts'
import { Listeners } from '../base/listeners.ts'
import { connectionTo } from '../net/connection-to.ts'
import type { Connection } from '../net/connection.ts'
import type { Replication } from '../store/types.ts'
import type { Directions, Exchanged, PeerSync, SyncContext, syncWith } from './peer-sync.ts'
import { MEMBER_BUDGET_BYTES, PART_BYTES, Transfers, type Budget } from './transfers.ts'

/** Long enough for the writer's own copy of an update to arrive first, when it has a path. */
const PASS_ON_MS = 300
/** How often a pull that waits for another one looks whether that has stalled. */
const WAITING_PULL_MS = 1000

/**
 * `auto` offers our data to other devices as it changes. `manual` withholds it, but takes what they offer and
 * answers when they ask for it. `off` moves nothing. The tabs of one device always stay in step.
 */
export type Flow = 'auto' | 'manual' | 'off'

export interface SyncOptions {
  /** Passed in, so that a page need not load it before there is a peer. */
  readonly syncWith: typeof syncWith
  readonly flow?: Flow
  readonly deviceId?: string
  /** For unfinished transfers. The stores of a group share one. */
  readonly budget?: Budget
  /** Must be the same on every device. */
  readonly partBytes?: number
}

/** Keeps one store in step with every connected endpoint. */
export class StoreSync {
  readonly transfers: Transfers
  readonly flowChanges = new Listeners()
  readonly #context: SyncContext
  readonly #syncWith: typeof syncWith
  readonly #deviceId: string | undefined
  readonly #peers = new Map<Connection, PeerSync>()
  /** Those that may lack something that we merged from another. */
  readonly #untold = new Set<PeerSync>()
  readonly #passOn: Alarm
  /** Pending while a pull waits for another one. */
  readonly #waitingPulls: Alarm
  readonly #subscriptions: readonly (() => void)[]
  #connections: readonly Connection[] = []
  #flow: Flow
  #hasWritten = false
  #taking = true

  constructor(store: string, replica: Replication, clock: Clock, options: SyncOptions) {
    const {
      flow = 'auto',
      budget = { bytes: MEMBER_BUDGET_BYTES, used: 0 },
      partBytes = PART_BYTES,
    } = options
    this.#syncWith = options.syncWith
    this.#deviceId = options.deviceId
    this.#flow = flow
    this.#passOn = new Alarm(clock)
    this.#waitingPulls = new Alarm(clock)
    this.transfers = new Transfers(clock, budget, partBytes)
    this.#context = {
      store,
      deviceId: options.deviceId,
      replica,
      clock,
      transfers: this.transfers,
      isTaking: () => this.#taking,
      mayPull: (peer) => this.#mayPull(peer),
      onPullEnd: () => this.#waitingPulls.pending && this.#retryPulls(),
    }
    this.#subscriptions = [
      replica.onUpdate((applied) => {
        this.#hasWritten ||= applied.origin === null
        for (const peer of this.#peers.values()) {
          if (applied.origin === null) peer.push(applied)
          else if (applied.origin !== peer) this.#tellSoon(peer)
        }
      }),
      replica.onGeneration((origin) => {
        this.transfers.clear()
        for (const peer of this.#peers.values()) {
          peer.startOver()
          if (origin === null) peer.tellState()
          else this.#tellSoon(peer)
        }
        this.#retryPulls()
      }),
    ]
  }

  peerAt(connection: Connection): PeerSync | undefined {
    return this.#peers.get(connection)
  }

  get flow(): Flow {
    return this.#flow
  }

  /** The other devices' endpoints that may be asked to keep our writes. */
  get keepers(): PeerSync[] {
    return this.#flow === 'auto'
      ? [...this.#peers.values()].filter((peer) => peer.remote && peer.mayHaveStore)
      : []
  }

  setFlow(flow: Flow): void {
    this.#flow = flow
    this.follow(this.#connections)
    this.flowChanges.emit()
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
      const peer = this.#peers.get(connection) ?? this.#syncWith(this.#context, connection)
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

  /** Whether this open has written anything that it offers to others. */
  get hasOffered(): boolean {
    return this.#hasWritten && this.#flow === 'auto'
  }

  /** The replica is closing. What it holds can still be pulled. */
  stopTaking(): void {
    this.#taking = false
  }

  /** Resolves when every endpoint within reach holds all that we do. */
  async handOver(): Promise<void> {
    const lacking = [...this.#peers.values()].filter((peer) => peer.mayLackOurs)
    await Promise.all(lacking.map((peer) => peer.exchange({ push: true, pull: false })))
  }

  close(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe()
    this.follow([])
    this.#passOn.clear()
    this.#waitingPulls.clear()
    this.transfers.clear()
  }

  #mayPull(peer: PeerSync): boolean {
    const mustWait = [...this.#peers.values()].some((other) => other !== peer && other.isSendingSameAs(peer))
    if (mustWait && !this.#waitingPulls.pending)
      this.#waitingPulls.set(WAITING_PULL_MS, () => this.#retryPulls())
    return !mustWait
  }

  #retryPulls(): void {
    this.#waitingPulls.clear()
    for (const peer of this.#peers.values()) peer.pullIfBehind()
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
