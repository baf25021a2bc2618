import { useSyncExternalStore } from 'react'
import * as v from 'valibot'
import { localSlot } from '../slot.ts'

export const THEMES = ['system', 'light', 'dark'] as const

/** A damaged field falls back alone, and the fields of a newer version are kept. */
const PreferencesSchema = v.looseObject({
  theme: v.fallback(v.picklist(THEMES), 'system'),
  sound: v.fallback(v.boolean(), true),
  vibration: v.fallback(v.boolean(), true),
})
export type Preferences = v.InferOutput<typeof PreferencesSchema>

const slot = localSlot('tandem.preferences')
const listeners = new Set<() => void>()
let current = stored()

function stored(): Preferences {
  const found = v.safeParse(PreferencesSchema, slot.read())
  return found.success ? found.output : v.parse(PreferencesSchema, {})
}

function adopt(next: Preferences): void {
  current = next
  for (const listener of listeners) listener()
}

addEventListener('storage', () => adopt(stored()))

export const preferences = {
  get: (): Preferences => current,
  update(changes: Partial<Preferences>): void {
    adopt({ ...current, ...changes })
    slot.write(current)
  },
  subscribe: (listener: () => void): (() => void) => {
    listeners.add(listener)
    return () => listeners.delete(listener)
  },
}

export function usePreferences(): Preferences {
  return useSyncExternalStore(preferences.subscribe, preferences.get)
}
