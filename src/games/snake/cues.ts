import type { MatchView } from '../../match/view.ts'
import { cueIf, type Cue } from '../kit/kit.ts'
import { levelOf, type SnakeState } from './state.ts'

type View = Pick<MatchView<SnakeState>, 'state'>

export function snakeCues({ state: before }: View, { state }: View): Cue[] {
  const living = ({ snakes }: SnakeState): number => snakes.filter(({ alive }) => alive).length
  return [
    ...cueIf(levelOf(state) > levelOf(before), 'level', levelOf(state)),
    ...cueIf(living(state) < living(before), 'hit'),
  ]
}
