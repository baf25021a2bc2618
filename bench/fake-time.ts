import { setImmediate as settle } from 'node:timers/promises'

interface Timer {
  readonly at: number
  readonly action: () => void
}

/**
 * Replaces this process's `setTimeout` and `Date.now` for good, as Vitest does for the simulated network.
 * Returns a function that moves the clock, and lets promises settle after every timer. `afterTimer` is told
 * how long the two took.
 */
export function installFakeTime(
  afterTimer: (spentMs: number) => void = () => {},
): (ms: number) => Promise<void> {
  let now = Date.now()
  const timers = new Set<Timer>()
  Date.now = () => now
  Object.assign(globalThis, {
    setTimeout(action: () => void, ms = 0): Timer {
      const timer = { at: now + Math.max(0, ms), action }
      timers.add(timer)
      return timer
    },
    clearTimeout: (timer: Timer) => timers.delete(timer),
  })

  function firstDue(end: number): Timer | null {
    let first: Timer | null = null
    for (const timer of timers) if (timer.at <= end && (!first || timer.at < first.at)) first = timer
    return first
  }

  return async (ms) => {
    const end = now + ms
    await settle()
    for (let timer = firstDue(end); timer; timer = firstDue(end)) {
      timers.delete(timer)
      now = timer.at
      const startedAt = performance.now()
      timer.action()
      await settle()
      afterTimer(performance.now() - startedAt)
    }
    now = end
  }
}
