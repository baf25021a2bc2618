export * as distributedDeviceManager from '../harmony/devices/distributed-device-manager.ts'
export * as distributedKVStore from '../harmony/kv-store/distributed-kv-store.ts'
export { BusinessError } from '../harmony/errors.ts'
