import { useEffect, useSyncExternalStore, type ReactNode } from 'react'
import type { InternalGroup } from '../../group/internal.ts'
import { profileStore, records } from '../profile/profile-store.ts'
import { refreshRecords } from '../rooms/records.ts'
import { Loading, Page, Problem } from '../ui/page.tsx'
import { words as uiWords } from '../ui/words.ts'
import type { Session, SessionState } from './use-session.ts'
import { words } from './words.ts'

const PROFILE_RETRY_MS = 2000

export function NoSession({
  state,
}: {
  readonly state: Exclude<SessionState, Session> | 'unreadable'
}): ReactNode {
  if (state === 'opening') return <Loading />
  return (
    <Page title={uiWords.appName}>
      <Problem {...(state === 'unreadable' ? words.unreadable : words.newerFormat)}>
        <button type="button" className="button primary" onClick={() => location.reload()}>
          {uiWords.crash.reload}
        </button>
      </Problem>
    </Page>
  )
}

/** Shows for as long as storage fails. It takes no taps, so the match under it plays on. */
export function NotSaving({ group }: { readonly group: InternalGroup }): ReactNode {
  const storesSaved = useSyncExternalStore(group.subscribe, () => group.status().saving)
  const ownSaved = useSyncExternalStore(profileStore.subscribe, profileStore.isSaved)
  const profileSaved = useSyncExternalStore(records.rooms.subscribe, records.rooms.isSaved) && ownSaved

  // Stores retry by themselves. The profile and the rooms hold their secrets, without which they cannot be found again.
  useEffect(() => {
    if (profileSaved) return undefined
    const timer = setInterval(() => {
      profileStore.update((profile) => profile)
      refreshRecords(records)
    }, PROFILE_RETRY_MS)
    return () => clearInterval(timer)
  }, [profileSaved])

  if (storesSaved && profileSaved) return null
  return <output className="notice not-saving">{words.notSaving}</output>
}
