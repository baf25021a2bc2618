import { useEffect, useState, useSyncExternalStore } from 'react'
import type { Partner } from '../profile/profile.ts'
import { useProfile } from '../profile/use-profile.ts'
import { presenceOf, type Presence } from './presence.ts'

function onVisibility(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener)
  return () => document.removeEventListener('visibilitychange', listener)
}

/** Undefined while it cannot be known: the partner is not watched, or no server is within reach. */
export function usePresence({ id, secret, ownId }: Partner, watched: boolean): Presence | undefined {
  const { deviceId } = useProfile()
  const visible = useSyncExternalStore(onVisibility, () => document.visibilityState === 'visible')
  const [presence, setPresence] = useState<Presence>()

  useEffect(() => {
    if (!watched || !visible) return undefined
    let wanted = true
    const opening = import('./lookout.ts')
      .then(async ({ openLookout }) => {
        const group = await openLookout(secret, ownId ?? deviceId)
        group.subscribe(
          () => wanted && setPresence(group.reachesServer() ? presenceOf(id, group.peers()) : undefined),
        )
        return group
      })
      .catch((cause: unknown) => console.warn('Tandem cannot tell whether a partner is online.', cause))
    return () => {
      wanted = false
      setPresence(undefined)
      void opening.then((group) => group?.close())
    }
  }, [id, secret, ownId, deviceId, watched, visible])

  return presence
}
