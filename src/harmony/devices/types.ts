import type { Async, AsyncCallback } from '../async-method.ts'
import type { DeviceStateChange } from '../constants.ts'

export interface DeviceBasicInfo {
  deviceId: string
  deviceName: string
  deviceType: string
  /** The same as `deviceId`. */
  networkId: string
}

export interface DeviceEvents {
  deviceStateChange: { action: DeviceStateChange; device: DeviceBasicInfo }
  discoverSuccess: { device: DeviceBasicInfo }
  discoverFailure: { reason: number }
  deviceNameChange: { deviceName: string }
  serviceDie: undefined
}

export interface DeviceManager {
  getAvailableDeviceListSync(): DeviceBasicInfo[]
  getAvailableDeviceList: Async<[], DeviceBasicInfo[]>
  getLocalDeviceNetworkId(): string
  getLocalDeviceId(): string
  getLocalDeviceName(): string
  getDeviceName(networkId: string): string
  /** Always 0, which means unknown. */
  getLocalDeviceType(): number
  /** Always 0, which means unknown. */
  getDeviceType(networkId: string): number
  startDiscovering(params: object, filter?: object): void
  stopDiscovering(): void
  bindTarget(deviceId: string, params: object, callback: AsyncCallback<{ deviceId: string }>): void
  /** Throws 801: whoever holds a group's secret is a member. */
  unbindTarget(deviceId: string): void
  on<Name extends keyof DeviceEvents>(event: Name, listener: (data: DeviceEvents[Name]) => void): void
  off<Name extends keyof DeviceEvents>(event: Name, listener?: (data: DeviceEvents[Name]) => void): void
}
