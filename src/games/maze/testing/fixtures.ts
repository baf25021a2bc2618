import { bySeat, SEATS, type Heading, type PlayerCount, type Seat } from '../../../match/game.ts'
import { cellAt, HEADINGS, type Cell } from '../../kit/grid.ts'
import { HOLD } from '../rules/arcade-rules.ts'
import { GRID } from '../rules/layout.ts'
import { maze } from '../rules/rules.ts'
import {
  isArcade,
  withArcade,
  type ArcadeState,
  type MazeOptions,
  type MazeState,
  type Player,
} from '../rules/state.ts'

export function at(row: number, column: number): Cell {
  return cellAt(GRID, { row, column })
}

export function player(seat: Seat, cell: Cell, rest: Partial<Player> = {}): Player {
  return { seat, cell, heading: null, keptTurn: null, score: 0, caught: false, ...rest }
}

/** Takes a step for each letter of A's moves. Any other character is a step with no input. */
export function play(state: MazeState, ...moves: [A: string, ...others: string[]]): MazeState {
  const inputs = (letter = '.'): Heading[] => HEADINGS.filter((_, index) => 'LURD'[index] === letter)
  return Array.from(moves[0]).reduce(
    (current, _, index) =>
      maze.step(
        current,
        bySeat((seat) => inputs(moves[SEATS.indexOf(seat)]?.[index])),
      ),
    state,
  )
}

export function cells(state: MazeState): Cell[] {
  return state.players.map(({ cell }) => cell)
}

/** Arcade on any level, with everyone at the start and play about to go on. */
export function arcadeAt(
  level: number,
  players: PlayerCount,
  monsters: MazeOptions['monsters'],
  seed = 1,
): ArcadeState {
  let state = maze.setup({ options: { mode: 'arcade', monsters }, seed, players, round: 0 })
  while (isArcade(state) && state.arcade.level < level) {
    state = play(withArcade({ ...state, pellets: new Set() }, { hold: HOLD }), '.'.repeat(HOLD))
  }
  return asArcade(state)
}

export function asArcade(state: MazeState): ArcadeState {
  if (!isArcade(state)) throw new Error('This state is not of Arcade')
  return state
}

/** Steps with no input until a player is caught, and gives up after `limit` steps. */
export function untilCapture(start: MazeState, limit: number): MazeState {
  let state = start
  for (let step = 0; step < limit && !state.players.some(({ caught }) => caught); step++)
    state = play(state, '.')
  return state
}
