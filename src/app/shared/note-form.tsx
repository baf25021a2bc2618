import { useState, type ReactNode } from 'react'
import { MAX_NOTE_LENGTH, MAX_NOTE_NAME_LENGTH, type NoteDraft } from './notes.ts'
import { words } from './words.ts'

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
        aria-label={words.data.name}
        placeholder={words.data.name}
        maxLength={MAX_NOTE_NAME_LENGTH}
        value={draft.name}
        onChange={({ target }) => setDraft({ ...draft, name: target.value })}
      />
      <textarea
        className="field"
        aria-label={words.data.value}
        placeholder={words.data.value}
        maxLength={MAX_NOTE_LENGTH}
        value={draft.text}
        onChange={({ target }) => setDraft({ ...draft, text: target.value })}
      />
      {takenName === draft.name && (
        <p className="notice" role="alert">
          {words.data.nameTaken}
        </p>
      )}
      <div className="button-row">
        <button type="button" className="button" onClick={onDone}>
          {words.data.cancel}
        </button>
        <button className="button primary" disabled={draft.name.trim() === ''}>
          {words.data.save}
        </button>
      </div>
    </form>
  )
}
