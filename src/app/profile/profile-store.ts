import { openSaved, type Saved } from '../saved.ts'
import type { Slot } from '../slot.ts'
import { createProfile, ProfileSchema, type Profile } from './profile.ts'

export function openProfileStore(slot: Slot): Saved<Profile> {
  const store = openSaved(slot, ProfileSchema, createProfile())
  // A new device's id must be the same after a reload, and in its other tabs.
  store.update((profile) => profile)
  return store
}
