import { useSyncExternalStore, type ReactNode } from 'react'
import { Link } from 'wouter'
import type { Peer } from '../../group/types.ts'
import { STORE_NAME } from '../../match/records/match-store.ts'
import { paths, reloadAtHome } from '../navigation.tsx'
import type { OpenRoom } from '../rooms/open-room.ts'
import { findPerson, playingDevices, type People, type Presence } from '../rooms/people.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { words as roomWords } from '../rooms/words.ts'
import { words } from './words.ts'
import './no-path.css'

/** Why there is no path to the partner. */
type Obstacle = 'ours-older' | 'theirs-older' | 'no-server' | 'left' | 'nobody' | 'removed' | Whereabouts
type Whereabouts = 'arriving' | 'at-home' | 'busy' | 'away'

const WHEREABOUTS: Readonly<Record<Presence, Whereabouts>> = {
  waiting: 'arriving',
  online: 'at-home',
  busy: 'busy',
  offline: 'away',
  unknown: 'away',
}

/** A partner as the screens show them. */
export interface PartnerLink extends Peer {
  readonly roomId: string
  readonly stranger: boolean
  /** Null while there is a path. */
  readonly obstacle: Obstacle | null
}

/** The devices of the other players, or the big screens while nobody else has joined. */
function companyOf({ own, others, players }: People, ownDevice: string): string[] {
  if (players.length > 0) return players.flatMap(playingDevices)
  return [own, ...others].flatMap(({ screens = [] }) => screens).filter((id) => id !== ownDevice)
}

/** The link to a person's table. With nobody named, it is to whoever else is at the table. */
export function useLink(open: OpenRoom, personId?: string): PartnerLink {
  const { group } = open
  const { room, people } = useRoomView(open)
  const only = people.players.length === 1 ? people.players[0] : undefined
  const person = personId === undefined ? only : findPerson(personId, people)
  const theirs = person ? playingDevices(person) : []
  const devices = personId === undefined ? companyOf(people, room.deviceId) : theirs
  const atTable = useSyncExternalStore(group.subscribe, () =>
    devices.find((id) => group.showsSign(id, STORE_NAME)),
  )
  const cause = useSyncExternalStore(group.subscribe, (): Obstacle => {
    if (room.removed) return 'removed'
    if (devices.length === 0) return person ? 'left' : 'nobody'
    const whereabouts = person ? WHEREABOUTS[person.presence] : 'nobody'
    // A direct link can outlast the server.
    if (whereabouts !== 'away' && whereabouts !== 'nobody') return whereabouts
    return group.reachesServer() ? (group.mismatch() ?? whereabouts) : 'no-server'
  })
  const path = useSyncExternalStore(group.subscribe, () => group.pathTo(atTable ?? '', STORE_NAME).path)
  const rttMs = useSyncExternalStore(group.subscribe, () => group.pathTo(atTable ?? '', STORE_NAME).rttMs)
  const { id = '', name = roomWords.someone } = person ?? {}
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
  if (!obstacle || obstacle === 'nobody' || obstacle === 'removed') return null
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
