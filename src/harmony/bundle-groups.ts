/** Which group holds the stores of each bundle, which is HarmonyOS's word for an app. */
import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import { Listeners } from '../base/listeners.ts'
import type { InternalGroup } from '../group/internal.ts'
import { openInternalGroup } from '../group/open-internal-group.ts'
import { secretToken } from '../group/secret.ts'

/** The id of a manager without a group. It meets no other device, so a fixed id will do, known at once. */
export const LOCAL_DEVICE_ID = 'local-device'

const APP_NAME_BYTES = 12

const localGroups = new Map<string, Promise<InternalGroup>>()
const registeredGroups = new Map<string, InternalGroup>()

/** Emits when `createKVManager` or `createContext` is given a group. */
export const groupRegistered = new Listeners<void>()

const digest = (bundleName: string): Uint8Array => sha256(utf8ToBytes(`harmony ${bundleName}`))

/** The prefix of a bundle's store names. It is a hash, because a bundle name plus a store id can be too long. */
export function appNameFor(bundleName: string): string {
  return `harmony/${bytesToHex(digest(bundleName).subarray(0, APP_NAME_BYTES))}`
}

/** The group of a bundle that was given none. It has no server, so its secret only names its storage. */
export function localGroupFor(bundleName: string): Promise<InternalGroup> {
  const group =
    localGroups.get(bundleName) ??
    openInternalGroup({
      secret: secretToken.write(digest(bundleName)),
      deviceId: LOCAL_DEVICE_ID,
      bare: true,
    })
  localGroups.set(bundleName, group)
  return group
}

export function registerGroup(bundleName: string, group: InternalGroup): void {
  registeredGroups.set(bundleName, group)
  groupRegistered.emit()
}

/** The group that was registered last, unless it has closed. */
export function registeredGroupFor(bundleName: string): InternalGroup | undefined {
  const group = registeredGroups.get(bundleName)
  return group?.closed ? undefined : group
}
