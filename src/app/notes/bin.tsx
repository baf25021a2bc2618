import type { ReactNode } from 'react'
import { findPerson, nameOf, type People } from '../rooms/people.ts'
import { Icon } from '../ui/icons.tsx'
import { BIN_DAYS } from './edits.ts'
import { labelOf, type Note } from './note.ts'
import { Time } from './time.tsx'
import { words } from './words.ts'

interface JustDeletedProps {
  readonly note: Note
  readonly onUndo: () => void
  readonly onDismiss: () => void
}

/** Stands where the note stood. Undo is not where the bin was, so a slow double tap does not reach it. */
export function JustDeleted({ note, onUndo, onDismiss }: JustDeletedProps): ReactNode {
  return (
    <div className="note-deleted">
      <output>{words.bin.deleted(labelOf(note))}</output>
      <button type="button" className="button" autoFocus onClick={onUndo}>
        {words.bin.undo}
      </button>
      <button
        type="button"
        className="icon-button"
        data-removes
        aria-label={words.bin.dismiss}
        onClick={onDismiss}
      >
        <Icon name="close" />
      </button>
    </div>
  )
}

interface BinProps {
  readonly notes: readonly Note[]
  readonly people: People
  readonly onRestore: (note: Note) => void
  readonly onErase: (note: Note) => void
}

/** Anyone can delete a note, so anyone can bring it back. */
export function Bin({ notes, people, onRestore, onErase }: BinProps): ReactNode {
  if (notes.length === 0) return null
  return (
    <details className="note-bin">
      <summary className="muted">{words.bin.title(notes.length)}</summary>
      <div className="stack">
        <small className="muted">{words.bin.about(BIN_DAYS)}</small>
        {notes.map((note) => {
          const [label, deletion] = [labelOf(note), note.deletions.at(-1)]
          return (
            <div key={note.id} className="note" role="group" aria-label={label}>
              <div>
                <h2 dir="auto">{label}</h2>
                {deletion && (
                  <small className="muted">
                    {findPerson(deletion.by, people) === people.own
                      ? words.bin.deletedByYou
                      : words.bin.deletedBy(nameOf(deletion.by, people))}{' '}
                    · <Time time={deletion.time} />
                  </small>
                )}
              </div>
              <div className="button-row note-actions">
                <button type="button" className="button" data-removes onClick={() => onRestore(note)}>
                  {words.bin.restore}
                </button>
                <button type="button" className="button danger" data-removes onClick={() => onErase(note)}>
                  {words.bin.erase}
                </button>
              </div>
            </div>
          )
        })}
      </div>
    </details>
  )
}
