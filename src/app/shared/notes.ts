import type { KeyValues } from '../../store/types.ts'
import { authoredKey } from './people.ts'
import { despiteStorage } from './writes.ts'

export const NOTES_STORE = 'notes'
export const MAX_NOTE_NAME_LENGTH = 80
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
  void despiteStorage(
    store.transact((writes) => {
      if (replaces !== null) writes.delete(replaces)
      writes.put(key, text)
    }),
  )
  return true
}
