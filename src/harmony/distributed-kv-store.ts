export { Constants, KVStoreType, SecurityLevel, SubscribeType, SyncMode, ValueType } from './constants.ts'
export { createKVManager } from './kv-manager.ts'
export { Query } from './query.ts'
export { FieldNode, Schema } from './schema.ts'
export type {
  BackupConfig,
  ChangeNotification,
  DeviceKVStore,
  Entry,
  KVManager,
  KVManagerConfig,
  KVStoreResultSet,
  Options,
  SingleKVStore,
  Value,
} from './types.ts'
