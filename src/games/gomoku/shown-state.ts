import type { MatchView } from '../../match/view.ts'
import { applyInput } from './rules.ts'
import type { GomokuInput, GomokuState } from './state.ts'

export type GomokuView = Pick<MatchView<GomokuState, GomokuInput>, 'state' | 'pending' | 'seat'>

/** One's own stone shows before the host has confirmed it. */
export function shownState({ state, pending, seat }: GomokuView): GomokuState {
  return pending[seat].reduce((now, input) => applyInput(now, seat, input), state)
}
