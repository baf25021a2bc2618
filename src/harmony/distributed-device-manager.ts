export { DeviceStateChange } from './constants.ts'
export { createDeviceManager, releaseDeviceManager } from './device-manager.ts'
export type { DeviceBasicInfo, DeviceManager } from './device-types.ts'
