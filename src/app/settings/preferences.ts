import { useSyncExternalStore } from 'react'
import * as v from 'valibot'
import { Listeners } from '../../base/listeners.ts'
import { localStorageItem } from '../storage/local-storage.ts'

export const THEMES = ['system', 'light', 'dark'] as const

/** A damaged field falls back alone, and the fields of a newer version are kept. */
const PreferencesSchema = v.looseObject({
  theme: v.fallback(v.picklist(THEMES), 'system'),
  sound: v.fallback(v.boolean(), true),
  vibration: v.fallback(v.boolean(), true),
})
export type Preferences = v.InferOutput<typeof PreferencesSchema>

const item = localStorageItem('tandem.preferences')
const listeners = new Listeners()
let current = stored()

function stored(): Preferences {
  const found = v.safeParse(PreferencesSchema, item.read())
  return found.success ? found.output : v.parse(PreferencesSchema, {})
}

function adopt(next: Preferences): void {
  current = next
  listeners.emit()
}

addEventListener('storage', () => adopt(stored()))

export const preferences = {
  get: (): Preferences => current,
  update(changes: Partial<Preferences>): void {
    adopt({ ...current, ...changes })
    item.write(current)
  },
  subscribe: listeners.add,
}

export function usePreferences(): Preferences {
  return useSyncExternalStore(preferences.subscribe, preferences.get)
}
