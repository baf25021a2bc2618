/** What the match engine, the app and the package's other entries may use of a group. None of it is exported. */
import type { Cancel, Clock } from '../base/clock.ts'
import type { Mismatch } from '../net/greeting.ts'
import type { Link } from '../net/link/link.ts'
import type { Platform } from '../net/platform.ts'
import type { Replica } from '../store/replica.ts'
import type { Flow, StoreSync } from '../sync/store-sync.ts'
import type { Progress } from '../sync/transfers.ts'
import type { PeerCode } from './peer-code.ts'
import type { Group, GroupOptions, Peer, Store } from './types.ts'

/** The key of a group's internal interface. A symbol keeps it out of the names that programs see. */
export const INTERNAL = Symbol('tandem.internal')

interface HasInternal {
  readonly [INTERNAL]: InternalGroup
}

/** Undefined for anything but a group. */
export function internalOf(group: unknown): InternalGroup | undefined {
  return (group as Partial<HasInternal> | null | undefined)?.[INTERNAL]
}

export interface StoreNames {
  readonly shared: readonly string[]
  readonly private: readonly string[]
}

export interface InternalGroupOptions extends GroupOptions {
  /** The default is the one that the storage keeps. */
  readonly deviceId?: string
  /** For a stranger: no direct link, which would show our network address, no shared socket and a small budget. */
  readonly relayOnly?: boolean | undefined
  /** Keeps no members, secrets or delivery marks, and so follows no removal. For a group that is only a link. */
  readonly bare?: boolean
  readonly platform?: Platform
  /** Stores that will be opened next. Storage loads them beside the group's own, in place of after them. */
  readonly preload?: StoreNames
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

export interface InternalGroup extends Group, HasInternal {
  readonly deviceName: string
  readonly clock: Clock
  readonly closed: boolean

  /** `flow` applies only if the store is not open yet. */
  openShared(name: string, flow?: Flow): Promise<SharedStore>
  /** Those that are open. The array is the same until that changes. */
  sharedStores(): readonly SharedStore[]
  /** Closes the store and erases this device's copy. Its peers keep theirs. */
  eraseShared(name: string): Promise<void>
  /** A store that never leaves this device. */
  openPrivateStore(name: string): Promise<Replica>

  /** One round that brings `members()` and `storeNames()` up to date. Resolves as a store's `synced` does. */
  synced(): Promise<string[]>
  /** Like `remove`, and also for a device that holds the secret but has never entered the list of members. */
  shutOut(deviceId: string): Promise<void>

  /** Says what this endpoint is doing, to those within reach and for as long as they are. */
  showSign(sign: string, shown: boolean): void
  /** Whether an endpoint of the device is within reach, and shows the sign. */
  showsSign(deviceId: string, sign: string): boolean
  /** The way to that endpoint. `peers()` may tell of another tab's. */
  pathTo(deviceId: string, sign: string): Pick<Peer, 'path' | 'rttMs'>
  /**
   * With the device's endpoint that shows the store's name as a sign. Null while none is within reach, or a copy of this
   * device holds our id: two in one seat stall a match.
   */
  contact(deviceId: string, store: string): Contact | null
  /** Whether any server is within reach. */
  reachesServer(): boolean
  /** Which device must update, if a member's version cannot work with ours. */
  mismatch(): Mismatch | null
  /** Calls the listener when one of those five, `sharedStores()` or anything public has changed. */
  readonly subscribe: (listener: () => void) => Cancel
  /** After a removal every log is copied, which `synced` and `remove` wait for. Reports each step, with its blob if any. */
  readonly onCarry: (listener: (progress: Progress | null) => void) => Cancel

  /** Takes over a direct link that was made without a server. With no network, a page may be unable to load `code`. */
  adopt(link: Link, code?: PeerCode): void
  /** While urgent, as in a match, a lost link is noticed and mended within about a second. */
  setUrgent(urgent: boolean): void
}
