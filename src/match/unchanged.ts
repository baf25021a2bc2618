// React redraws whatever is a new object, so what has not changed keeps its identity.
import type { BoardView, MatchView, SessionView } from './view.ts'

/** For plain data. */
export function unlessSame<T>(before: T, after: T): T {
  return JSON.stringify(before) === JSON.stringify(after) ? before : after
}

const LARGE = new Set(['game', 'state', 'previous', 'attachment', 'recording'])

/** The large parts are only ever replaced, so their identity tells. */
function isSame<T extends BoardView | SessionView>(before: T, after: T): boolean {
  return (Object.keys(after) as (keyof T & string)[]).every(
    (key) =>
      before[key] === after[key] || (!LARGE.has(key) && unlessSame(before[key], after[key]) === before[key]),
  )
}

export function keepUnchanged(before: MatchView | null, after: MatchView): MatchView {
  if (!before) return after
  const board = isSame(before.board, after.board) ? before.board : after.board
  const session = isSame(before.session, after.session) ? before.session : after.session
  return board === before.board && session === before.session ? before : { board, session }
}
