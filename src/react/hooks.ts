import { useMemo, useSyncExternalStore } from 'react'
import { GroupError } from '../group/errors.ts'
import { internalOf } from '../group/internal.ts'
import type { Group, Peer } from '../group/types.ts'
import type { Key } from '../store/types.ts'
import { entrySnapshots, valueSnapshots, type Entries, type Readable } from './snapshots.ts'

/** The key's value, or undefined. It stays the same object until it changes, so do not write into bytes. */
export function useValue<Schema, K extends Key<Schema>>(
  store: Readable<Schema>,
  key: K,
): Schema[K] | undefined {
  const { subscribe, read } = useMemo(() => valueSnapshots(store, key), [store, key])
  return useSyncExternalStore(subscribe, read, read)
}

/** The entries in key order. The array is the same until a key with that prefix changes. */
export function useEntries<Schema>(store: Readable<Schema>, prefix = ''): Entries<Schema> {
  const { subscribe, read } = useMemo(() => entrySnapshots(store, prefix), [store, prefix])
  return useSyncExternalStore(subscribe, read, read)
}

/** The other devices seen since the group was opened. */
export function usePeers(group: Group): readonly Peer[] {
  const internal = internalOf(group)
  if (!internal) throw new GroupError('BAD_OPTION', 'usePeers needs a group from openGroup')
  const read = (): readonly Peer[] => group.peers()
  return useSyncExternalStore(internal.subscribe, read, read)
}
