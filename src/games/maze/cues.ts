import type { MatchView } from '../../match/view.ts'
import { cueIf, type Cue } from '../kit/kit.ts'
import { layoutOf } from './levels.ts'
import { freePlayers, type MazeState } from './state.ts'

type View = Pick<MatchView<MazeState>, 'state'>

export function mazeCues({ state: before }: View, { state }: View): Cue[] {
  const { arcade } = state
  const caught = freePlayers(state).length < freePlayers(before).length
  if (!arcade) return cueIf(caught, 'hit')
  const { level } = arcade
  const powerCell = layoutOf(state).powerCells.find(
    (cell) => before.pellets.has(cell) && !state.pellets.has(cell),
  )
  return [
    ...cueIf(caught, 'hit'),
    ...cueIf(powerCell !== undefined, 'power', `${level} ${powerCell}`),
    ...cueIf(state.pellets.size === 0 && before.pellets.size > 0, 'level', level),
  ]
}
