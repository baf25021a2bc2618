import type { DeviceGroup } from './device-group.ts'

const internals = new WeakMap<object, DeviceGroup>()

/** Lets the package's other entries reach behind a public group, which programs cannot. */
export function registerInternals(group: object, deviceGroup: DeviceGroup): void {
  internals.set(group, deviceGroup)
}

/** Undefined for anything but a group. */
export function internalsOf(group: unknown): DeviceGroup | undefined {
  return typeof group === 'object' && group !== null ? internals.get(group) : undefined
}
