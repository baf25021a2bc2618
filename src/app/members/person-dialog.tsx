import { useState, type ReactNode } from 'react'
import { Link } from 'wouter'
import { paths } from '../navigation.tsx'
import type { OpenRoom } from '../rooms/open-room.ts'
import type { Person } from '../rooms/people.ts'
import { NicknameForm } from '../rooms/room-dialog.tsx'
import { useRoomView } from '../rooms/use-rooms.ts'
import { words as roomWords } from '../rooms/words.ts'
import { Modal } from '../ui/modal.tsx'
import { useRemoval } from './use-removal.ts'

const words = roomWords.members

interface PersonDialogProps {
  readonly open: OpenRoom
  readonly person: Person
  readonly onClose: () => void
}

export function PersonDialog({ open, person, onClose }: PersonDialogProps): ReactNode {
  const { room } = useRoomView(open)
  const isOwn = person.id === room.person
  const [removing, setRemoving] = useState(isOwn)
  const hasLeft = person.devices.length === 0

  if (removing) return <RemoveDialog open={open} person={person} onClose={onClose} />
  return (
    <Modal title={person.name} onClose={onClose}>
      <NicknameForm room={room} person={person} onDone={onClose} />
      {!room.removed && (hasLeft || person.presence === 'offline') && (
        <Link className="button" href={paths.add(room.id, person.id)}>
          {hasLeft ? words.inviteBack : words.reconnect}
        </Link>
      )}
      {!room.removed && !hasLeft && (
        <button type="button" className="button danger" onClick={() => setRemoving(true)}>
          {words.remove}
        </button>
      )}
    </Modal>
  )
}

function RemoveDialog({ open, person, onClose }: PersonDialogProps): ReactNode {
  const { room } = useRoomView(open)
  const { remove, busy, problem } = useRemoval(open, onClose)
  const isPossible = open.group.status().mailbox !== 'off'
  const title = person.id === room.person ? words.removeOwnTitle : words.removeTitle(person.name)
  return (
    <Modal title={title} onClose={onClose}>
      <p className="muted">{isPossible ? words.removeWarning : words.noMailbox}</p>
      {problem && (
        <p className="notice" role="alert">
          {problem}
        </p>
      )}
      <button type="button" className="button primary" onClick={onClose}>
        {isPossible && !busy ? words.cancel : words.close}
      </button>
      {isPossible && (
        <button
          type="button"
          className="button danger"
          disabled={busy}
          onClick={() => remove(person.devices.filter((device) => device !== room.deviceId))}
        >
          {busy ? words.removing : words.removeForGood}
        </button>
      )}
    </Modal>
  )
}
