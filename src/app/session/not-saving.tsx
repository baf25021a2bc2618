import { useEffect, useSyncExternalStore, type ReactNode } from 'react'
import type { InternalGroup } from '../../group/internal.ts'
import { profileStore } from '../profile/use-profile.ts'
import { text } from '../text.ts'

const PROFILE_RETRY_MS = 2000

/** Shows for as long as storage fails. It takes no taps, so the match under it plays on. */
export function NotSaving({ group }: { readonly group: InternalGroup }): ReactNode {
  const storesSaved = useSyncExternalStore(group.subscribe, () => group.saving())
  const profileSaved = useSyncExternalStore(profileStore.subscribe, profileStore.isSaved)

  // Stores retry by themselves. The profile holds their secret, without which they cannot be found again.
  useEffect(() => {
    if (profileSaved) return undefined
    const timer = setInterval(() => profileStore.update((profile) => profile), PROFILE_RETRY_MS)
    return () => clearInterval(timer)
  }, [profileSaved])

  if (storesSaved && profileSaved) return null
  return <output className="notice not-saving">{text.notSaving}</output>
}
