import { openDeviceGroup, type DeviceGroup } from '../../group/device-group.ts'
import { memoryStorage } from '../../store/storage/memory.ts'
import { pageConfig } from '../network/use-config.ts'
import { lookoutId } from './presence.ts'

/** Joins a partner's group only to see who is there. It opens no store and makes no direct link. */
export async function openLookout(secret: string, deviceId: string): Promise<DeviceGroup> {
  const { servers } = await pageConfig()
  return openDeviceGroup({
    secret,
    deviceId: lookoutId(deviceId),
    servers,
    relayOnly: true,
    storage: memoryStorage(),
  })
}
