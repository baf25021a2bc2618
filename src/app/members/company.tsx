import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { sentences } from '../../i18n/language.ts'
import { paths } from '../navigation.tsx'
import { records } from '../profile/profile-store.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { hasCompany, type Person } from '../rooms/people.ts'
import { isFull } from '../rooms/room.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { words as roomWords } from '../rooms/words.ts'
import { Icon } from '../ui/icons.tsx'
import { useRemoval } from './use-removal.ts'
import './members.css'

const words = roomWords.members

/** The top of the lobby: who is in the room, and what its user should know about that. */
export function Company({ open }: { readonly open: OpenRoom }): ReactNode {
  const { room, people } = useRoomView(open)
  const returned = people.others.find(({ devices }) => devices.some((id) => room.replaced.includes(id)))
  const hasScreenOn = people.others.some(({ screen, presence }) => screen && presence === 'waiting')
  return (
    <>
      <div className="company">
        <ul aria-label={words.title}>
          <li data-presence="waiting">
            <span>{people.own.name}</span> <small className="muted">{words.you}</small>
          </li>
          {people.players.map(({ id, name, presence }) => (
            <li key={id} data-presence={presence}>
              <strong>{name}</strong>
              <span className="spoken">{words.presence[presence]}</span>
            </li>
          ))}
          {hasScreenOn && (
            <li className="muted" data-presence="waiting">
              {roomWords.bigScreen}
            </li>
          )}
        </ul>
        {!room.stranger && !room.removed && !isFull(room) && (
          <Link
            className="icon-button"
            href={paths.add(room.id)}
            data-testid="add-person"
            aria-label={words.addPerson}
          >
            <Icon name="add-person" />
          </Link>
        )}
      </div>
      {room.removed && <output className="notice">{words.removed}</output>}
      {!room.removed && people.players.length === 0 && (
        <output className="notice">{hasCompany(people) ? words.awaitingPlayers : words.alone}</output>
      )}
      {!room.removed && returned && <OldPhone key={returned.id} open={open} person={returned} />}
    </>
  )
}

/** Nothing tells one of a person's earlier devices from another, so they go or stay together. */
function OldPhone({ open, person }: { readonly open: OpenRoom; readonly person: Person }): ReactNode {
  const old = useRoomView(open).room.replaced.filter((id) => person.devices.includes(id))
  const { remove, busy, problem } = useRemoval(open)
  const canShutOut = open.group.status().mailbox !== 'off'
  const advice = !canShutOut
    ? words.cannotShutOut
    : old.length > 1
      ? words.removeSeveral(old.length)
      : words.removeIfLost
  const drop = (): void => (canShutOut ? remove(old) : old.forEach((id) => void open.unlist(id)))
  const keep = (): void =>
    records.rooms.update(open.id, (room) => ({
      ...room,
      replaced: room.replaced.filter((id) => !old.includes(id)),
    }))
  return (
    <div className="notice no-path" data-testid="old-phone">
      <output>{problem ?? sentences(words.replaced(person.name), advice)}</output>
      <div className="next-steps">
        <button type="button" disabled={busy} onClick={drop}>
          {busy ? words.removing : canShutOut ? words.removeOld(old.length) : words.unlistOld}
        </button>
        <button type="button" disabled={busy} onClick={keep}>
          {words.keepOld}
        </button>
      </div>
    </div>
  )
}
