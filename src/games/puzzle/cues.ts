import { cueIf, type Cue } from '../kit/kit.ts'
import { shownState, type PuzzleView } from './rules.ts'
import { playerAt } from './state.ts'

type View = Pick<PuzzleView, 'state' | 'pending' | 'seat'>

export function puzzleCues(before: View, after: View): Cue[] {
  const moves = (view: View): number => playerAt(shownState(view), view.seat).moves
  return cueIf(moves(after) > moves(before), 'slide', moves(after))
}
