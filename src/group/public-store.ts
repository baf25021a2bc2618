import { Listeners } from '../base/listeners.ts'
import type { Replica } from '../store/replica.ts'
import type { StoreSync } from '../sync/store-sync.ts'
import { unlessAborted } from './promises.ts'
import type { Store } from './types.ts'

type Status = ReturnType<Store['status']>

/** The store as programs get it: nothing of the replica beyond the public methods can be reached. */
export function publicStore(
  replica: Replica,
  { transfers }: StoreSync,
  synced: () => Promise<string[]>,
): Store {
  const listeners = new Listeners<Status>()
  let status: Status = Object.freeze({ loaded: replica.loaded(), transfer: null })

  function refresh(): void {
    const [loaded, transfer] = [replica.loaded(), transfers.progress()]
    const { done, total } = status.transfer ?? {}
    if (loaded === status.loaded && transfer?.done === done && transfer?.total === total) return
    status = Object.freeze({ loaded, transfer: transfer && Object.freeze(transfer) })
    listeners.emit(status)
  }
  replica.onLoad(refresh)
  // Not from within the sync engine, whose state a listener's write would change under it.
  transfers.changes.add(() => queueMicrotask(refresh))

  return {
    get: (key) => replica.get(key),
    entries: (prefix) => replica.entries(prefix),
    put: (key, value) => replica.put(key, value),
    putDefault: (key, value) => replica.putDefault(key, value),
    delete: (key) => replica.delete(key),
    transact: (write) => replica.transact(write),
    subscribe: (listener) => replica.subscribe(listener),
    status: () => status,
    onStatus: (listener) => listeners.add(listener),
    synced: (options) => (options?.signal ? unlessAborted(synced(), options.signal) : synced()),
  }
}
