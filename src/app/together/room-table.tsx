import {
  useEffect,
  useEffectEvent,
  useState,
  useSyncExternalStore,
  type ComponentProps,
  type ReactNode,
} from 'react'
import { otherSeat } from '../../match/game.ts'
import { isSeated, type MatchView } from '../../match/view.ts'
import { useLink } from '../link-status/link-status.tsx'
import { Lobby } from '../lobby/lobby.tsx'
import { AwayNote } from '../play/absence.tsx'
import { Play } from '../play/play.tsx'
import { challengersSeat } from '../play/verdict.tsx'
import { Watch } from '../play/watch.tsx'
import type { OpenRoom } from '../rooms/open-room.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { NoSession } from '../session/notices.tsx'
import { useTables, useTurnView, type Tables } from '../session/use-session.ts'
import { useWatching } from './use-watching.ts'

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

/** The lobby, or a match to play or to watch. The engine runs only while this is on the screen. */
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
    latest && isSeated(latest) && (latest.board.id !== asideId || latest.board.outcome) ? latest : null
  const liveLink = useLink(open, rivalIn(live))
  const turnLink = useLink(open, rivalIn(turnView))
  const isUnfinished = (view: MatchView | null): boolean => view?.board.outcome === null
  const watching = useWatching(open, props, isUnfinished(live) || isUnfinished(turnView))
  const watched = watching.view

  // A game of turns can always wait, and a person at the table should not have to.
  const liveComesFirst =
    isUnfinished(live) && (live?.board.lineup !== 'two-devices' || liveLink.path !== 'none')
  const turnsGiveWay = turnView !== null && (liveComesFirst || rivalMovesOn(turnView, watched))
  useEffect(() => {
    if (turnsGiveWay) turns?.leave()
  }, [turnsGiveWay, turns])

  const resultGivesWay = live !== null && rivalMovesOn(live, watched)
  useEffect(() => {
    if (resultGivesWay) match.leave()
  }, [resultGivesWay, match])

  // Play never starts, or starts again, under the sheet. One that is opened during play stays.
  const runningId =
    live?.board.phase === 'countdown' || live?.board.phase === 'playing' ? live.board.id : null
  const uncover = useEffectEvent(() => covered && onUncover())
  useEffect(() => {
    if (runningId) uncover()
  }, [runningId])

  const common = { people, extras: extras('match') }
  if (turns && turnView && !turnsGiveWay && !room.removed)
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
        view={
          liveLink.stranger && live.board.attachment
            ? { ...live, board: { ...live.board, attachment: null } }
            : live
        }
        partner={liveLink}
        onLeave={match.leave}
        onSetAside={liveLink.stranger ? undefined : () => setAsideId(live.board.id)}
      />
    )
  if (watched && !room.removed)
    return (
      <Watcher {...common} open={open} match={match} turns={turns} view={watched} onLeave={watching.stop} />
    )
  return (
    <Lobby
      open={open}
      match={match}
      turns={turns}
      watching={watching}
      company={company}
      extras={extras('lobby')}
      onResume={() => setAsideId(undefined)}
    />
  )
}

interface WatcherProps extends Tables, Omit<ComponentProps<typeof Watch>, 'link' | 'onChallenge'> {
  readonly open: OpenRoom
}

/** Winner stays on: whoever did not play may take the loser's seat, while the winner is at the table. */
function Watcher({ open, match, turns, ...props }: WatcherProps): ReactNode {
  const { board, session } = props.view
  const seat = challengersSeat(board)
  const rival = seat ? session.players[otherSeat(seat)] : undefined
  const link = useLink(open, rival)
  const occupancy = useSyncExternalStore(match.subscribe, match.occupancy)
  const played = Object.values(session.players).includes(props.people.own.id)

  function challenge(): void {
    if (!seat || !rival) return
    const choice = { game: board.game.id, options: board.options, seat, rival }
    if (session.daysApart) turns?.start(choice)
    else match.takeSeat(choice)
  }

  const mayChallenge = rival !== undefined && !played && link.path !== 'none' && !occupancy?.attended
  return <Watch {...props} link={link} onChallenge={mayChallenge ? challenge : undefined} />
}

/** In a party, whoever is awaited. */
function rivalIn(view: MatchView | null): string | undefined {
  if (!view?.board.seat) return undefined
  const { board, session } = view
  const seat =
    board.lineup === 'two-devices'
      ? otherSeat(view.board.seat)
      : session.awaited.find((each) => each !== board.seat)
  return seat && session.players[seat]
}

/** One's own result gives way to a game that the rival has just begun with somebody else. */
function rivalMovesOn(own: MatchView, watched: MatchView | null): boolean {
  if (!own.board.outcome || !watched || watched.board.outcome || watched.board.tick > 0) return false
  return Object.values(watched.session.players).some((person) => person === rivalIn(own))
}
