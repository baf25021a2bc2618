/** Which group serves which bundle. */
import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import { Listeners } from '../base/listeners.ts'
import { openInternalGroup } from '../group/device-group.ts'
import type { InternalGroup } from '../group/internal.ts'
import { secretToken } from '../group/secret.ts'

/** A local-only manager meets no other device. A fixed id can be told at once, before storage opens. */
export const LOCAL_DEVICE_ID = 'local-device'

const APP_NAME_BYTES = 12

const localGroups = new Map<string, Promise<InternalGroup>>()
const givenGroups = new Map<string, InternalGroup>()

/** Tells that `createKVManager` was given a group. */
export const groupGiven = new Listeners<void>()

const digest = (bundleName: string): Uint8Array => sha256(utf8ToBytes(`harmony ${bundleName}`))

/** The start of the names of a bundle's stores. A bundle name and a store id together can be too long for one. */
export function appNameFor(bundleName: string): string {
  return `harmony/${bytesToHex(digest(bundleName).subarray(0, APP_NAME_BYTES))}`
}

/** It has no server, so its secret only names its storage. */
export function localGroupFor(bundleName: string): Promise<InternalGroup> {
  const group =
    localGroups.get(bundleName) ??
    openInternalGroup({ secret: secretToken.write(digest(bundleName)), deviceId: LOCAL_DEVICE_ID })
  localGroups.set(bundleName, group)
  return group
}

export function giveGroup(bundleName: string, group: InternalGroup): void {
  givenGroups.set(bundleName, group)
  groupGiven.emit()
}

/** The latest, while it is open. */
export function givenGroupFor(bundleName: string): InternalGroup | undefined {
  const group = givenGroups.get(bundleName)
  return group?.closed ? undefined : group
}
