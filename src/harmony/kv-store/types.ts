import type { Async, AsyncCallback } from '../async-method.ts'
import type { KVStoreType, SecurityLevel, SubscribeType, SyncMode, ValueType } from '../constants.ts'
import type { Query } from '../query/query.ts'
import type { Schema } from '../query/schema.ts'

export type Payload = string | number | boolean | Uint8Array

export interface Value {
  type: ValueType
  value: Payload
}

export interface Entry {
  key: string
  value: Value
}

export interface ChangeNotification {
  insertEntries: Entry[]
  updateEntries: Entry[]
  deleteEntries: Entry[]
  /** The rows' owner on a device store, and `''` on a single store. */
  deviceId: string
}

export interface Options {
  securityLevel: SecurityLevel
  createIfMissing?: boolean
  /** Recorded, but nothing is encrypted at rest. */
  encrypt?: boolean
  backup?: boolean
  autoSync?: boolean
  kvStoreType?: KVStoreType
  schema?: Schema | string
  rootDir?: string
}

export interface BackupConfig {
  fileName: string
  filePath?: string
}

export interface KVManagerConfig {
  bundleName: string
  /** `{ group }` syncs through that group. Any other object keeps the stores on this device. */
  context: object
}

type StoreAddress = [appId: string, storeId: string]

export interface KVManager {
  getKVStore<T extends SingleKVStore = SingleKVStore>(storeId: string, options: Options): Promise<T>
  getKVStore<T extends SingleKVStore = SingleKVStore>(
    storeId: string,
    options: Options,
    callback: AsyncCallback<T>,
  ): void
  closeKVStore: Async<StoreAddress, void> & Async<[...StoreAddress, options: Options], void>
  deleteKVStore: Async<StoreAddress, void> & Async<[...StoreAddress, options: Options], void>
  getAllKVStoreId: Async<[appId: string], string[]>
  on(event: 'distributedDataServiceDie', listener: () => void): void
  off(event: 'distributedDataServiceDie', listener?: () => void): void
}

export interface KVStoreResultSet {
  getCount(): number
  getPosition(): number
  /** Undefined when not on a row. */
  getEntry(): Entry | undefined
  moveToFirst(): boolean
  moveToLast(): boolean
  moveToNext(): boolean
  moveToPrevious(): boolean
  move(offset: number): boolean
  moveToPosition(position: number): boolean
  isFirst(): boolean
  isLast(): boolean
  isBeforeFirst(): boolean
  isAfterLast(): boolean
}

/** A status by device id or by backup name. 0 is success. */
export type Statuses = [string, number][]

export interface SingleKVStore {
  put: Async<[key: string, value: Payload], void>
  putBatch: Async<[entries: Entry[]], void>
  delete: Async<[key: string], void>
  deleteBatch: Async<[keys: string[]], void>
  get: Async<[key: string], Payload>
  getEntries: Async<[prefixOrQuery: string | Query], Entry[]>
  getResultSet: Async<[prefixOrQuery: string | Query], KVStoreResultSet>
  getResultSize: Async<[query: Query], number>
  closeResultSet: Async<[resultSet: KVStoreResultSet], void>
  removeDeviceData: Async<[deviceId: string], void>
  startTransaction: Async<[], void>
  commit: Async<[], void>
  rollback: Async<[], void>
  backup: Async<[name: string], void>
  restore: Async<[name: string], void>
  deleteBackup: Async<[names: string[]], Statuses>
  backupEx: Async<[config: BackupConfig], void>
  restoreEx: Async<[config: BackupConfig], void>
  deleteBackupEx: Async<[config: BackupConfig], void>
  enableSync: Async<[enabled: boolean], void>
  setSyncRange: Async<[localLabels: string[], remoteSupportLabels: string[]], void>
  setSyncParam: Async<[defaultAllowedDelayMs: number], void>
  getSecurityLevel: Async<[], SecurityLevel>
  rekey: Async<[], void>
  sync(deviceIds: string[], mode: SyncMode, delayMs?: number): void
  on(event: 'dataChange', type: SubscribeType, listener: (change: ChangeNotification) => void): void
  on(event: 'syncComplete', listener: (statuses: Statuses) => void): void
  off(event: 'dataChange', listener?: (change: ChangeNotification) => void): void
  off(event: 'syncComplete', listener?: (statuses: Statuses) => void): void
}

type ByDevice<Argument, Result> = Async<[Argument], Result> & Async<[deviceId: string, Argument], Result>

export interface DeviceKVStore extends SingleKVStore {
  get: ByDevice<string, Payload>
  getEntries: ByDevice<string | Query, Entry[]>
  getResultSet: ByDevice<string | Query, KVStoreResultSet>
  getResultSize: ByDevice<Query, number>
}
