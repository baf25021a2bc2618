import type { KeyValues } from '../store/types.ts'
import { unlessAborted } from './promises.ts'
import type { Store } from './types.ts'

/** The store as programs get it: nothing of the replica beyond the public methods can be reached. */
export function sharedStore<Schema>(
  replica: KeyValues<Schema>,
  synced: () => Promise<string[]>,
): Store<Schema> {
  return {
    get: (key) => replica.get(key),
    entries: (prefix) => replica.entries(prefix),
    put: (key, value) => replica.put(key, value),
    delete: (key) => replica.delete(key),
    transact: (write) => replica.transact(write),
    subscribe: (listener) => replica.subscribe(listener),
    synced: (options) => (options?.signal ? unlessAborted(synced(), options.signal) : synced()),
  }
}
