import { realPlatform } from '../net/platform.ts'
import { indexedDbStorage } from '../store/storage/indexeddb.ts'
import { memoryStorage } from '../store/storage/memory.ts'
import { DeviceGroup } from './device-group.ts'
import { INTERNAL, type InternalGroup, type InternalGroupOptions } from './internal.ts'
import { checkOptions } from './options.ts'
import { readSecret } from './secret.ts'
import type { Group, GroupOptions } from './types.ts'

/** Joins the devices that hold the same secret. Resolves without waiting for a server or a peer. */
export async function openGroup(options: GroupOptions): Promise<Group> {
  checkOptions(options)
  // Named one by one, so that internal options and methods never become a promise by accident.
  const { secret, servers, iceServers, deviceName, storage, now } = options
  const group = await openInternalGroup({ secret, servers, iceServers, deviceName, storage, now })
  const publicGroup: Group = {
    openStore: (name) => group.openStore(name),
    peers: () => group.peers(),
    close: () => group.close(),
  }
  // Not enumerable, so that logging a group shows only what is public.
  return Object.defineProperty(publicGroup, INTERNAL, { value: group })
}

/** For the app and the package's other entries, whose options need no checking. */
export async function openInternalGroup(options: InternalGroupOptions): Promise<InternalGroup> {
  const secret = readSecret(options.secret)
  const platform = options.platform ?? realPlatform(options.iceServers ?? [])
  const storage =
    options.storage ?? (typeof indexedDB === 'undefined' ? memoryStorage() : indexedDbStorage(platform.clock))
  const deviceId = options.deviceId ?? (await storage.deviceId())
  return new DeviceGroup(secret, { ...options, storage, deviceId, platform })
}
