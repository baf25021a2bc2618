import { openInternalGroup } from '../../group/open-group.ts'
import type { InternalGroup } from '../../group/internal.ts'
import type { Peer } from '../../group/types.ts'
import { realPlatform } from '../../net/platform.ts'
import { memoryStorage } from '../../store/storage/memory.ts'
import { pageConfig } from '../config/use-config.ts'

/** A partner is `online` on their home screen, and `waiting` on the pairing screen or in the match. */
export type Presence = 'offline' | 'online' | 'waiting'

/** The home screen joins a group under an id of its own, so that it never counts as the player. */
function watcherId(deviceId: string): string {
  return `home-${deviceId}`.slice(0, 64)
}

export function presenceOf(partnerId: string, peers: readonly Peer[]): Presence {
  const reachable = (wanted: string): boolean =>
    peers.some(({ id, path }) => id === wanted && path !== 'none')
  if (reachable(partnerId)) return 'waiting'
  return reachable(watcherId(partnerId)) ? 'online' : 'offline'
}

/**
 * Joins a partner's group only to see whether they are there: it opens no store and makes no direct link.
 * Reports undefined while no server is within reach. Close the group to stop watching.
 */
export async function watchPresence(
  { id, secret, ownId }: { readonly id: string; readonly secret: string; readonly ownId: string },
  onPresence: (presence: Presence | undefined) => void,
): Promise<InternalGroup> {
  const { servers } = await pageConfig()
  const group = await openInternalGroup({
    secret,
    deviceId: watcherId(ownId),
    servers,
    bare: true,
    // Not `relayOnly`, which is for strangers and would take a socket for each partner.
    platform: { ...realPlatform([]), dial: null },
    storage: memoryStorage(),
  })
  group.subscribe(() => onPresence(group.reachesServer() ? presenceOf(id, group.peers()) : undefined))
  return group
}
