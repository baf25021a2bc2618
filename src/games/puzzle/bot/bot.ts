import { SEATS, type Bot, type Seat } from '../../../match/game.ts'
import { randomBelow } from '../../kit/random.ts'
import { playerAt, type PuzzleInput, type PuzzleState } from '../rules/state.ts'
import { isSolved, push, type Tiles } from '../rules/tiles.ts'
import { solveQuickly } from './solve-quickly.ts'

/** About as quick as a practised player. */
const TICKS_A_MOVE = 4

/** Several bots follow one plan. Each misses a move in eight, at its own moments, or they would all dead-heat. */
function hesitates({ start, ticks }: PuzzleState, seat: Seat): boolean {
  const moment = start.reduce(
    (sum, tile) => Math.imul(sum, 31) + tile,
    ticks * SEATS.length + SEATS.indexOf(seat),
  )
  return randomBelow(moment >>> 0, 8)[0] === 0
}

/** Solves line by line, from whatever board it finds. */
export function createPuzzleBot(): Bot<PuzzleState, PuzzleInput> {
  let plan: number[] = []
  let expected: Tiles = []
  return (state, seat) => {
    if (state.ticks % TICKS_A_MOVE !== 0) return null
    const { tiles } = playerAt(state, seat)
    if (isSolved(tiles) || (state.C && hesitates(state, seat))) return null
    if (String(tiles) !== String(expected)) plan = solveQuickly(tiles)
    const tile = plan.shift()
    if (tile === undefined) return null
    expected = push(tiles, tile)
    return { tile }
  }
}
