import { otherSeat } from '../../match/game.ts'
import { cueIf, type Cue } from '../kit/kit.ts'
import { shownState, type GomokuView } from './shown-state.ts'
import { seatToMove } from './state.ts'

export function gomokuCues(before: GomokuView, after: GomokuView): Cue[] {
  const [was, state] = [shownState(before), shownState(after)]
  const { moveNumber, stones } = state
  const moved = moveNumber > was.moveNumber
  const stone = seatToMove(state) === after.seat ? 'rival-place' : 'place'
  return [
    ...cueIf(moved, stones.length > was.stones.length ? stone : 'undo', moveNumber),
    ...cueIf(state.asking === otherSeat(after.seat) && !was.asking, 'alert', moveNumber),
  ]
}
