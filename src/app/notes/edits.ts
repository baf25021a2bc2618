/** What people do to notes. `note.ts` describes the keys. */
import type { Store } from '../../group/types.ts'
import type { Transaction, Value } from '../../store/types.ts'
import { ignoreStorageFailure, uniqueId } from '../session/shared-stores.ts'
import { blankDraft, draftOf, excessOf, isBlank, withItems, type Field, type NoteDraft } from './draft.ts'
import { isDerived, isInBin, readNotes, type Item, type Note, type Versions } from './note.ts'

export const BIN_DAYS = 30
const DAY_MS = 86_400_000

/** One transaction on one note. */
interface Edit {
  add(part: string, text?: string): void
  drop(keys: readonly string[]): void
}

const keysOf = (versions: Versions): string[] => versions.map(({ key }) => key)

export class NoteEditor {
  readonly #store: Store
  readonly #person: string
  readonly #now: () => number

  constructor(store: Store, person: string, now: () => number = Date.now) {
    this.#store = store
    this.#person = person
    this.#now = now
  }

  /** Writes the fields that were changed. Returns false, and writes nothing, if the draft is blank or too long. */
  save(draft: NoteDraft): boolean {
    if (isBlank(draft) || excessOf(draft)) return false
    const note = readNotes(this.#store).find(({ id }) => id === draft.id)
    const fields: (readonly [string, Field, Versions | undefined])[] = [
      ['title', draft.title, note?.title],
      ['text', draft.text, note?.text],
      ...draft.items.map((item) => {
        const stored = note?.items.find(({ id }) => id === item.id)
        return [`item.${item.id}`, item, stored?.text] as const
      }),
    ]
    const isDeleted = !note?.edits.length
    // A note that was erased under its editor comes back as the editor shows it.
    const changed = fields.filter(
      ([, { text, was }, stored]) => text.trim() !== was?.trim() || (isDeleted && !stored?.length),
    )
    if (changed.length === 0 && !isDeleted) return true
    this.#edit(draft.id, note, (edit) => {
      if (!note) edit.add('made')
      for (const [part, { from, text }] of changed) {
        edit.drop(from)
        if (text.trim() !== '') edit.add(part, text.trim())
        else edit.drop(keysOf(note?.items.find(({ id }) => part === `item.${id}`)?.ticks ?? []))
      }
    })
    return true
  }

  /** Touches no other field, so versions that disagree stay as they are. */
  addItems(note: Note, texts: readonly string[]): boolean {
    const added = withItems(draftOf(note), texts).items.slice(note.items.length)
    return this.save({ ...blankDraft(), id: note.id, items: added })
  }

  /** Unticking takes away only the ticks that it has seen. */
  tick(note: Note, item: Item, isTicked: boolean): void {
    this.#edit(note.id, note, (edit) =>
      isTicked ? edit.add(`tick.${item.id}`) : edit.drop(keysOf(item.ticks)),
    )
  }

  /** Its words stay in the store, so an edit made apart brings back the whole note. */
  delete(note: Note): void {
    this.#write(note.id, (edit) => {
      edit.drop(keysOf(note.edits))
      edit.add('deleted')
    })
  }

  undelete(note: Note): void {
    this.#edit(note.id, note, () => {})
  }

  /** Who made and who deleted it is kept, for a backup that would bring it back. */
  erase(note: Note): void {
    const erased = note.keys.filter((key) => !/^note\/[^/]+\/(made|deleted)\//.test(key))
    void ignoreStorageFailure(this.#store.transact((writes) => erased.forEach((key) => writes.delete(key))))
  }

  /** Erases the notes that have been in the bin for long enough. */
  emptyBin(): void {
    const before = this.#now() - BIN_DAYS * DAY_MS
    for (const note of readNotes(this.#store))
      if (isInBin(note) && note.deletions.every(({ time }) => time < before)) this.erase(note)
  }

  #edit(id: string, note: Note | undefined, change: (edit: Edit) => void): void {
    this.#write(id, (edit) => {
      change(edit)
      if (note) edit.drop(keysOf([...note.edits, ...note.deletions]))
      edit.add('edited')
    })
  }

  #write(id: string, change: (edit: Edit) => void): void {
    const [by, time] = [this.#person, this.#now()]
    const editWith = (writes: Transaction<Record<string, Value>>): Edit => ({
      add: (part, text) =>
        writes.put(`note/${id}/${part}/${uniqueId()}`, { by, time, ...(text && { text }) }),
      drop: (keys) => keys.forEach((key) => (isDerived(key) ? writes.put(key, null) : writes.delete(key))),
    })
    void ignoreStorageFailure(this.#store.transact((writes) => change(editWith(writes))))
    // Asking sends it to the mailbox at once: a phone is often put away just after a tick. The page shows what waits.
    this.#store.delivered().catch(() => {})
  }
}
