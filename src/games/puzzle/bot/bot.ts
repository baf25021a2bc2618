import type { Bot } from '../../../match/game.ts'
import { playerAt, type PuzzleInput, type PuzzleState } from '../rules/state.ts'
import { push, type Tiles } from '../rules/tiles.ts'
import { solveQuickly } from './solve-quickly.ts'

/** About as quick as a practised player. */
const TICKS_A_MOVE = 4

/** Stands in for a partner who is away, and solves line by line. */
export function createPuzzleBot(): Bot<PuzzleState, PuzzleInput> {
  let plan: number[] = []
  let expected: Tiles = []
  return (state, seat) => {
    if (state.ticks % TICKS_A_MOVE !== 0) return null
    const { tiles } = playerAt(state, seat)
    if (String(tiles) !== String(expected)) plan = solveQuickly(tiles)
    const tile = plan.shift()
    if (tile === undefined) return null
    expected = push(tiles, tile)
    return { tile }
  }
}
