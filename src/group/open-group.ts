import type { Clock } from '../base/clock.ts'
import { realPlatform } from '../net/platform.ts'
import { indexedDbStorage } from '../store/storage/indexeddb.ts'
import { memoryStorage } from '../store/storage/memory.ts'
import type { StoreStorage } from '../store/storage/storage.ts'
import { codeOnDemand, type GroupCode } from './code.ts'
import { DeviceGroup } from './device-group.ts'
import { INTERNAL, type InternalGroup, type InternalGroupOptions } from './internal.ts'
import { checkOptions, warnOfMistakes } from './options.ts'
import { readSecret } from './secret.ts'
import type { Group, GroupOptions } from './types.ts'

/** Joins the devices that hold the same secret. Resolves without waiting for a server or a peer. */
export async function openGroup(options: GroupOptions): Promise<Group> {
  checkOptions(options)
  warnOfMistakes(options)
  // Named one by one, so that internal options and methods never become a promise by accident.
  const { secret, servers, mailbox, iceServers, deviceName, storage, now } = options
  const known = { secret, servers, mailbox, iceServers, deviceName, storage, now }
  const group = await openGroupWith(known, codeOnDemand())
  const publicGroup: Group = {
    deviceId: group.deviceId,
    openStore: (name) => group.openStore(name),
    peers: () => group.peers(),
    members: () => group.members(),
    storeNames: () => group.storeNames(),
    status: () => group.status(),
    subscribe: (listener) => subscribeToChanges(group, listener),
    send: (topic, value, to) => group.send(topic, value, to),
    onMessage: (topic, listener) => group.onMessage(topic, listener),
    remove: (id) => group.remove(id),
    secret: () => group.secret(),
    erase: () => group.erase(),
    close: () => group.close(),
  }
  // Not enumerable, so that logging a group shows only what is public.
  return Object.defineProperty(publicGroup, INTERNAL, { value: group })
}

/** The internal interface also reports changes that programs cannot see. */
function subscribeToChanges(group: InternalGroup, listener: () => void): () => void {
  const read = (): unknown[] => [group.peers(), group.members(), group.storeNames(), group.status()]
  let shown = read()
  return group.subscribe(() => {
    const before = shown
    shown = read()
    if (shown.some((part, at) => part !== before[at])) listener()
  })
}

export async function openGroupWith(options: InternalGroupOptions, code: GroupCode): Promise<InternalGroup> {
  const secret = readSecret(options.secret)
  const platform = options.platform ?? realPlatform(options.iceServers ?? [], options.servers)
  const storage = options.storage ?? defaultStorage(platform.clock)
  const deviceId = options.deviceId ?? (await storage.deviceId())
  return DeviceGroup.open(secret, { ...options, ...code, storage, deviceId, platform })
}

export function defaultStorage(clock: Clock): StoreStorage {
  return typeof indexedDB === 'undefined' ? memoryStorage() : indexedDbStorage(clock)
}
