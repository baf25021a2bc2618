import {
  useEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
  type MouseEvent,
  type ReactNode,
} from 'react'
import type { Store } from '../../group/types.ts'
import { useEntries } from '../../react/hooks.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { useDraft } from '../session/drafts.ts'
import { SearchField } from '../ui/fields.tsx'
import { Bin, JustDeleted } from './bin.tsx'
import { blankDraft, draftOf, NoteDraft } from './draft.ts'
import { NoteEditor } from './edits.ts'
import { NoteCard } from './note-card.tsx'
import { NoteForm } from './note-form.tsx'
import { isInBin, isShown, matches, readNotes, wordsIn, type Note } from './note.ts'
import { words } from './words.ts'
import './notes.css'

const DOUBLE_TAP_MS = 600
const DOUBLE_TAP_PIXELS = 22

export function Notes({ open, store }: { readonly open: OpenRoom; readonly store: Store }): ReactNode {
  const { room, people } = useRoomView(open)
  const entries = useEntries(store)
  const notes = useMemo(() => (entries.length > 0 ? readNotes(store) : []), [store, entries])
  const { delivered } = useSyncExternalStore(
    (listener) => store.onStatus(listener),
    () => store.status(),
  )
  const editor = useMemo(() => new NoteEditor(store, room.person), [store, room.person])
  const [draft, setDraft] = useDraft(room.id, 'note', NoteDraft)
  const [search, setSearch] = useState('')
  /** These keep their place in the list, as an offer to undo. */
  const [deletedIds, setDeletedIds] = useState<readonly string[]>([])
  /** The note that gets the focus back, from the form or the bin. */
  const [returnTo, setReturnTo] = useState<string>()
  const swallowSecondTap = useSecondTapGuard()
  useEffect(() => editor.emptyBin(), [editor])

  function closeForm(id: string): void {
    setDraft(null)
    setReturnTo(id)
  }

  function save(edited: NoteDraft): void {
    if (!editor.save(edited)) return
    // An old search could hide the note just written.
    setSearch('')
    closeForm(edited.id)
  }

  function undelete(note: Note): void {
    editor.undelete(note)
    setDeletedIds(deletedIds.filter((id) => id !== note.id))
    setReturnTo(note.id)
  }

  if (draft)
    return <NoteForm draft={draft} onChange={setDraft} onSave={save} onCancel={() => closeForm(draft.id)} />

  const found = notes.filter((note) => matches(search, wordsIn(note)))
  const listed = found.filter((note) => isShown(note) || (isInBin(note) && deletedIds.includes(note.id)))
  return (
    <>
      <div className="field-row">
        <SearchField label={words.search} value={search} onText={setSearch} />
        <button type="button" className="button primary" onClick={() => setDraft(blankDraft())}>
          {words.add}
        </button>
      </div>
      <div className="sheet-scroll stack notes" onClickCapture={swallowSecondTap}>
        {listed.map((note) =>
          isShown(note) ? (
            <NoteCard
              key={note.id}
              room={room.id}
              note={note}
              people={people}
              editor={editor}
              takesFocus={note.id === returnTo}
              onEdit={() => setDraft(draftOf(note))}
              onDelete={() => {
                editor.delete(note)
                setDeletedIds([...deletedIds, note.id])
              }}
            />
          ) : (
            <JustDeleted
              key={note.id}
              note={note}
              onUndo={() => undelete(note)}
              onDismiss={() => setDeletedIds(deletedIds.filter((id) => id !== note.id))}
            />
          ),
        )}
        {listed.length === 0 && <p className="muted no-rows">{search ? words.noHits : words.empty}</p>}
        <Bin
          notes={found.filter(isInBin)}
          people={people}
          onRestore={undelete}
          onErase={(note) => editor.erase(note)}
        />
      </div>
      {/* Always one line, so that the cards do not move under a finger. */}
      {notes.length > 0 && (
        <small className="muted notes-state">{delivered ? words.sent : words.waiting}</small>
      )}
    </>
  )
}

/** After a tap on a button marked `data-removes` the list closes up, and a second tap would hit what has moved there. */
function useSecondTapGuard(): (event: MouseEvent) => void {
  const last = useRef({ x: 0, y: 0, at: -Infinity })
  return (event) => {
    const { clientX, clientY, timeStamp, target, detail } = event
    // A click that a key made has no place.
    if (detail === 0) return
    const { x, y, at } = last.current
    if (timeStamp - at < DOUBLE_TAP_MS && Math.hypot(clientX - x, clientY - y) < DOUBLE_TAP_PIXELS) {
      event.preventDefault()
      event.stopPropagation()
    } else if (target instanceof Element && target.closest('[data-removes]'))
      last.current = { x: clientX, y: clientY, at: timeStamp }
  }
}
