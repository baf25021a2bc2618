import type { Heading } from '../../match/game.ts'
import { TICK_MS } from './state.ts'

/** No finger presses one key twice this quickly, so it is a key that repeats. */
const REPEAT_MS = 95

/**
 * Says which presses to send: all that a finger makes, and one a tick of a held key's. The rest would queue up
 * and carry the player on after the key is let go.
 */
export function createHeldKeyFilter(): (heading: Heading, now: number) => boolean {
  let last: { readonly heading: Heading; readonly at: number } | null = null
  let dueAt = 0
  return (heading, now) => {
    const repeats = heading === last?.heading && now - last.at < REPEAT_MS
    last = { heading, at: now }
    if (repeats && now < dueAt) return false
    dueAt = (repeats ? dueAt : now) + TICK_MS
    return true
  }
}
