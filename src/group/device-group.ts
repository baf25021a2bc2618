import type { Channel } from '../net/channel.ts'
import type { Cancel, Clock } from '../net/clock.ts'
import type { Connection } from '../net/connection.ts'
import { deriveName } from '../net/keys.ts'
import { Mesh } from '../net/mesh.ts'
import { realPlatform, type Platform } from '../net/platform.ts'
import { indexedDbStorage } from '../store/indexeddb-storage.ts'
import { memoryStorage } from '../store/memory-storage.ts'
import { Replica } from '../store/replica.ts'
import type { StoreStorage } from '../store/storage.ts'
import type { KeyValues, Value } from '../store/types.ts'
import { GroupError } from './errors.ts'
import { checkStoreName, shortName } from './options.ts'
import { connectionTo, listPeers } from './presence.ts'
import { readSecret } from './secret.ts'
import { sharedStore } from './shared-store.ts'
import { EMPTY_VECTOR } from './state-vector.ts'
import { StoreSync } from './store-sync.ts'
import { SyncWire } from './sync-wire.ts'
import type { Group, GroupOptions, Peer, Store } from './types.ts'

const MAX_STORES = 256

export interface DeviceGroupOptions extends GroupOptions {
  /** The default is the one that the storage keeps. */
  readonly deviceId?: string
  readonly platform?: Platform
}

/** How a store stands with a device that is within reach. */
export interface Contact {
  /** Whether the store has been level with it since it came within reach. */
  readonly caughtUp: boolean
  /** Added to our clock, it gives that device's. Null until a heartbeat has come back on the present channel. */
  readonly offsetMs: number | null
}

interface Settings extends GroupOptions {
  readonly deviceId: string
  readonly platform: Platform
  readonly storage: StoreStorage
}

/** A group with the extras that the match engine and the app need, and the library does not offer. */
export class DeviceGroup implements Group {
  readonly deviceId: string
  readonly clock: Clock
  readonly #settings: Settings
  readonly #storagePrefix: string
  readonly #mesh: Mesh
  readonly #stores = new Map<string, Promise<Store<unknown>>>()
  readonly #replicas: Promise<Pick<Replica, 'close'>>[] = []
  readonly #syncs = new Map<string, StoreSync>()
  readonly #listeners = new Set<() => void>()
  #peers: readonly Peer[] = Object.freeze([])
  #closing: Promise<void> | null = null

  constructor(secret: Uint8Array, settings: Settings) {
    this.deviceId = settings.deviceId
    this.clock = settings.platform.clock
    this.#settings = settings
    this.#storagePrefix = deriveName(secret, 'storage')
    this.#mesh = new Mesh({
      secret,
      device: { id: settings.deviceId, name: shortName(settings.deviceName ?? '') },
      servers: settings.servers ?? [],
      platform: settings.platform,
      onMessage: (connection, channel, lane, bytes) => this.#receive(connection, channel, lane, bytes),
      onChange: () => this.#follow(),
    })
  }

  async openStore<Schema = Record<string, Value>>(name: string): Promise<Store<Schema>> {
    checkStoreName(name)
    this.#checkOpen()
    let opening = this.#stores.get(name)
    if (!opening) {
      if (this.#stores.size >= MAX_STORES) {
        throw new GroupError('TOO_MANY_STORES', `A group has at most ${MAX_STORES} stores open`)
      }
      opening = this.#open(name)
      this.#stores.set(name, opening)
      opening.catch(() => this.#stores.delete(name))
    }
    return (await opening) as Store<Schema>
  }

  /** A store that never leaves this device. Open each name once. */
  openPrivateStore(name: string): Promise<KeyValues> {
    return this.#openReplica(`${this.#storagePrefix}#${name}`)
  }

  peers(): readonly Peer[] {
    return this.#peers
  }

  /** Called when `peers()` or a `contact()` may have changed. */
  onPeers(listener: () => void): Cancel {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Null while the device is out of reach. */
  contact(deviceId: string, store: string): Contact | null {
    const connection = connectionTo(deviceId, this.#mesh.connections)
    if (!connection) return null
    const caughtUp = this.#syncs.get(store)?.with(connection)?.caughtUp ?? false
    return { caughtUp, offsetMs: connection.timing?.offsetMs ?? null }
  }

  setUrgent(urgent: boolean): void {
    this.#mesh.setUrgent(urgent)
  }

  close(): Promise<void> {
    this.#closing ??= this.#close()
    return this.#closing
  }

  async #openReplica<Schema>(name: string): Promise<Replica<Schema>> {
    this.#checkOpen()
    const { deviceId, storage, now = Date.now } = this.#settings
    const opening = Replica.open<Schema>({ name, deviceId, now, storage })
    this.#replicas.push(opening)
    return opening
  }

  async #open(name: string): Promise<Store<unknown>> {
    const replica = await this.#openReplica<unknown>(`${this.#storagePrefix}/${name}`)
    this.#checkOpen()
    const sync = new StoreSync(name, replica, this.clock)
    this.#syncs.set(name, sync)
    sync.follow(this.#mesh.connections)
    return sharedStore(replica, async () => {
      this.#checkOpen()
      return (await sync.synced()).filter((id) => id !== this.deviceId)
    })
  }

  #receive(connection: Connection, channel: Channel, lane: number, bytes: Uint8Array): void {
    const wire = SyncWire.of(channel)
    const received = wire.receive(lane, bytes)
    if (!received) return
    const { store, message } = received
    const peer = this.#syncs.get(store)?.with(connection)
    if (peer) {
      const { caughtUp } = peer
      peer.receive(channel, message)
      if (peer.caughtUp !== caughtUp) this.#notify()
    } else if (message.kind !== 'absent' && !this.#stores.has(store)) {
      wire.send(store, { kind: 'absent', vector: EMPTY_VECTOR })
    }
  }

  #follow(): void {
    const { connections } = this.#mesh
    for (const sync of this.#syncs.values()) sync.follow(connections)
    this.#peers = listPeers(this.#peers, connections, this.deviceId)
    this.#notify()
  }

  #notify(): void {
    for (const listener of this.#listeners) listener()
  }

  #checkOpen(): void {
    if (this.#closing) throw new GroupError('CLOSED', 'The group is closed')
  }

  async #close(): Promise<void> {
    this.#mesh.close()
    this.#follow()
    for (const sync of this.#syncs.values()) sync.close()
    await Promise.allSettled(this.#replicas.map(async (opening) => (await opening).close()))
  }
}

export async function openDeviceGroup(options: DeviceGroupOptions): Promise<DeviceGroup> {
  const secret = readSecret(options.secret)
  const storage = options.storage ?? (typeof indexedDB === 'undefined' ? memoryStorage() : indexedDbStorage())
  const deviceId = options.deviceId ?? (await storage.deviceId())
  const platform = options.platform ?? (await realPlatform(options.iceServers ?? []))
  return new DeviceGroup(secret, { ...options, storage, deviceId, platform })
}
