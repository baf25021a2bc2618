import { useSyncExternalStore, type ReactNode } from 'react'
import type { MatchControls } from '../../match/view.ts'
import { useLink } from '../link-status/link-status.tsx'
import { Play } from '../play/play.tsx'
import type { OpenRoom } from '../rooms/open-room.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { NoSession } from '../session/notices.tsx'
import { useMatch } from '../session/use-session.ts'
import { Lobby } from './lobby.tsx'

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

/** The lobby or the match. The engine runs only while this is on the screen. */
export function RoomTable(props: RoomTableProps): ReactNode {
  const { people } = useRoomView(props.open)
  const match = useMatch(props.open, people.others[0]?.devices.at(-1) ?? 'nobody')
  return typeof match === 'string' ? <NoSession state={match} /> : <LobbyOrMatch {...props} match={match} />
}

function LobbyOrMatch({
  open,
  company,
  extras,
  match,
}: RoomTableProps & { readonly match: MatchControls }): ReactNode {
  const view = useSyncExternalStore(match.subscribe, match.view)
  const { people } = useRoomView(open)
  const link = useLink(open, people.others[0])
  if (!view || view.left[view.seat])
    return <Lobby match={match} company={company} partner={link} extras={extras('lobby')} />
  return (
    <Play
      match={match}
      // This app sends a stranger no photo, and shows none that an altered one sends.
      view={link.stranger && view.attachment ? { ...view, attachment: null } : view}
      ownName={people.own.name}
      partner={link}
      extras={extras('match')}
      onLeave={match.leave}
    />
  )
}
