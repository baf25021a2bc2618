import * as v from 'valibot'
import type { Slot } from '../slot.ts'
import { createProfile, PROFILE_FORMAT, ProfileSchema, type Profile } from './profile.ts'

const NewerFormat = v.object({ format: v.pipe(v.number(), v.gtValue(PROFILE_FORMAT)) })

export interface ProfileStore {
  get: () => Profile
  /** False while the profile lives in memory only. */
  isSaved: () => boolean
  update: (change: (profile: Profile) => Profile) => void
  /** Takes up what another tab has written. */
  refresh: () => void
  subscribe: (listener: () => void) => () => void
}

export function openProfileStore(slot: Slot): ProfileStore {
  const listeners = new Set<() => void>()
  let profile = stored() ?? createProfile()
  let saved = save()

  function stored(): Profile | undefined {
    const result = v.safeParse(ProfileSchema, slot.read())
    return result.success ? result.output : undefined
  }

  /** A newer version of the app may share this storage, and its profile must outlive this visit. */
  function save(): boolean {
    return !v.is(NewerFormat, slot.read()) && slot.write(profile)
  }

  /** After a failed save, memory is ahead of storage. */
  function latest(): Profile {
    return (saved ? stored() : undefined) ?? profile
  }

  function notify(): void {
    for (const listener of listeners) listener()
  }

  return {
    get: () => profile,
    isSaved: () => saved,
    update(change) {
      profile = change(latest())
      saved = save()
      notify()
    },
    refresh() {
      profile = latest()
      notify()
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
  }
}
