import type { Clock } from '../base/clock.ts'
import { deriveName } from '../base/keys.ts'
import { Listeners } from '../base/listeners.ts'
import { connectionTo, type Connection } from '../net/connection.ts'
import { openingOf } from '../net/copies.ts'
import { shortName, type Mismatch } from '../net/greeting.ts'
import type { Channel } from '../net/link/channel.ts'
import type { Link } from '../net/link/link.ts'
import { Mesh } from '../net/mesh.ts'
import type { Platform } from '../net/platform.ts'
import type { Replica } from '../store/replica.ts'
import type { StoreStorage } from '../store/storage/storage.ts'
import type { Value } from '../store/types.ts'
import { StoreSync, type Flow } from '../sync/store-sync.ts'
import { MEMBER_BUDGET_BYTES, type Budget } from '../sync/transfers.ts'
import { ABSENT, SyncWire } from '../sync/wire.ts'
import { GroupError } from './errors.ts'
import {
  INTERNAL,
  type Contact,
  type InternalGroup,
  type InternalGroupOptions,
  type SharedStore,
} from './internal.ts'
import { checkStoreName } from './options.ts'
import { deferred } from './promises.ts'
import { publicStore } from './public-store.ts'
import { Replicas } from './replicas.ts'
import type { Peer, Store } from './types.ts'

const MAX_STORES = 256
const HAND_OVER_MS = 15_000
/** For each store that a stranger shares, and for all unfinished transfers. The longest match takes far less. */
const STRANGER_BYTES = 4 * 1024 * 1024

interface Settings extends InternalGroupOptions {
  readonly deviceId: string
  readonly platform: Platform
  readonly storage: StoreStorage
}

/** This device's part in a group: its stores, its connections, and the sync between the two. */
export class DeviceGroup implements InternalGroup {
  readonly [INTERNAL] = this
  readonly deviceId: string
  readonly deviceName: string
  readonly clock: Clock
  readonly #storagePrefix: string
  readonly #mesh: Mesh
  readonly #replicas: Replicas
  readonly #budget: Budget
  readonly #opening = new Map<string, Promise<SharedStore>>()
  readonly #listeners = new Listeners()
  readonly subscribe = this.#listeners.add
  #stores: readonly SharedStore[] = []
  #peers: readonly Peer[] = Object.freeze([])
  #closing: Promise<void> | null = null

  constructor(secret: Uint8Array, settings: Settings) {
    this.deviceId = settings.deviceId
    this.clock = settings.platform.clock
    this.deviceName = shortName(settings.deviceName ?? '')
    const { deviceId, storage, now = Date.now } = settings
    const maxBytes = settings.relayOnly ? STRANGER_BYTES : undefined
    this.#budget = { bytes: maxBytes ?? MEMBER_BUDGET_BYTES, used: 0 }
    this.#replicas = new Replicas({ deviceId, storage, now, clock: this.clock, maxBytes }, () =>
      this.#listeners.emit(),
    )
    this.#storagePrefix = deriveName(secret, 'storage')
    this.#mesh = new Mesh({
      secret,
      device: { id: deviceId, name: this.deviceName },
      opening: openingOf(storage),
      servers: settings.servers ?? [],
      platform: settings.relayOnly ? { ...settings.platform, dial: null } : settings.platform,
      stranger: settings.relayOnly,
      onMessage: (connection, channel, lane, bytes) => this.#receive(connection, channel, lane, bytes),
      onChange: () => this.#follow(),
      onTiming: () => this.#listPeers(),
    })
  }

  async openStore<Schema = Record<string, Value>>(name: string): Promise<Store<Schema>> {
    return (await this.openShared(name)).store as Store<unknown> as Store<Schema>
  }

  async openShared(name: string, flow: Flow = 'auto'): Promise<SharedStore> {
    checkStoreName(name)
    this.#replicas.checkOpen()
    let opening = this.#opening.get(name)
    if (!opening) {
      if (this.#opening.size >= MAX_STORES) {
        throw new GroupError('TOO_MANY_STORES', `A group has at most ${MAX_STORES} stores open`)
      }
      opening = this.#open(name, flow)
      this.#opening.set(name, opening)
      opening.catch(() => this.#opening.delete(name))
    }
    return opening
  }

  sharedStores(): readonly SharedStore[] {
    return this.#stores
  }

  async eraseShared(name: string): Promise<void> {
    const shared = await this.#opening.get(name)?.catch(() => undefined)
    shared?.sync.close()
    this.#opening.delete(name)
    this.#stores = this.#stores.filter((other) => other !== shared)
    this.#listeners.emit()
    await this.#replicas.erase(`${this.#storagePrefix}/${name}`)
  }

  openPrivateStore(name: string): Promise<Replica> {
    return this.#replicas.open(`${this.#storagePrefix}#${name}`)
  }

  erasePrivate(name: string): Promise<void> {
    return this.#replicas.erase(`${this.#storagePrefix}#${name}`)
  }

  saving(): boolean {
    return this.#replicas.saving
  }

  peers(): readonly Peer[] {
    return this.#peers
  }

  contact(deviceId: string, store: string): Contact | null {
    const connection = connectionTo(deviceId, this.#mesh.connections)
    if (!connection || this.#mesh.yieldsId) return null
    const caughtUp = this.#syncOf(store)?.with(connection)?.caughtUp ?? false
    return { caughtUp, offsetMs: connection.timing?.offsetMs ?? null }
  }

  adopt(link: Link): void {
    this.#mesh.adopt(link, { path: 'direct' })
  }

  reachesServer(): boolean {
    return this.#mesh.reachesServer
  }

  mismatch(): Mismatch | null {
    return this.#mesh.mismatch
  }

  setUrgent(urgent: boolean): void {
    this.#mesh.setUrgent(urgent)
  }

  get closed(): boolean {
    return this.#closing !== null
  }

  close(): Promise<void> {
    this.#closing ??= this.#close()
    return this.#closing
  }

  async #open(name: string, flow: Flow): Promise<SharedStore> {
    const replica = await this.#replicas.open(`${this.#storagePrefix}/${name}`)
    this.#replicas.checkOpen()
    const sync = new StoreSync(name, replica, this.clock, {
      flow,
      deviceId: this.deviceId,
      budget: this.#budget,
    })
    const store = publicStore(replica, sync, async () => {
      this.#replicas.checkOpen()
      await this.#mesh.discovered
      return sync.synced()
    })
    const shared = { name, replica, store, sync }
    this.#stores = [...this.#stores, shared]
    this.#follow()
    return shared
  }

  #syncOf(store: string): StoreSync | undefined {
    return this.#stores.find(({ name }) => name === store)?.sync
  }

  #receive(connection: Connection, channel: Channel, lane: number, bytes: Uint8Array): void {
    const wire = SyncWire.of(channel)
    const received = wire.receive(lane, bytes)
    if (!received) return
    const { store, message } = received
    const sync = this.#syncOf(store)
    const peer = sync?.with(connection)
    if (peer) {
      const { caughtUp } = peer
      peer.receive(channel, message)
      if (peer.caughtUp !== caughtUp) this.#listeners.emit()
    } else if (message.kind !== 'absent' && (sync || !this.#opening.has(store))) {
      wire.send(store, ABSENT)
    }
  }

  #follow(): void {
    const { connections } = this.#mesh
    for (const { sync } of this.#stores) sync.follow(connections)
    this.#listPeers()
  }

  #listPeers(): void {
    this.#peers = listPeers(this.#peers, this.#mesh.connections, this.deviceId)
    this.#listeners.emit()
  }

  async #close(): Promise<void> {
    for (const { sync } of this.#stores) sync.stopTaking()
    const saving = this.#replicas.close()
    if (this.#stores.some(({ sync }) => sync.hasOffered)) await this.#handOver()
    this.#mesh.close()
    this.#follow()
    for (const { sync } of this.#stores) sync.close()
    await saving
  }

  async #handOver(): Promise<void> {
    // So that a peer that has gone is noticed within a second or so.
    this.#mesh.setUrgent(true)
    const deadline = deferred<void>()
    const cancel = this.clock.after(HAND_OVER_MS, () => deadline.resolve())
    const handing = this.#mesh.discovered.then(() =>
      Promise.all(this.#stores.filter(({ sync }) => sync.hasOffered).map(({ sync }) => sync.handOver())),
    )
    await Promise.race([handing, deadline.promise])
    cancel()
  }
}

/** Returns `known` itself if nothing about the peers has changed. */
function listPeers(
  known: readonly Peer[],
  connections: readonly Connection[],
  ownId: string,
): readonly Peer[] {
  const names = new Map(
    [...known, ...connections.map(({ greeting }) => greeting)].map(({ id, name }) => [id, name]),
  )
  names.delete(ownId)
  const peers = [...names].map(([id, name]): Peer => {
    const connection = connectionTo(id, connections)
    return Object.freeze({
      id,
      name,
      path: connection?.path ?? 'none',
      rttMs: connection?.timing?.rttMs ?? null,
    })
  })
  const unchanged = peers.every(({ name, path, rttMs }, index) => {
    const before = known[index]
    return before?.name === name && before.path === path && before.rttMs === rttMs
  })
  return unchanged ? known : Object.freeze(peers)
}
