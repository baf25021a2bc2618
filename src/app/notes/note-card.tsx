import { useEffect, useRef, type ReactNode } from 'react'
import * as v from 'valibot'
import { findPerson, nameOf, type People } from '../rooms/people.ts'
import { useDraft } from '../session/drafts.ts'
import { TextField } from '../ui/fields.tsx'
import { Icon } from '../ui/icons.tsx'
import { LinkedText } from '../ui/linked-text.tsx'
import { linesOf } from './draft.ts'
import type { NoteEditor } from './edits.ts'
import { asLine, labelOf, MAX_LINE_LENGTH, wordings, type Note } from './note.ts'
import { Time } from './time.tsx'
import { words } from './words.ts'

const ItemDraft = v.string()

interface NoteCardProps {
  readonly room: string
  readonly note: Note
  readonly people: People
  readonly editor: NoteEditor
  readonly takesFocus: boolean
  readonly onEdit: () => void
  readonly onDelete: () => void
}

export function NoteCard({
  room,
  note,
  people,
  editor,
  takesFocus,
  onEdit,
  onDelete,
}: NoteCardProps): ReactNode {
  const card = useRef<HTMLElement>(null)
  useEffect(() => {
    if (takesFocus) card.current?.focus()
  }, [takesFocus])

  const [label, title, texts] = [labelOf(note), asLine(note.title), wordings(note.text)]
  const disagrees = [note.title, note.text, ...note.items.map(({ text }) => text)].some(
    (versions) => wordings(versions).length > 1,
  )
  return (
    <article ref={card} className="note" aria-label={label} tabIndex={-1}>
      <header>
        <div>
          {title && <h2 dir="auto">{title}</h2>}
          <Byline note={note} people={people} />
        </div>
        <button type="button" className="icon-button" aria-label={words.edit(label)} onClick={onEdit}>
          <Icon name="edit" />
        </button>
        <button
          type="button"
          className="icon-button"
          data-removes
          aria-label={words.delete(label)}
          onClick={onDelete}
        >
          <Icon name="bin" />
        </button>
      </header>
      {disagrees && <p className="notice">{words.disagrees}</p>}
      {texts.map(({ key, by, text }) => (
        <div key={key} className={texts.length > 1 ? 'note-version' : undefined}>
          {texts.length > 1 && <small className="muted">{nameOf(by, people)}</small>}
          <p className="note-text" dir="auto">
            <LinkedText>{text}</LinkedText>
          </p>
        </div>
      ))}
      {note.items.length > 0 && <Checklist room={room} note={note} editor={editor} />}
    </article>
  )
}

function Byline({ note, people }: Pick<NoteCardProps, 'note' | 'people'>): ReactNode {
  const { by, time } = note.edits.at(-1) ?? { by: note.author, time: note.madeAt }
  const [author, lastEditor] = [findPerson(note.author, people), findPerson(by, people)]
  const editedBy = lastEditor === people.own ? words.editedByYou : words.editedBy(nameOf(by, people))
  return (
    <small className="muted">
      {nameOf(note.author, people)} · {lastEditor !== author && `${editedBy} · `}
      <Time time={time} />
    </small>
  )
}

function Checklist({ room, note, editor }: Pick<NoteCardProps, 'room' | 'note' | 'editor'>): ReactNode {
  const [draft, setDraft] = useDraft(room, `item.${note.id}`, ItemDraft)
  const lines = linesOf(draft ?? '')
  const excess = Math.max(0, ...lines.map(({ length }) => length - MAX_LINE_LENGTH))

  function add(): void {
    if (lines.length > 0 && editor.addItems(note, lines)) setDraft(null)
  }

  return (
    <>
      <ul className="checklist">
        {note.items.map((item) => (
          <li key={item.id}>
            <label>
              <input
                type="checkbox"
                checked={item.ticks.length > 0}
                onChange={({ target }) => editor.tick(note, item, target.checked)}
              />
              <span dir="auto">
                <LinkedText>{asLine(item.text)}</LinkedText>
              </span>
            </label>
          </li>
        ))}
      </ul>
      <div className="field-row">
        <TextField
          label={words.addItem}
          enterKeyHint="done"
          isTooLong={excess > 0}
          value={draft ?? ''}
          onText={(text) => setDraft(text || null)}
          onEnter={add}
        />
        {lines.length > 0 && (
          <button type="button" className="button" disabled={excess > 0} onClick={add}>
            {words.addThis}
          </button>
        )}
      </div>
      {excess > 0 && (
        <p className="notice" role="alert">
          {words.tooLong(excess, MAX_LINE_LENGTH)}
        </p>
      )}
    </>
  )
}
