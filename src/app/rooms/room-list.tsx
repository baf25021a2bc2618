import { useEffect, useState, type ReactNode } from 'react'
import { Link } from 'wouter'
import { GAMES } from '../../games/index.ts'
import { paths } from '../navigation.tsx'
import { Icon } from '../ui/icons.tsx'
import { InviteList } from './invite-list.tsx'
import type { RoomView } from './open-room.ts'
import { listOfNames, nameOf, peopleOf, titleOf, type Presence } from './people.ts'
import { RoomDialog } from './room-dialog.tsx'
import { isScreen, listed, type Room } from './room.ts'
import { eraseFailures, useRooms, useViews } from './use-rooms.ts'
import { words } from './words.ts'
import '../../games/kit/screen-reader.css'
import './rooms.css'

/** Later ones are folded away, unless something in them wants attention. */
const MAX_SHOWN = 4
const BY_INTEREST: readonly Presence[] = ['waiting', 'online', 'busy', 'offline']

export function RoomList(): ReactNode {
  const opened = useViews()
  const views = listed(useRooms()).map(
    (room): RoomView => opened.get(room.id) ?? { room, people: peopleOf(room), unread: 0, turn: null },
  )
  const [editedId, setEditedId] = useState<string>()
  const [eraseFailed, setEraseFailed] = useState(false)
  useEffect(() => eraseFailures.add(() => setEraseFailed(true)), [])

  const edited = views.find(({ room }) => room.id === editedId)?.room
  const folded = views.filter((view, at) => at >= MAX_SHOWN && !wantsAttention(view))
  const rowOf = (view: RoomView): ReactNode => (
    <RoomRow key={view.room.id} view={view} onEdit={() => setEditedId(view.room.id)} />
  )
  return (
    <>
      {views.filter((view) => !folded.includes(view)).map(rowOf)}
      {folded.length > 0 && (
        <details className="folded">
          <summary className="caption">{words.others}</summary>
          <div className="stack">{folded.map(rowOf)}</div>
        </details>
      )}
      <InviteList />
      {eraseFailed && <output className="notice">{words.notErased}</output>}
      {edited && <RoomDialog room={edited} onClose={() => setEditedId(undefined)} />}
    </>
  )
}

function presenceIn({ people }: RoomView): Presence {
  return BY_INTEREST.find((each) => people.players.some(({ presence }) => presence === each)) ?? 'unknown'
}

function wantsAttention(view: RoomView): boolean {
  return view.unread > 0 || view.turn?.person === view.room.person || presenceIn(view) === 'waiting'
}

function RoomRow({ view, onEdit }: { readonly view: RoomView; readonly onEdit: () => void }): ReactNode {
  const { room, people, unread, turn } = view
  const title = titleOf(room, people)
  const game = GAMES.find(({ id }) => id === turn?.game)?.title
  const isOurTurn = turn?.person === room.person
  return (
    <div className="room-row" data-testid="partner" data-presence={presenceIn(view)}>
      <Link href={paths.room(room.id)}>
        <strong>{canPlayIn(room, view) ? words.playWith(title) : title}</strong>
        <small className="presence">{whoIsThere(view)}</small>
        {turn && game && (
          <small className="turn" data-own={isOurTurn}>
            {turn.over
              ? words.row.gameOver(game)
              : isOurTurn
                ? words.row.yourTurn(game)
                : words.row.theirTurn(game, nameOf(turn.person, people))}
          </small>
        )}
        {unread > 0 && (
          <span className="unread-count" data-testid="unread">
            <span aria-hidden="true">{unread > 99 ? '99+' : unread}</span>
            <span className="spoken">{words.row.unread(unread)}</span>
          </span>
        )}
      </Link>
      <button type="button" className="icon-button" aria-label={words.edit(title)} onClick={onEdit}>
        <Icon name="edit" />
      </button>
    </div>
  )
}

function canPlayIn(room: Room, { people }: RoomView): boolean {
  return room.title === undefined && !room.removed && !isScreen(room) && people.players.length > 0
}

function whoIsThere(view: RoomView): string {
  const { players, others, former } = view.people
  if (view.room.removed) return words.row.removed
  if (isScreen(view.room)) return words.row.screen
  if (players.length === 0 && others.length > 0) return words.row.noPlayers
  if (players.length === 0) return former.length > 0 ? words.row.left : words.row.alone
  const best = presenceIn(view)
  if (players.length === 1 || best === 'unknown') return words.presence[best]
  if (best === 'offline') return words.row.nobodyOnline
  const named = (wanted: readonly Presence[]): string =>
    listOfNames(players.filter(({ presence }) => wanted.includes(presence)))
  const [waiting, online] = [named(['waiting']), named(['online', 'busy'])]
  return [waiting && words.row.waiting(waiting), online && words.row.online(online)]
    .filter(Boolean)
    .join(' · ')
}
