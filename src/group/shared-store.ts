import type { Clock } from '../base/clock.ts'
import { Listeners } from '../base/listeners.ts'
import type { Replica } from '../store/replica.ts'
import { Delivery, type Memo } from '../sync/delivery.ts'
import type { MailedStore } from '../sync/mailbox/mailbox-sync.ts'
import { StoreSync, type SyncOptions } from '../sync/store-sync.ts'
import type { Transfers } from '../sync/transfers.ts'
import type { SharedStore } from './internal.ts'
import { deferred, unlessAborted } from './promises.ts'
import type { GroupState } from './state.ts'
import type { Store } from './types.ts'

type Status = ReturnType<Store['status']>

interface Options extends SyncOptions {
  readonly clock: Clock
  readonly state: GroupState | undefined
  readonly synced: () => Promise<string[]>
  /** Throws if writes can no longer be delivered. Otherwise it uploads them now. */
  readonly hurry: () => void
}

/** One open store of a group, with all that keeps it in step. */
export class OpenStore implements SharedStore, MailedStore {
  readonly name: string
  readonly replica: Replica
  readonly sync: StoreSync
  readonly transfers: Transfers
  readonly delivery: Delivery
  readonly bookmark: Memo | null
  /** As programs get it: nothing beyond the public methods can be reached. */
  readonly store: Store
  readonly #options: Options
  readonly #listeners = new Listeners<Status>()
  #status: Status

  constructor(name: string, replica: Replica, options: Options) {
    const { clock, state, synced } = options
    this.name = name
    this.replica = replica
    this.#options = options
    this.sync = new StoreSync(name, replica, clock, options)
    this.transfers = this.sync.transfers
    this.delivery = new Delivery(replica, this.sync, clock, state?.memo(`delivered/${name}`) ?? null)
    this.bookmark = state?.memo(`bookmark/${name}`) ?? null
    this.#status = Object.freeze({
      loaded: replica.loaded(),
      delivered: this.delivery.delivered,
      transfer: null,
    })
    replica.onLoad(() => this.#refresh())
    this.delivery.changes.add(() => this.#refresh())
    // Not from within the sync engine, whose state a listener's write would change under it.
    this.transfers.changes.add(() => queueMicrotask(() => this.#refresh()))

    this.store = {
      get: (key) => replica.get(key),
      entries: (prefix) => replica.entries(prefix),
      describe: (key) => {
        const write = replica.describe(key)
        return write && !write.deleted ? { writer: write.writer, time: write.time } : undefined
      },
      put: (key, value) => replica.put(key, value),
      putDefault: (key, value) => replica.putDefault(key, value),
      delete: (key) => replica.delete(key),
      transact: (write) => replica.transact(write),
      subscribe: (listener) => replica.subscribe(listener),
      status: () => this.#status,
      onStatus: (listener) => this.#listeners.add(listener),
      synced: (given) => (given?.signal ? unlessAborted(synced(), given.signal) : synced()),
      delivered: (given) => this.#delivered(given?.signal),
    }
  }

  close(error: Error): void {
    this.sync.close()
    this.delivery.close()
    this.delivery.fail(error)
  }

  async #delivered(signal: AbortSignal | undefined): Promise<void> {
    if (this.delivery.delivered) return
    this.#options.hurry()
    const answer = deferred<void>()
    const stop = this.delivery.whenDelivered((error) => (error ? answer.reject(error) : answer.resolve()))
    await (signal ? unlessAborted(answer.promise, signal) : answer.promise).finally(stop)
  }

  #refresh(): void {
    const [loaded, { delivered }, transfer] = [
      this.replica.loaded(),
      this.delivery,
      this.transfers.progress(),
    ]
    const before = this.#status
    const movesAlike = transfer?.done === before.transfer?.done && transfer?.total === before.transfer?.total
    if (loaded === before.loaded && delivered === before.delivered && movesAlike) return
    this.#status = Object.freeze({ loaded, delivered, transfer: transfer && Object.freeze(transfer) })
    this.#listeners.emit(this.#status)
  }
}
