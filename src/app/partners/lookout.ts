import { openInternalGroup } from '../../group/device-group.ts'
import type { InternalGroup } from '../../group/internal.ts'
import { memoryStorage } from '../../store/storage/memory.ts'
import { pageConfig } from '../network/use-config.ts'
import { lookoutId } from './presence.ts'

/** Joins a partner's group only to see who is there. It opens no store and makes no direct link. */
export async function openLookout(secret: string, deviceId: string): Promise<InternalGroup> {
  const { servers } = await pageConfig()
  return openInternalGroup({
    secret,
    deviceId: lookoutId(deviceId),
    servers,
    relayOnly: true,
    storage: memoryStorage(),
  })
}
