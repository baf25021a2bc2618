import { otherSeat, type BySeat, type Seat } from '../../match/game.ts'
import type { MatchView } from '../../match/view.ts'
import type { Cell } from '../kit/grid.ts'
import { pointName } from './cursor.ts'
import { seatToMove, type GomokuState } from './state.ts'
import { TEXT } from './text.ts'
import type { Hint } from './use-hint.ts'

export interface Situation {
  readonly state: GomokuState
  readonly lineup: MatchView['lineup']
  /** Whose controls are on screen. */
  readonly seat: Seat
  readonly names: BySeat<string>
  readonly hint: Hint
  /** A point that one more tap would take. */
  readonly tapped: Cell | null
  readonly resigning: boolean
}

/** The one thing that the player most needs to know while a match goes on. */
export function statusOf({ state, lineup, seat, names, hint, tapped, resigning }: Situation): string {
  const rival = otherSeat(seat)
  if (state.asking === rival) return TEXT.asksTakeback(names[rival])
  if (resigning) return TEXT.confirmResign
  if (state.asking) return TEXT.awaitingConsent(names[rival])
  if (tapped !== null) return TEXT.tapAgain(pointName(state.size, tapped))
  if (hint === 'seeking') return TEXT.seekingHint
  if (hint === 'failed') return TEXT.hintFailed
  if (hint !== null) return TEXT.hintAt(pointName(state.size, hint))
  if (state.refused === seat) return TEXT.refused
  if (lineup === 'shared-device') return TEXT.turnOf(names[seat])
  if (seatToMove(state) === seat) return TEXT.yourTurn
  return lineup === 'bot' ? TEXT.thinking(names[rival]) : TEXT.turnOf(names[rival])
}
