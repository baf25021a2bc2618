import type { KeyValues } from '../store/types.ts'
import { aborted } from './errors.ts'
import type { Store } from './types.ts'

function unlessAborted<T>(wait: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return wait()
  if (signal.aborted) return Promise.reject(aborted(signal))
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(aborted(signal))
    signal.addEventListener('abort', abort)
    void wait()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort))
  })
}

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
    synced: (options) => unlessAborted(synced, options?.signal),
  }
}
