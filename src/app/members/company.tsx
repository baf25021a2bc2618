import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { paths } from '../navigation.tsx'
import { records } from '../profile/profile-store.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { nameOf } from '../rooms/people.ts'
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
  const [replaced] = room.replaced
  return (
    <>
      <div className="company">
        <ul aria-label={words.title}>
          <li data-presence="waiting">{words.own(people.own.name)}</li>
          {people.others.map(({ id, name, presence }) => (
            <li key={id} data-presence={presence}>
              <strong>{name}</strong>
              <span className="spoken">{words.presence[presence]}</span>
            </li>
          ))}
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
      {!room.removed && people.others.length === 0 && <output className="notice">{words.alone}</output>}
      {!room.removed && replaced && <OldPhone key={replaced} open={open} device={replaced} />}
    </>
  )
}

function OldPhone({ open, device }: { readonly open: OpenRoom; readonly device: string }): ReactNode {
  const { people } = useRoomView(open)
  const { remove, busy, problem } = useRemoval(open)
  const canShutOut = open.group.status().mailbox !== 'off'
  const keep = (): void =>
    records.rooms.update(open.id, (room) => ({
      ...room,
      replaced: room.replaced.filter((id) => id !== device),
    }))
  return (
    <div className="notice no-path" data-testid="old-phone">
      <output>
        {problem ?? (canShutOut ? words.replaced : words.replacedForGood)(nameOf(device, people))}
      </output>
      <div className="next-steps">
        <button
          type="button"
          disabled={busy}
          onClick={() => (canShutOut ? remove([device]) : void open.unlist(device))}
        >
          {busy ? words.removing : canShutOut ? words.removeOld : words.unlistOld}
        </button>
        <button type="button" disabled={busy} onClick={keep}>
          {words.keepOld}
        </button>
      </div>
    </div>
  )
}
