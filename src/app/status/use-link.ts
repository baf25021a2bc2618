import { useSyncExternalStore } from 'react'
import type { InternalGroup } from '../../group/internal.ts'
import type { Peer } from '../../group/types.ts'
import { usePeers } from '../../react/hooks.ts'
import { presenceOf } from '../partners/presence.ts'
import { shownName, type Partner } from '../profile/profile.ts'

/** Why there is no path to the partner. */
type Obstacle = 'ours-older' | 'theirs-older' | 'no-server' | 'at-home' | 'away'

/** A partner as the screens show them. */
export interface PartnerLink extends Peer {
  readonly stranger: boolean
  /** Null while there is a path. */
  readonly obstacle: Obstacle | null
}

export function useLink(group: InternalGroup, partner: Partner): PartnerLink {
  const { id, stranger = false } = partner
  const peers = usePeers(group)
  const cause = useSyncExternalStore(group.subscribe, (): Obstacle => {
    if (!group.reachesServer()) return 'no-server'
    return group.mismatch() ?? (presenceOf(id, group.peers()) === 'online' ? 'at-home' : 'away')
  })
  const { path = 'none', rttMs = null } = peers.find((peer) => peer.id === id) ?? {}
  return { id, name: shownName(partner), stranger, path, rttMs, obstacle: path === 'none' ? cause : null }
}
