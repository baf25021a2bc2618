import { useCallback, useSyncExternalStore } from 'react'
import type { DeviceGroup } from '../../group/device-group.ts'
import type { Peer } from '../../group/types.ts'

/** Undefined until the device has been seen. */
export function usePeer(group: DeviceGroup, deviceId: string): Peer | undefined {
  const subscribe = useCallback((listener: () => void) => group.onPeers(listener), [group])
  return useSyncExternalStore(subscribe, () => group.peers()).find(({ id }) => id === deviceId)
}
