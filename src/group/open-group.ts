import { openInternalGroup } from './device-group.ts'
import { INTERNAL, type HasInternal } from './internal.ts'
import { checkOptions } from './options.ts'
import type { Group, GroupOptions } from './types.ts'

/** Joins the devices that hold the same secret. Resolves without waiting for a server or a peer. */
export async function openGroup(options: GroupOptions): Promise<Group> {
  checkOptions(options)
  // Named one by one, so that internal options and methods never become a promise by accident.
  const { secret, servers, iceServers, deviceName, storage, now } = options
  const group = await openInternalGroup({ secret, servers, iceServers, deviceName, storage, now })
  const publicGroup: Group & HasInternal = {
    openStore: (name) => group.openStore(name),
    peers: () => group.peers(),
    close: () => group.close(),
    [INTERNAL]: group,
  }
  return publicGroup
}
