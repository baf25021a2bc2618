import type { Cancel } from '../../base/clock.ts'
import type { Store } from '../../group/types.ts'

export const TURNS_STORE = 'turns'

/** Whose move it is in a room's unfinished game of turns. */
export interface Turn {
  readonly game: string
  readonly person: string
}

export function followTurns(_store: Store, _person: string, _onTurn: (turn: Turn | null) => void): Cancel {
  return () => {}
}
