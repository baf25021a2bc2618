import type { Clock } from '../base/clock.ts'
import { realPlatform } from '../net/platform.ts'
import { indexedDbStorage } from '../store/storage/indexeddb.ts'
import { memoryStorage } from '../store/storage/memory.ts'
import type { StoreStorage } from '../store/storage/storage.ts'
import type { GroupCode } from './code.ts'
import { DeviceGroup } from './device-group.ts'
import type { InternalGroup, InternalGroupOptions } from './internal.ts'
import { readSecret } from './secret.ts'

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
