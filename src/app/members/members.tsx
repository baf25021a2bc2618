import { useState, type ReactNode } from 'react'
import { Link } from 'wouter'
import { paths } from '../navigation.tsx'
import { InviteList } from '../rooms/invite-list.tsx'
import type { OpenRoom } from '../rooms/open-room.ts'
import { everyone, type Person } from '../rooms/people.ts'
import { ForgetDialog } from '../rooms/room-dialog.tsx'
import { isFull, MAX_DEVICES } from '../rooms/room.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { words as roomWords } from '../rooms/words.ts'
import { Icon } from '../ui/icons.tsx'
import { PersonDialog } from './person-dialog.tsx'
import './members.css'

const words = roomWords.members

interface MembersProps {
  readonly open: OpenRoom
  /** The ways to the backup and the inspector. */
  readonly children: ReactNode
}

/** The sheet's page for who is in the room, and for what concerns the room as a whole. */
export function Members({ open, children }: MembersProps): ReactNode {
  const { room, people } = useRoomView(open)
  const [managedId, setManagedId] = useState<string>()
  const [leaving, setLeaving] = useState(false)
  const managed = everyone(people).find(({ id }) => id === managedId)

  function stateOf(person: Person): string {
    const { devices, presence } = person
    if (devices.length === 0) return words.left
    if (person.screen) return words.screen(presence === 'waiting')
    const state = words.presence[person === people.own ? 'waiting' : presence]
    return devices.length > 1 ? `${state} · ${words.devices(devices.length)}` : state
  }

  return (
    <div className="sheet-scroll stack members">
      <ul className="stack" aria-label={words.title}>
        {everyone(people).map((person) => {
          const isOwn = person === people.own
          return (
            <li key={person.id} className="room-row" data-presence={isOwn ? 'online' : person.presence}>
              <span>
                <strong>{isOwn ? words.own(person.name) : person.name}</strong>
                <small className={person.devices.length > 0 ? 'presence' : undefined}>
                  {stateOf(person)}
                </small>
              </span>
              {(!isOwn || person.devices.length > 1) && (
                <button
                  type="button"
                  className="icon-button"
                  aria-label={words.manage(person.name)}
                  onClick={() => setManagedId(person.id)}
                >
                  <Icon name="edit" />
                </button>
              )}
            </li>
          )
        })}
      </ul>
      {!room.removed &&
        (isFull(room) ? (
          <p className="muted">{words.full(MAX_DEVICES)}</p>
        ) : (
          <>
            <div className="button-row">
              <Link className="button primary" href={paths.add(room.id)}>
                {words.addPerson}
              </Link>
              <Link className="button" href={paths.add(room.id, room.person)}>
                {words.addDevice}
              </Link>
            </div>
            <small className="muted">{words.addPersonNote}</small>
          </>
        ))}
      <InviteList roomId={room.id} />
      {!room.removed && (
        <>
          <button
            type="button"
            className="button"
            data-testid="use-as-screen"
            onClick={() => open.setScreen(true)}
          >
            {words.showOnScreen}
          </button>
          <small className="muted">{words.showOnScreenNote}</small>
        </>
      )}
      {children}
      <button type="button" className="button danger" onClick={() => setLeaving(true)}>
        {words.leave}
      </button>
      {managed && <PersonDialog open={open} person={managed} onClose={() => setManagedId(undefined)} />}
      {leaving && <ForgetDialog room={room} onClose={() => setLeaving(false)} />}
    </div>
  )
}
