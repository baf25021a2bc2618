export * as distributedDeviceManager from '../harmony/distributed-device-manager.ts'
export * as distributedKVStore from '../harmony/distributed-kv-store.ts'
