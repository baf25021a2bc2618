export * as distributedDeviceManager from './distributed-device-manager.ts'
export * as distributedKVStore from './distributed-kv-store.ts'
