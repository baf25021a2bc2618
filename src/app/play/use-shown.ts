import { useLayoutEffect } from 'react'
import type { MatchControls } from '../../match/view.ts'

/** Tells the engine whether the player can see the match, so that nobody is caught while away. */
export function useShown(match: MatchControls): void {
  // Before the first paint, which would otherwise show the match as paused.
  useLayoutEffect(() => {
    const report = (): void => match.setShown(document.visibilityState === 'visible')
    const hide = (): void => match.setShown(false)
    const listening = new AbortController()
    const { signal } = listening
    document.addEventListener('visibilitychange', report, { signal })
    // Safari can leave a page, and bring it back from its cache, with no visibilitychange.
    addEventListener('pagehide', hide, { signal })
    addEventListener('pageshow', report, { signal })
    report()
    return () => {
      listening.abort()
      hide()
    }
  }, [match])
}
