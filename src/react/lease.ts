import type { Cancel } from '../base/clock.ts'

/**
 * Makes an effect that keeps something running. StrictMode undoes and redoes each effect at once, so the end waits for
 * a microtask, and does not come if the effect is back by then.
 */
export function lease(start: () => Cancel): () => Cancel {
  let holders = 0
  let stop: Cancel | null = null
  return () => {
    holders++
    stop ??= start()
    return () => {
      holders--
      queueMicrotask(() => {
        if (holders > 0) return
        stop?.()
        stop = null
      })
    }
  }
}
