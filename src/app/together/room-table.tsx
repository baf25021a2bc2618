import { useEffect, useEffectEvent, useState, useSyncExternalStore, type ReactNode } from 'react'
import { otherSeat } from '../../match/game.ts'
import type { MatchView } from '../../match/view.ts'
import { useLink } from '../link-status/link-status.tsx'
import { Lobby } from '../lobby/lobby.tsx'
import { AwayNote } from '../play/absence.tsx'
import { Play } from '../play/play.tsx'
import type { OpenRoom } from '../rooms/open-room.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { NoSession } from '../session/notices.tsx'
import { useTables, useTurnView, type Tables } from '../session/use-session.ts'

interface RoomTableProps {
  readonly open: OpenRoom
  /** Who is in the room, for the top of the lobby. */
  readonly company: ReactNode
  /** Buttons for what people do besides playing. */
  readonly extras: (place: 'lobby' | 'match') => ReactNode
  /** Whether the sheet is open, and a way to close it. */
  readonly covered: boolean
  readonly onUncover: () => void
}

/** The lobby, the live match or a game of turns. The engine runs only while this is on the screen. */
export function RoomTable(props: RoomTableProps): ReactNode {
  const tables = useTables(props.open)
  return typeof tables === 'string' ? <NoSession state={tables} /> : <LobbyOrMatch {...props} {...tables} />
}

function LobbyOrMatch(props: RoomTableProps & Tables): ReactNode {
  const { open, company, extras, covered, onUncover, match, turns } = props
  const { room, people } = useRoomView(open)
  const latest = useSyncExternalStore(match.subscribe, match.view)
  const turnView = useTurnView(turns)
  const [asideId, setAsideId] = useState<string>()
  const live =
    latest && !latest.left[latest.seat] && (latest.id !== asideId || latest.outcome) ? latest : null
  const liveLink = useLink(open, rivalIn(live))
  const turnLink = useLink(open, rivalIn(turnView))

  // A game of turns can always wait, and a person at the table should not have to.
  const liveComesFirst = live !== null && !live.outcome && (live.lineup === 'bot' || liveLink.path !== 'none')
  useEffect(() => {
    if (liveComesFirst && turnView) turns?.leave()
  }, [liveComesFirst, turnView, turns])

  // Play never starts, or starts again, under the sheet. One that is opened during play stays.
  const runningId = live?.phase === 'countdown' || live?.phase === 'playing' ? live.id : null
  const uncover = useEffectEvent(() => covered && onUncover())
  useEffect(() => {
    if (runningId) uncover()
  }, [runningId])

  const common = { ownName: people.own.name, extras: extras('match') }
  if (turns && turnView && !liveComesFirst && !room.removed)
    return (
      <Play
        {...common}
        key="turns"
        match={turns}
        view={turnView}
        partner={turnLink}
        note={<AwayNote open={open} partner={turnLink} />}
        onLeave={turns.leave}
      />
    )
  if (live && !room.removed)
    return (
      <Play
        {...common}
        key="live"
        match={match}
        // This app sends a stranger no photo, and shows none that an altered one sends.
        view={liveLink.stranger && live.attachment ? { ...live, attachment: null } : live}
        partner={liveLink}
        onLeave={match.leave}
        onSetAside={liveLink.stranger ? undefined : () => setAsideId(live.id)}
      />
    )
  return (
    <Lobby
      open={open}
      match={match}
      turns={turns}
      company={company}
      extras={extras('lobby')}
      onResume={() => setAsideId(undefined)}
    />
  )
}

function rivalIn(view: MatchView | null): string | undefined {
  return view?.lineup === 'two-devices' ? view.players[otherSeat(view.seat)] : undefined
}
