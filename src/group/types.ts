import type { IceServer } from '../net/platform.ts'
import type { Storable } from '../store/schema.ts'
import type { StoreStorage } from '../store/storage/storage.ts'
import type { Key, KeyValues, Received, Value } from '../store/types.ts'

export interface GroupOptions {
  /** From `createSecret()`, or any that `group.secret()` has given since. Whoever holds it is a member. */
  readonly secret: string
  /** The http(s) addresses of Tandem servers, or `ws:` or `wss:` URLs. With none, the group stays on this device. */
  readonly servers?: readonly string[] | undefined
  /** Leaves changes, sealed, on the first server for members that are away. The default is false. */
  readonly mailbox?: boolean | undefined
  /** STUN and TURN servers. With none, direct links form only within one network. */
  readonly iceServers?: readonly IceServer[] | undefined
  /** What the other members see. At most 64 characters are kept. */
  readonly deviceName?: string | undefined
  /** The default is IndexedDB where it exists, and memory elsewhere. */
  readonly storage?: StoreStorage | undefined
  /** Wall-clock milliseconds, which decide between writes that did not see each other. */
  readonly now?: (() => number) | undefined
}

export interface Peer {
  readonly id: string
  readonly name: string
  readonly path: 'direct' | 'relay' | 'none'
  /** Null while there is no path or no measurement. */
  readonly rttMs: number | null
}

export interface Member {
  readonly id: string
  readonly name: string
  readonly path: Peer['path']
  /** When it last came, went or opened the group, in wall-clock milliseconds. */
  readonly lastSeen: number | null
}

export interface GroupStatus {
  readonly server: 'none' | 'connecting' | 'connected' | 'refused'
  /** It is `unavailable` until it has answered. */
  readonly mailbox: 'off' | 'ready' | 'full' | 'unavailable'
  /** False while storage is failing. */
  readonly saving: boolean
  /** Whether another member has removed this device. It keeps its data, and syncs no more. */
  readonly removed: boolean
  /** Which device must update before the two can sync. */
  readonly outdated: 'this' | 'peer' | null
}

export interface StoreStatus {
  /** False while storage hangs or fails at the start. The store then holds only what was written or received since. */
  readonly loaded: boolean
  /** Whether another device or the mailbox has stored all that this device wrote. */
  readonly delivered: boolean
  /** The bytes of large transfers that are under way, to and from all peers and the mailbox. */
  readonly transfer: { readonly done: number; readonly total: number } | null
}

export interface Store<Schema = Record<string, Value>> extends KeyValues<Schema> {
  /** Gives the key a value that loses to any real write or delete, earlier or later, from any device. */
  putDefault<K extends Key<Schema>>(key: K, value: Storable<Schema, K>): Promise<void>
  /** Which device wrote the key's value, and when by its clock. Undefined if the key has no value. */
  describe(key: Key<Schema>): { readonly writer: string; readonly time: number } | undefined
  /** The same object until something in it changes. */
  status(): StoreStatus
  /** Returns a function that stops the calls. */
  onStatus(listener: (status: StoreStatus) => void): () => void
  /**
   * Resolves to the ids of the online peers with which this store is now level, both ways. Just after the group has
   * opened, it first waits for at most 2 s to learn who is online. It includes one round with the mailbox.
   */
  synced(options?: { readonly signal?: AbortSignal | undefined }): Promise<string[]>
  /** Resolves once another device or the mailbox has stored the writes made so far, however long that takes. */
  delivered(options?: { readonly signal?: AbortSignal | undefined }): Promise<void>
}

export interface Group {
  readonly deviceId: string
  /** Opening a name again gives the same store. */
  openStore<Schema = Record<string, Value>>(name: string): Promise<Store<Schema>>
  /** The other devices seen since the group was opened. The array is the same until something changes. */
  peers(): readonly Peer[]
  /** The other devices of the group, also those that are away. The array is the same until something changes. */
  members(): readonly Member[]
  /** Of every store that any member has opened, in order. The array is the same until something changes. */
  storeNames(): readonly string[]
  /** The same object until something in it changes. */
  status(): GroupStatus
  /** Calls the listener when one of those four has changed. Returns a function that stops the calls. */
  subscribe(listener: () => void): () => void
  /** Sends a value to the other devices that are online now, or to some of them. It is never stored. */
  send(topic: string, value: Value, options?: { readonly to?: string | readonly string[] | undefined }): void
  /** Returns a function that stops the calls. */
  onMessage(topic: string, listener: (value: Received, from: string) => void): () => void
  /** Shuts a device out, by giving the others a new secret. It needs the mailbox. */
  remove(deviceId: string): Promise<void>
  /** The newest one, for invites. */
  secret(): string
  /** Closes the group in every tab, and removes this device's copy of all its stores. */
  erase(): Promise<void>
  /** Stores the writes made so far, and hands them to online peers and the mailbox, for at most 15 s. */
  close(): Promise<void>
}
