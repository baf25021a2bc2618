import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { locale } from '../../i18n/language.ts'
import { paths } from '../navigation.tsx'
import { records } from '../profile/profile-store.ts'
import { isOpen, spendInvite, type Invite } from './invites.ts'
import { nameOf, peopleOf, titleOf } from './people.ts'
import type { Room } from './room.ts'
import { useInvites, useRooms } from './use-rooms.ts'
import { words } from './words.ts'

const TIME = new Intl.DateTimeFormat(locale, { timeStyle: 'short' })

/** The open invites of one room, or all of this device's. An invite's offer spends it when it expires. */
export function InviteList({ roomId }: { readonly roomId?: string }): ReactNode {
  const rooms = useRooms()
  const open = useInvites()
    .filter(({ screen }) => !screen)
    .filter((invite) => isOpen(invite, rooms, invite.createdAt) && (!roomId || invite.room === roomId))
    .sort((a, b) => b.createdAt - a.createdAt)
  if (open.length === 0) return null
  return (
    <details className="folded" data-testid="open-invites" open={roomId !== undefined}>
      <summary className="caption">{words.invites.count(open.length)}</summary>
      <div className="stack">
        {open.map((invite) => (
          <div key={invite.id} className="room-row">
            <Link href={paths.invite(invite.id)}>
              <strong>{purposeOf(invite, rooms)}</strong>
              <small>{words.invites.made(TIME.format(invite.createdAt))}</small>
            </Link>
            <button type="button" className="button" onClick={() => spendInvite(records.invites, invite.id)}>
              {words.invites.withdraw}
            </button>
          </div>
        ))}
      </div>
    </details>
  )
}

function purposeOf({ room: roomId, person }: Invite, rooms: readonly Room[]): string {
  const room = rooms.find(({ id }) => id === roomId)
  if (!room) return words.invites.newRoom
  if (person === undefined) return words.invites.newPerson(titleOf(room))
  return person === room.person
    ? words.invites.ownDevice
    : words.invites.reconnect(nameOf(person, peopleOf(room)))
}
