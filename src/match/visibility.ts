import type { Cancel } from '../base/clock.ts'

/** Reports at once, and then at every change. A program with no page is always in sight. */
export function followVisibility(report: (shown: boolean) => void): Cancel {
  if (typeof document === 'undefined') {
    report(true)
    return () => {}
  }
  const look = (): void => report(document.visibilityState === 'visible')
  const listening = new AbortController()
  const { signal } = listening
  document.addEventListener('visibilitychange', look, { signal })
  // Safari can leave a page, and bring it back from its cache, with no visibilitychange.
  addEventListener('pagehide', () => report(false), { signal })
  addEventListener('pageshow', look, { signal })
  look()
  return () => listening.abort()
}
