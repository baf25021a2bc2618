import type { IceServer } from '../net/platform.ts'
import type { StoreStorage } from '../store/storage/storage.ts'
import type { Key, KeyValues, Value } from '../store/types.ts'

export interface GroupOptions {
  /** From `createSecret()`. Whoever holds it is a member. */
  readonly secret: string
  /** `ws:` or `wss:` URLs of signalling servers. With none, the group stays on this device. */
  readonly servers?: readonly string[] | undefined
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

interface StoreStatus {
  /** False while storage hangs or fails at the start. The store then holds only what was written or received since. */
  readonly loaded: boolean
  /** The bytes of large transfers that are under way, to and from all peers. */
  readonly transfer: { readonly done: number; readonly total: number } | null
}

export interface Store<Schema = Record<string, Value>> extends KeyValues<Schema> {
  /** Gives the key a value that loses to any real write or delete, earlier or later, from any device. */
  putDefault<K extends Key<Schema>>(key: K, value: Schema[K]): Promise<void>
  /** The same object until something in it changes. */
  status(): StoreStatus
  /** Returns a function that stops the calls. */
  onStatus(listener: (status: StoreStatus) => void): () => void
  /**
   * Resolves to the ids of the online peers with which this store is now level, both ways. Just after the group has
   * opened, it first waits for at most 2 s to learn who is online.
   */
  synced(options?: { readonly signal?: AbortSignal | undefined }): Promise<string[]>
}

export interface Group {
  /** Opening a name again gives the same store. */
  openStore<Schema = Record<string, Value>>(name: string): Promise<Store<Schema>>
  /** The other devices seen since the group was opened. The array is the same until something changes. */
  peers(): readonly Peer[]
  /** Stores the writes made so far, and hands them to the peers that are online, for at most 15 s. */
  close(): Promise<void>
}
