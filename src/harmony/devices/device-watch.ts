import type { InternalGroup } from '../../group/internal.ts'
import { groupRegistered, registeredGroupFor } from '../bundle-groups.ts'
import type { DeviceBasicInfo } from './types.ts'

type OnChange = (device: DeviceBasicInfo, available: boolean) => void

/** Follows the devices within reach in a bundle's group, which may be given later. */
export class DeviceWatch {
  readonly #bundleName: string
  readonly #onChange: OnChange
  readonly #stopWaiting: () => void
  #group: InternalGroup | undefined
  #stopFollowing: (() => void) | undefined
  #known: DeviceBasicInfo[] = []

  constructor(bundleName: string, onChange: OnChange) {
    this.#bundleName = bundleName
    this.#onChange = onChange
    this.#stopWaiting = groupRegistered.add(() => this.#attach())
    this.#attach()
  }

  get group(): InternalGroup | undefined {
    return this.#group
  }

  available(): DeviceBasicInfo[] {
    return (this.#group?.peers() ?? [])
      .filter(({ path }) => path !== 'none')
      .map(({ id, name }) => ({ deviceId: id, deviceName: name, deviceType: 'unknown', networkId: id }))
  }

  stop(): void {
    this.#stopWaiting()
    this.#stopFollowing?.()
  }

  /** Ignores later groups until its own has closed, so that one process can run several devices. */
  #attach(): void {
    const group = registeredGroupFor(this.#bundleName)
    if (!group || (this.#group && !this.#group.closed)) return
    this.#stopFollowing?.()
    this.#group = group
    this.#stopFollowing = group.subscribe(() => this.#compare())
    this.#compare()
  }

  #compare(): void {
    const [former, present] = [this.#known, this.available()]
    this.#known = present
    for (const device of without(former, present)) this.#onChange(device, false)
    for (const device of without(present, former)) this.#onChange(device, true)
  }
}

function without(devices: DeviceBasicInfo[], others: DeviceBasicInfo[]): DeviceBasicInfo[] {
  return devices.filter(({ deviceId }) => !others.some((other) => other.deviceId === deviceId))
}
