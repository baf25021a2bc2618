import { useState, type ReactNode } from 'react'
import type { SharedStore } from '../../group/internal.ts'
import { STORE_NAME as MATCH_STORE } from '../../match/records/match-store.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { NOTES_STORE, storeNamed } from '../session/shared-stores.ts'
import { NoteForm, saveNote, type NoteDraft } from './notes.tsx'
import { StoreTable } from './store-table.tsx'
import { words } from './words.ts'

const BLANK: NoteDraft = { replaces: null, name: '', text: '' }

export function StoreInspector({ open }: { readonly open: OpenRoom }): ReactNode {
  const { people } = useRoomView(open)
  const stores = open.group.sharedStores()
  const notes = storeNamed(stores, NOTES_STORE).store
  const [search, setSearch] = useState('')
  const [draft, setDraft] = useState<NoteDraft>()

  function save(note: NoteDraft): boolean {
    // An old search could hide the note just written.
    setSearch('')
    return saveNote(notes, people.own.id, note)
  }

  if (draft) return <NoteForm initial={draft} onSave={save} onDone={() => setDraft(undefined)} />
  return (
    <>
      <div className="field-row">
        <input
          className="field"
          type="search"
          aria-label={words.search}
          placeholder={words.search}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <button type="button" className="button primary" onClick={() => setDraft(BLANK)}>
          {words.add}
        </button>
      </div>
      <div className="sheet-scroll store-tables">
        {stores.toSorted(notesFirst).map((shared) => (
          <StoreTable key={shared.name} shared={shared} people={people} search={search} onEdit={setDraft} />
        ))}
        <p className="muted no-rows">{search ? words.noHits : words.empty}</p>
      </div>
    </>
  )
}

/** Then the match, whose keys tick, before the long list of messages. */
function notesFirst(a: SharedStore, b: SharedStore): number {
  const rank = ({ name }: SharedStore): number => (name === NOTES_STORE ? 0 : name === MATCH_STORE ? 1 : 2)
  return rank(a) - rank(b) || a.name.localeCompare(b.name)
}
