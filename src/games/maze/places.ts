import type { MatchView } from '../../match/view.ts'
import { centreOf, glide, slide, type Motion, type Spot } from '../kit/canvas/painter.ts'
import { isGettingReady } from './arcade-rules.ts'
import { layoutOf } from './levels.ts'
import type { MazeState } from './state.ts'

/** How far into a step a player is seen to touch a pellet or a monster. */
export const CONTACT = 0.6

/** Players and monsters who go back to their starts do not travel there. */
export function stateToMoveFrom({ state, previous }: MatchView<MazeState>): MazeState {
  return previous === null || isGettingReady(state) || layoutOf(previous) !== layoutOf(state)
    ? state
    : previous
}

export function playerSpot(motion: Motion<MazeState>, index: number): Spot {
  return glide(motion, ({ view, progress }) => {
    const to = view.state.players[index]?.cell ?? 0
    return slide(layoutOf(view.state), stateToMoveFrom(view).players[index]?.cell ?? to, to, progress)
  })
}

export function monsterSpot(motion: Motion<MazeState>, index: number): Spot {
  return glide(motion, ({ view, progress }) => {
    const { state } = view
    const to = state.monsters[index] ?? 0
    const from = stateToMoveFrom(view).monsters[index] ?? to
    const mind = state.arcade?.minds[index]
    // One that has been eaten stays until the player touches it, and then is at home at once.
    if (mind && !mind.frightened && mind.sleep > 0)
      return centreOf(layoutOf(state), progress < CONTACT ? from : to)
    return slide(layoutOf(state), from, to, progress)
  })
}
