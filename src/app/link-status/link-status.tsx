import { useSyncExternalStore, type ReactNode } from 'react'
import { Link } from 'wouter'
import type { Peer } from '../../group/types.ts'
import { STORE_NAME } from '../../match/records/match-store.ts'
import { usePeers } from '../../react/hooks.ts'
import { paths, reloadAtHome } from '../navigation.tsx'
import type { OpenRoom } from '../rooms/open-room.ts'
import type { Person } from '../rooms/people.ts'
import { words } from './words.ts'
import './no-path.css'

/** Why there is no path to the partner. */
type Obstacle = 'ours-older' | 'theirs-older' | 'no-server' | 'at-home' | 'away'

/** A partner as the screens show them. */
export interface PartnerLink extends Peer {
  readonly roomId: string
  readonly stranger: boolean
  /** Null while there is a path. */
  readonly obstacle: Obstacle | null
}

export function useLink(open: OpenRoom, person: Person | undefined): PartnerLink {
  const { group } = open
  const { id = '', name = '', presence, devices = [] } = person ?? {}
  const peers = usePeers(group)
  const cause = useSyncExternalStore(group.subscribe, (): Obstacle => {
    if (!group.reachesServer()) return 'no-server'
    return group.mismatch() ?? (presence === 'online' || presence === 'busy' ? 'at-home' : 'away')
  })
  const atTable = peers.find((peer) => devices.includes(peer.id) && group.showsSign(peer.id, STORE_NAME))
  const { path = 'none', rttMs = null } = atTable ?? {}
  const stranger = open.stores === null
  return { id, roomId: open.id, name, stranger, path, rttMs, obstacle: path === 'none' ? cause : null }
}

export function LinkStatus({ partner }: { readonly partner: PartnerLink }): ReactNode {
  const { path, rttMs, obstacle } = partner
  return (
    <output className="link-status" data-testid="link-status" data-path={path}>
      <span>
        {words.link[obstacle ?? (path === 'direct' ? 'direct' : 'relay')]}
        {/* A screen reader would announce every new measurement. */}
        {rttMs !== null && <span className="ping" aria-hidden="true">{` ${words.link.ping(rttMs)}`}</span>}
      </span>
    </output>
  )
}

/** Why the partner cannot be reached, and what to do next. Nothing while there is a path. */
export function NoPath({ partner }: { readonly partner: PartnerLink }): ReactNode {
  const { id, roomId, name, stranger, obstacle } = partner
  if (!obstacle) return null
  const causes = stranger ? { ...words.noPath.causes, ...words.noPath.strangerCauses } : words.noPath.causes
  return (
    <div className="notice no-path" data-testid="no-path">
      <output>{causes[obstacle](name)}</output>
      <div className="next-steps">
        {obstacle === 'ours-older' && (
          <button type="button" onClick={reloadAtHome}>
            {words.noPath.update}
          </button>
        )}
        {stranger && obstacle !== 'no-server' && <Link href={paths.quick}>{words.noPath.findAnother}</Link>}
        {!stranger && (obstacle === 'no-server' || obstacle === 'away') && (
          <Link href={paths.offline}>{words.noPath.twoCodes}</Link>
        )}
        {!stranger && obstacle === 'away' && (
          <Link href={paths.add(roomId, id)}>{words.noPath.reconnect}</Link>
        )}
      </div>
    </div>
  )
}
