import { useEffect, useLayoutEffect } from 'react'
import type { SeatControls } from '../../match/view.ts'
import { followVisibility } from '../../match/visibility.ts'
import { onGesture } from '../ui/gesture.ts'

/** Tells the engine whether the player can see the match, so that nobody is caught while away. */
export function useShown(match: SeatControls): void {
  // Before the first paint, which would otherwise show the match as paused.
  useLayoutEffect(() => {
    const stopFollowing = followVisibility(match.setShown)
    return () => {
      stopFollowing()
      match.setShown(false)
    }
  }, [match])
}

/** Keeps the screen on until the returned function is called. Does nothing where that is absent or refused. */
function keepAwake(): () => void {
  let held: Promise<WakeLockSentinel | null> | undefined
  let isRefused = false

  function release(): void {
    held?.then((lock) => lock?.release()).catch(() => {})
    held = undefined
  }

  /** The browser takes the lock away from a hidden page, and does not give it back. */
  function follow(): void {
    release()
    isRefused = false
    if (document.visibilityState === 'visible' && 'wakeLock' in navigator)
      held = navigator.wakeLock.request('screen').catch(() => {
        isRefused = true
        return null
      })
  }

  follow()
  document.addEventListener('visibilitychange', follow)
  // A player whose partner started the match has made no gesture yet.
  const stopAsking = onGesture(() => isRefused && follow())
  return () => {
    stopAsking()
    document.removeEventListener('visibilitychange', follow)
    release()
  }
}

export function useWakeLock(wanted: boolean): void {
  useEffect(() => (wanted ? keepAwake() : undefined), [wanted])
}
