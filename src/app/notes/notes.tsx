import { useState, type ReactNode } from 'react'
import type { KeyValues } from '../../store/types.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { authoredKey, ignoreStorageFailure } from '../session/shared-stores.ts'
import { words } from './words.ts'

const MAX_NOTE_NAME_LENGTH = 80
export const MAX_NOTE_LENGTH = 2000

export interface NoteDraft {
  /** The key of the note being edited. */
  readonly replaces: string | null
  readonly name: string
  readonly text: string
}

/** Returns false, and writes nothing, if another note of this author has the name. */
export function saveNote(store: KeyValues, author: string, { replaces, name, text }: NoteDraft): boolean {
  // A field's length limit may cut an emoji in half, and a key must be well-formed.
  const key = authoredKey(author, name.trim().replace(/\p{Surrogate}/gu, ''))
  if (key !== replaces && store.get(key) !== undefined) return false
  void ignoreStorageFailure(
    store.transact((writes) => {
      if (replaces !== null) writes.delete(replaces)
      writes.put(key, text)
    }),
  )
  return true
}

interface NoteFormProps {
  readonly initial: NoteDraft
  /** Says whether the name was free. */
  readonly onSave: (draft: NoteDraft) => boolean
  readonly onDone: () => void
}

function focusOnMount(field: HTMLElement | null): void {
  field?.focus()
}

export function NoteForm({ initial, onSave, onDone }: NoteFormProps): ReactNode {
  const [draft, setDraft] = useState(initial)
  const [takenName, setTakenName] = useState<string>()
  return (
    <form
      className="stack note-form"
      onSubmit={(event) => {
        event.preventDefault()
        if (onSave(draft)) onDone()
        else setTakenName(draft.name)
      }}
    >
      <input
        className="field"
        ref={focusOnMount}
        aria-label={words.name}
        placeholder={words.name}
        maxLength={MAX_NOTE_NAME_LENGTH}
        value={draft.name}
        onChange={({ target }) => setDraft({ ...draft, name: target.value })}
      />
      <textarea
        className="field"
        aria-label={words.value}
        placeholder={words.value}
        maxLength={MAX_NOTE_LENGTH}
        value={draft.text}
        onChange={({ target }) => setDraft({ ...draft, text: target.value })}
      />
      {takenName === draft.name && (
        <p className="notice" role="alert">
          {words.nameTaken}
        </p>
      )}
      <div className="button-row">
        <button type="button" className="button" onClick={onDone}>
          {words.cancel}
        </button>
        <button className="button primary" disabled={draft.name.trim() === ''}>
          {words.save}
        </button>
      </div>
    </form>
  )
}

export function Notes(_props: { readonly open: OpenRoom; readonly store: KeyValues }): ReactNode {
  return null
}
