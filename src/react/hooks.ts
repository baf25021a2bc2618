import { useMemo, useSyncExternalStore } from 'react'
import { GroupError } from '../group/errors.ts'
import { internalOf } from '../group/internal.ts'
import type { Group, Peer, Store } from '../group/types.ts'
import type { Change, Entry, Key, KeyValues, Stored } from '../store/types.ts'

export const NONE: readonly never[] = /* @__PURE__ */ Object.freeze([])

/** The subscription to what is still opening. */
export const never = (): (() => void) => () => {}

/** Undefined with no value or no store yet. It stays the same object until it changes, so do not write into bytes. */
export function useValue<Schema, K extends Key<Schema>>(
  store: Readable<Schema> | null | undefined,
  key: K,
): Stored<Schema, K> | undefined {
  const { subscribe, read } = useMemo(
    () => (store ? valueSnapshots(store, key) : always(undefined)),
    [store, key],
  )
  return useSyncExternalStore(subscribe, read, read)
}

/** The entries in key order, or none while the store opens. The array is the same until a key with that prefix changes. */
export function useEntries<Schema, Prefix extends string>(
  store: Readable<Schema> | null | undefined,
  prefix: Prefix,
): Entries<Schema, Prefix>
/** The entries in key order, or none while the store opens. A prefix that may be missing narrows no type. */
export function useEntries<Schema>(
  store: Readable<Schema> | null | undefined,
  prefix?: string,
): Entries<Schema, string>
export function useEntries<Schema>(
  store: Readable<Schema> | null | undefined,
  prefix = '',
): Entries<Schema, string> {
  const { subscribe, read } = useMemo(
    () => (store ? entrySnapshots(store, prefix) : always(NONE)),
    [store, prefix],
  )
  return useSyncExternalStore(subscribe, read, read)
}

/** The other devices seen since the group was opened. */
export function usePeers(group: Group | null | undefined): readonly Peer[] {
  const internal = internalOf(group)
  if (group && !internal) throw new GroupError('BAD_OPTION', 'usePeers needs a group from openGroup')
  const read = (): readonly Peer[] => group?.peers() ?? NONE
  return useSyncExternalStore(internal?.subscribe ?? never, read, read)
}

/** Both are named, since TypeScript infers a schema from a type's name and not from its methods. */
type Readable<Schema> = Store<Schema> | KeyValues<Schema>

/** What `useSyncExternalStore` takes. `read` gives the same object until the data changes. */
export interface Snapshots<T> {
  readonly subscribe: (listener: () => void) => () => void
  readonly read: () => T
}

type Entries<Schema, Prefix extends string> = readonly Readonly<Entry<Schema, Prefix>>[]

export function valueSnapshots<Schema, K extends Key<Schema>>(
  store: Readable<Schema>,
  key: K,
): Snapshots<Stored<Schema, K> | undefined> {
  return snapshots(
    store,
    () => store.get(key),
    (changed) => changed === key,
  )
}

export function entrySnapshots<Schema, Prefix extends string>(
  store: Readable<Schema>,
  prefix: Prefix,
): Snapshots<Entries<Schema, Prefix>> {
  return snapshots(
    store,
    () => store.entries(prefix),
    (changed) => changed.startsWith(prefix),
  )
}

function always<T>(value: T): Snapshots<T> {
  return { subscribe: never, read: () => value }
}

function snapshots<T>(
  store: Pick<KeyValues, 'subscribe'>,
  load: () => T,
  concerns: (key: string) => boolean,
): Snapshots<T> {
  let snapshot = load()
  let stale = false
  const matters = ({ inserted, updated, deleted }: Change): boolean =>
    inserted.some(concerns) || updated.some(concerns) || deleted.some(concerns)

  return {
    subscribe(listener) {
      // React subscribes some time after it renders, and nobody has been listening meanwhile.
      stale = true
      return store.subscribe((change) => {
        if (!matters(change)) return
        stale = true
        listener()
      })
    },
    read() {
      if (stale) {
        const latest = load()
        if (!isSame(snapshot, latest)) snapshot = latest
        stale = false
      }
      return snapshot
    },
  }
}

/** By content, since a store hands out a new copy of bytes at every read. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false
  if (a instanceof Uint8Array || b instanceof Uint8Array) {
    const bothBytes = a instanceof Uint8Array && b instanceof Uint8Array
    return bothBytes && a.length === b.length && a.every((byte, at) => byte === b[at])
  }
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, at) => isSame(item, b[at]))
  }
  return JSON.stringify(a) === JSON.stringify(b)
}
