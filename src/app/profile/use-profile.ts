import { useSyncExternalStore } from 'react'
import { localSlot } from '../slot.ts'
import { openProfileStore } from './profile-store.ts'
import type { Profile } from './profile.ts'

export const profileStore = openProfileStore(localSlot('tandem.profile'))
addEventListener('storage', profileStore.refresh)

export function useProfile(): Profile {
  return useSyncExternalStore(profileStore.subscribe, profileStore.get)
}
