/** The namespace `distributedDeviceManager`: whatever this file exports is public. */
import { systemClock } from '../../base/clock.ts'
import { appId, listener, noArguments, nonEmptyText, oneOf, optionalListener, record } from '../arguments.ts'
import { asyncMethod } from '../async-method.ts'
import { LOCAL_DEVICE_ID } from '../bundle-groups.ts'
import { DeviceStateChange } from '../constants.ts'
import { Emitter } from '../emitter.ts'
import { BusinessError, CODE, invalid } from '../errors.ts'
import { DeviceWatch } from './device-watch.ts'
import type { DeviceEvents, DeviceManager } from './types.ts'

export { DeviceStateChange } from '../constants.ts'
export type { DeviceBasicInfo, DeviceManager } from './types.ts'

const DISCOVERY_MS = 120_000
/** HarmonyOS's number for a device of unknown type. Devices do not tell each other what they are. */
const UNKNOWN_TYPE = 0
const EVENTS = [
  'deviceStateChange',
  'discoverSuccess',
  'discoverFailure',
  'deviceNameChange',
  'serviceDie',
] as const

const releases = new WeakMap<object, () => void>()

/** Lists the peers of the group that `createKVManager` or `createContext` gets for this bundle, before or after. */
export function createDeviceManager(bundleName: string): DeviceManager {
  const emitters = new Map(EVENTS.map((name) => [name, new Emitter<unknown>()]))
  const emitterOf = (event: unknown) => emitters.get(oneOf(event, EVENTS, 'the event'))
  const emit = <Name extends keyof DeviceEvents>(event: Name, data: DeviceEvents[Name]) =>
    emitters.get(event)?.emit(data)
  let isDiscovering = (): boolean => false
  let released = false

  const watch = new DeviceWatch(appId(bundleName, 'bundleName'), (device, available) => {
    const action = available ? DeviceStateChange.AVAILABLE : DeviceStateChange.UNAVAILABLE
    emit('deviceStateChange', { action, device })
    if (available && isDiscovering()) emit('discoverSuccess', { device })
  })

  function activeWatch(): DeviceWatch {
    if (released) throw new BusinessError(CODE.deviceService, 'The device manager was released')
    return watch
  }

  const localId = (): string => activeWatch().group?.deviceId ?? LOCAL_DEVICE_ID
  const localName = (): string => activeWatch().group?.deviceName ?? ''

  function nameOf(deviceId: string): string {
    if (deviceId === localId()) return localName()
    const peer = activeWatch()
      .group?.peers()
      .find(({ id }) => id === deviceId)
    if (!peer) throw new BusinessError(CODE.deviceService, `No device of the group has the id ${deviceId}`)
    return peer.name
  }

  function typeOf(deviceId: string): number {
    nameOf(deviceId)
    return UNKNOWN_TYPE
  }

  const manager: DeviceManager = {
    getAvailableDeviceListSync: () => activeWatch().available(),
    getAvailableDeviceList: asyncMethod((...args) => () => {
      noArguments(args)
      return activeWatch().available()
    }),
    getLocalDeviceNetworkId: localId,
    getLocalDeviceId: localId,
    getLocalDeviceName: localName,
    getDeviceName: (networkId) => nameOf(nonEmptyText(networkId, 'networkId')),
    getLocalDeviceType: () => typeOf(localId()),
    getDeviceType: (networkId) => typeOf(nonEmptyText(networkId, 'networkId')),
    startDiscovering(params) {
      record(params, 'the parameters')
      for (const device of activeWatch().available()) emit('discoverSuccess', { device })
      // Discovery may start before there is a group, and outlast it, so it keeps the clock that it began with.
      const clock = watch.group?.clock ?? systemClock
      const endsAt = clock.now() + DISCOVERY_MS
      isDiscovering = () => clock.now() < endsAt
    },
    stopDiscovering() {
      isDiscovering = () => false
    },
    // Members of the group count as bound and no other device can be, so this only checks the id.
    bindTarget: asyncMethod((target, params) => {
      const deviceId = nonEmptyText(target, 'deviceId')
      record(params, 'the parameters')
      return () => {
        nameOf(deviceId)
        return { deviceId }
      }
    }) as (...args: unknown[]) => void,
    unbindTarget(deviceId) {
      nonEmptyText(deviceId, 'deviceId')
      throw new BusinessError(
        CODE.unsupported,
        "A device is a member for as long as it holds the group's secret",
      )
    },
    on: (event, added) => emitterOf(event)?.add(listener(added)),
    off: (event, removed) => emitterOf(event)?.remove(optionalListener(removed)),
  }
  releases.set(manager, () => {
    released = true
    watch.stop()
    for (const emitter of emitters.values()) emitter.remove()
  })
  return manager
}

export function releaseDeviceManager(manager: DeviceManager): void {
  const release = releases.get(manager)
  if (!release) throw invalid('the manager must come from createDeviceManager')
  release()
}
