// React redraws whatever is a new object, so what has not changed keeps its identity.
import type { BoardView, MatchView, SessionView } from './view.ts'

/** For plain data. Quicker than comparing JSON, and it runs several times a tick. */
function isEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || Array.isArray(a) !== Array.isArray(b))
    return false
  const [one, other] = [a as Record<string, unknown>, b as Record<string, unknown>]
  const keys = Object.keys(one)
  return keys.length === Object.keys(other).length && keys.every((key) => isEqual(one[key], other[key]))
}

export function unlessSame<T>(before: T, after: T): T {
  return isEqual(before, after) ? before : after
}

const LARGE = new Set(['game', 'state', 'previous', 'attachment', 'recording'])

/** The large parts are only ever replaced, so their identity tells. */
function isSame<T extends BoardView | SessionView>(before: T, after: T): boolean {
  return (Object.keys(after) as (keyof T & string)[]).every(
    (key) => before[key] === after[key] || (!LARGE.has(key) && isEqual(before[key], after[key])),
  )
}

export function keepUnchanged(before: MatchView | null, after: MatchView): MatchView {
  if (!before) return after
  const board = isSame(before.board, after.board) ? before.board : after.board
  const session = isSame(before.session, after.session) ? before.session : after.session
  return board === before.board && session === before.session ? before : { board, session }
}
