import type { Cancel, Clock } from '../base/clock.ts'
import { deriveName } from '../base/keys.ts'
import { connectionTo, type Connection } from '../net/connection.ts'
import type { Mismatch } from '../net/greeting.ts'
import type { Channel } from '../net/link/channel.ts'
import type { Link } from '../net/link/link.ts'
import { Mesh } from '../net/mesh.ts'
import { realPlatform, type Platform } from '../net/platform.ts'
import type { Replica } from '../store/replica.ts'
import { indexedDbStorage } from '../store/storage/indexeddb.ts'
import { memoryStorage } from '../store/storage/memory.ts'
import type { StoreStorage } from '../store/storage/storage.ts'
import type { Value } from '../store/types.ts'
import { EMPTY_VECTOR } from '../sync/state-vector.ts'
import { StoreSync, type Flow } from '../sync/store-sync.ts'
import { SyncWire } from '../sync/wire.ts'
import { GroupError } from './errors.ts'
import { registerInternals } from './internal.ts'
import { checkStoreName, shortName } from './options.ts'
import { listPeers } from './presence.ts'
import { Replicas } from './replicas.ts'
import { readSecret } from './secret.ts'
import { sharedStore } from './shared-store.ts'
import type { Group, GroupOptions, Peer, Store } from './types.ts'

const MAX_STORES = 256

export interface DeviceGroupOptions extends GroupOptions {
  /** The default is the one that the storage keeps. */
  readonly deviceId?: string
  /** A direct link shows each device the other's network address, which a stranger should not learn. */
  readonly relayOnly?: boolean | undefined
  readonly platform?: Platform
}

/** How a store stands with a device that is within reach. */
export interface Contact {
  /** Whether the store has been level with it since it came within reach. */
  readonly caughtUp: boolean
  /** Added to our clock, it gives that device's. Null until a heartbeat has come back on the present channel. */
  readonly offsetMs: number | null
}

export interface SharedStore {
  readonly name: string
  readonly replica: Replica
  readonly store: Store
  readonly sync: StoreSync
}

interface Settings extends DeviceGroupOptions {
  readonly deviceId: string
  readonly platform: Platform
  readonly storage: StoreStorage
}

/** A group with the extras that the match engine and the app need, and the library does not offer. */
export class DeviceGroup implements Group {
  readonly deviceId: string
  readonly deviceName: string
  readonly clock: Clock
  readonly #storagePrefix: string
  readonly #mesh: Mesh
  readonly #replicas: Replicas
  readonly #opening = new Map<string, Promise<SharedStore>>()
  readonly #listeners = new Set<() => void>()
  #stores: readonly SharedStore[] = []
  #peers: readonly Peer[] = Object.freeze([])
  #closing: Promise<void> | null = null

  constructor(secret: Uint8Array, settings: Settings) {
    this.deviceId = settings.deviceId
    this.clock = settings.platform.clock
    this.deviceName = shortName(settings.deviceName ?? '')
    const { deviceId, storage, now = Date.now } = settings
    this.#replicas = new Replicas({ deviceId, storage, now }, () => this.#notify())
    this.#storagePrefix = deriveName(secret, 'storage')
    this.#mesh = new Mesh({
      secret,
      device: { id: deviceId, name: this.deviceName },
      servers: settings.servers ?? [],
      platform: settings.relayOnly ? { ...settings.platform, dial: null } : settings.platform,
      onMessage: (connection, channel, lane, bytes) => this.#receive(connection, channel, lane, bytes),
      onChange: () => this.#follow(),
    })
    registerInternals(this, this)
  }

  async openStore<Schema = Record<string, Value>>(name: string): Promise<Store<Schema>> {
    return (await this.openShared(name)).store as Store<unknown> as Store<Schema>
  }

  /** `flow` applies only if the store is not open yet. */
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

  /** Those that are open. The array is the same until that changes. */
  sharedStores(): readonly SharedStore[] {
    return this.#stores
  }

  /** Closes the store and erases this device's copy. Its peers keep theirs. */
  async eraseShared(name: string): Promise<void> {
    const shared = await this.#opening.get(name)?.catch(() => undefined)
    shared?.sync.close()
    this.#opening.delete(name)
    this.#stores = this.#stores.filter((other) => other !== shared)
    this.#notify()
    await this.#replicas.erase(`${this.#storagePrefix}/${name}`)
  }

  /** A store that never leaves this device. */
  openPrivateStore(name: string): Promise<Replica> {
    return this.#replicas.open(`${this.#storagePrefix}#${name}`)
  }

  erasePrivate(name: string): Promise<void> {
    return this.#replicas.erase(`${this.#storagePrefix}#${name}`)
  }

  /** False while storage is failing for any store. */
  saving(): boolean {
    return this.#replicas.saving
  }

  /** Called when `saving()` may have changed. */
  onSaving(listener: () => void): Cancel {
    return this.onPeers(listener)
  }

  peers(): readonly Peer[] {
    return this.#peers
  }

  /** Called when `peers()`, `sharedStores()` or a `contact()` may have changed. */
  onPeers(listener: () => void): Cancel {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Null while the device is out of reach. */
  contact(deviceId: string, store: string): Contact | null {
    const connection = connectionTo(deviceId, this.#mesh.connections)
    if (!connection) return null
    const caughtUp = this.#syncOf(store)?.with(connection)?.caughtUp ?? false
    return { caughtUp, offsetMs: connection.timing?.offsetMs ?? null }
  }

  /** Takes over a direct link that was made without a server. */
  adopt(link: Link): void {
    this.#mesh.adopt(link, { path: 'direct' })
  }

  /** Whether any server is within reach. */
  reachesServer(): boolean {
    return this.#mesh.reachesServer
  }

  /** Which device must update, if a member's version cannot work with ours. */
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
    const sync = new StoreSync(name, replica, this.clock, { flow, deviceId: this.deviceId })
    const store = sharedStore(replica, async () => {
      this.#replicas.checkOpen()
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
      if (peer.caughtUp !== caughtUp) this.#notify()
    } else if (message.kind !== 'absent' && (sync || !this.#opening.has(store))) {
      wire.send(store, { kind: 'absent', vector: EMPTY_VECTOR })
    }
  }

  #follow(): void {
    const { connections } = this.#mesh
    for (const { sync } of this.#stores) sync.follow(connections)
    this.#peers = listPeers(this.#peers, connections, this.deviceId)
    this.#notify()
  }

  #notify(): void {
    for (const listener of this.#listeners) listener()
  }

  async #close(): Promise<void> {
    this.#mesh.close()
    this.#follow()
    for (const { sync } of this.#stores) sync.close()
    await this.#replicas.close()
  }
}

export async function openDeviceGroup(options: DeviceGroupOptions): Promise<DeviceGroup> {
  const secret = readSecret(options.secret)
  const storage = options.storage ?? (typeof indexedDB === 'undefined' ? memoryStorage() : indexedDbStorage())
  const deviceId = options.deviceId ?? (await storage.deviceId())
  const platform = options.platform ?? (await realPlatform(options.iceServers ?? []))
  return new DeviceGroup(secret, { ...options, storage, deviceId, platform })
}
