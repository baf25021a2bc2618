import { Listeners } from '../../base/listeners.ts'

/** WebKit counts a tap or a key for about this long. */
const COUNTS_MS = 1000

const gestures = new Listeners()
let latestAt: number | null = null

for (const type of ['pointerup', 'keydown']) {
  addEventListener(type, () => {
    latestAt = performance.now()
    gestures.emit()
  })
}

/** WebKit starts audio, grants a wake lock and honours a new history entry only just after a tap or a key. */
export const onGesture = gestures.add

export function hasHadGesture(): boolean {
  return latestAt !== null
}

export function isJustAfterGesture(): boolean {
  return latestAt !== null && performance.now() - latestAt < COUNTS_MS
}
