import type { InternalGroup, SharedStore } from '../../group/internal.ts'
import type { Replica } from '../../store/replica.ts'
import { KVStoreType } from '../constants.ts'
import { BusinessError, CODE } from '../errors.ts'
import type { SchemaRules } from '../query/schema-rules.ts'
import type { TaskQueue } from './app-stores.ts'
import type { Backups } from './backups.ts'
import { ChangeFeed } from './change-feed.ts'
import { ResultSets } from './result-sets.ts'
import { Rows, type Writes } from './rows.ts'
import type { StoreOptions } from './store-options.ts'
import { SyncControl } from './sync-control.ts'

interface Parts {
  readonly group: InternalGroup
  readonly shared: SharedStore
  readonly mask: Replica
  readonly options: StoreOptions
  readonly rules: SchemaRules | undefined
  readonly backups: Backups
  /** Shared with the manager, so that a store is not deleted in the middle of a backup. */
  readonly queue: TaskQueue
  readonly hasOtherLevel: (deviceId: string) => boolean
}

export interface PendingWrites {
  readonly writes: Writes
  bytes: number
}

/** The state behind the handle of a store, from its first open to its last close. */
export class OpenStore {
  readonly group: InternalGroup
  readonly options: StoreOptions
  readonly rules: SchemaRules | undefined
  readonly backups: Backups
  readonly queue: TaskQueue
  readonly rows: Rows
  readonly changes: ChangeFeed
  readonly sync: SyncControl
  readonly resultSets = new ResultSets()
  transaction: PendingWrites | undefined
  #closed = false

  constructor({ group, shared, mask, options, rules, backups, queue, hasOtherLevel }: Parts) {
    this.group = group
    this.options = options
    this.rules = rules
    this.backups = backups
    this.queue = queue
    const perDevice = options.kvStoreType === KVStoreType.DEVICE_COLLABORATION
    this.rows = new Rows({ replica: shared.replica, mask, deviceId: group.deviceId, perDevice })
    this.changes = new ChangeFeed(this.rows)
    const { autoSync } = options
    this.sync = new SyncControl({ group, sync: shared.sync, rows: this.rows, autoSync, hasOtherLevel })
  }

  checkOpen(): void {
    if (this.#closed || this.group.closed) throw new BusinessError(CODE.closed, 'The store is closed')
  }

  /** Wraps `work`, so that it throws if the store is closed by the time it runs. */
  whileOpen<Result>(work: () => Result): () => Result {
    return () => {
      this.checkOpen()
      return work()
    }
  }

  close(): void {
    this.#closed = true
    this.transaction = undefined
    this.changes.off()
    this.sync.close()
    this.resultSets.closeAll()
  }
}
