import { useState } from 'react'
import * as v from 'valibot'
import { localStorageArea } from '../storage/local-storage.ts'

/** What storage refused, so that it still outlasts a change of screen. */
const unsaved = new Map<string, unknown>()

const prefixOf = (room: string): string => `tandem.draft.${room}.`

/**
 * State that outlasts its screen and the page, for what someone is in the middle of writing. Null is no draft.
 * The room and the name must stay the same for the life of the component.
 */
export function useDraft<T>(
  room: string,
  name: string,
  schema: v.GenericSchema<unknown, T>,
): readonly [T | null, (draft: T | null) => void] {
  const key = prefixOf(room) + name
  const [draft, setDraft] = useState(() => {
    const stored = v.safeParse(schema, unsaved.get(key) ?? localStorageArea.item(key).read())
    return stored.success ? stored.output : null
  })

  function keep(next: T | null): void {
    setDraft(next)
    unsaved.delete(key)
    if (next === null) localStorageArea.remove(key)
    else if (!localStorageArea.item(key).write(next)) unsaved.set(key, next)
  }

  return [draft, keep]
}

export function forgetDrafts(room: string): void {
  for (const key of [...localStorageArea.keys(), ...unsaved.keys()]) {
    if (!key.startsWith(prefixOf(room))) continue
    unsaved.delete(key)
    localStorageArea.remove(key)
  }
}
