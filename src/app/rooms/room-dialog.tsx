import { useState, type ReactNode } from 'react'
import { MAX_NAME_LENGTH, tidyName } from '../profile/profile.ts'
import { records } from '../profile/profile-store.ts'
import { Modal } from '../ui/modal.tsx'
import { peopleOf, titleOf } from './people.ts'
import type { Room, StoredPerson } from './room.ts'
import { leaveRoom } from './use-rooms.ts'
import { words } from './words.ts'

interface RoomDialogProps {
  readonly room: Room
  readonly onClose: () => void
}

/** A room of two is renamed by giving the other person a nickname, so that every screen agrees. */
export function RoomDialog({ room, onClose }: RoomDialogProps): ReactNode {
  const [forgetting, setForgetting] = useState(false)
  const [partner, ...more] = room.title === undefined ? peopleOf(room).players : []
  if (forgetting) return <ForgetDialog room={room} onClose={onClose} />
  return (
    <Modal title={titleOf(room)} onClose={onClose}>
      {partner && more.length === 0 ? (
        <NicknameForm room={room} person={partner} onDone={onClose} />
      ) : (
        <NameForm
          label={words.roomName}
          initial={room.title ?? ''}
          placeholder={titleOf({ ...room, title: undefined })}
          onName={(name) => {
            records.rooms.update(room.id, (latest) => ({ ...latest, title: name || undefined }))
            onClose()
          }}
        />
      )}
      <button type="button" className="button danger" onClick={() => setForgetting(true)}>
        {words.forget}
      </button>
    </Modal>
  )
}

export function ForgetDialog({ room, onClose }: RoomDialogProps): ReactNode {
  return (
    <Modal title={words.forgetTitle(titleOf(room))} onClose={onClose}>
      <p className="muted">{words.forgetWarning}</p>
      <button type="button" className="button primary" onClick={onClose}>
        {words.keep}
      </button>
      <button type="button" className="button danger" onClick={() => leaveRoom(room.id)}>
        {words.forgetForGood}
      </button>
    </Modal>
  )
}

interface NicknameFormProps {
  readonly room: Room
  readonly person: Pick<StoredPerson, 'id'>
  readonly onDone: () => void
}

/** A blank name goes back to the person's own. */
export function NicknameForm({ room, person: { id }, onDone }: NicknameFormProps): ReactNode {
  const chosen = room.people.find((person) => person.id === id)?.name ?? ''
  function rename(name: string): void {
    records.rooms.update(room.id, (latest) => {
      const { [id]: _before, ...nicknames } = latest.nicknames
      return { ...latest, nicknames: name && name !== chosen ? { ...nicknames, [id]: name } : nicknames }
    })
    onDone()
  }
  return (
    <NameForm
      label={words.nickname}
      initial={room.nicknames[id] ?? chosen}
      placeholder={chosen}
      onName={rename}
    />
  )
}

interface NameFormProps extends Readonly<Record<'label' | 'initial' | 'placeholder', string>> {
  readonly onName: (name: string) => void
}

function NameForm({ label, initial, placeholder, onName }: NameFormProps): ReactNode {
  const [draft, setDraft] = useState(initial)
  return (
    <form className="stack" action={() => onName(tidyName(draft))}>
      <label className="nickname">
        <small className="muted">{label}</small>
        <input
          value={draft}
          placeholder={placeholder}
          maxLength={MAX_NAME_LENGTH}
          autoComplete="off"
          enterKeyHint="done"
          spellCheck={false}
          onChange={({ target }) => setDraft(target.value)}
        />
      </label>
      <button type="submit" className="button primary">
        {words.done}
      </button>
    </form>
  )
}
