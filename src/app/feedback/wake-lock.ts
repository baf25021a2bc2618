import { useEffect } from 'react'

/** Keeps the screen on until the returned function is called. Does nothing where that is absent or refused. */
function keepAwake(): () => void {
  let held: Promise<WakeLockSentinel | null> | undefined

  function release(): void {
    held?.then((lock) => lock?.release()).catch(() => {})
    held = undefined
  }

  /** The browser takes the lock away from a hidden page, and does not give it back. */
  function follow(): void {
    release()
    if (document.visibilityState === 'visible' && 'wakeLock' in navigator)
      held = navigator.wakeLock.request('screen').catch(() => null)
  }

  follow()
  document.addEventListener('visibilitychange', follow)
  return () => {
    document.removeEventListener('visibilitychange', follow)
    release()
  }
}

export function useWakeLock(wanted: boolean): void {
  useEffect(() => (wanted ? keepAwake() : undefined), [wanted])
}
