import { useEffect } from 'react'
import { useLocation } from 'wouter'
import { paths } from '../paths.ts'
import { profileStore } from '../profile/use-profile.ts'

/** Erases the strangers met so far, on arriving at home or at the next quick match. */
export function useStrangerSweep(): void {
  const [path] = useLocation()
  useEffect(() => {
    if (path !== paths.home && path !== paths.quick) return
    const strangers = profileStore.get().partners.filter(({ stranger }) => stranger)
    if (strangers.length === 0) return
    import('./forget.ts')
      .then(({ forgetStranger }) => Promise.all(strangers.map(forgetStranger)))
      .catch((cause: unknown) => console.warn('Tandem will erase the last quick match later.', cause))
  }, [path])
}
