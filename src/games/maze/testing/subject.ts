import { PLAYER_COUNTS, type Heading } from '../../../match/game.ts'
import { distance, HEADINGS, type Cell } from '../../kit/grid.ts'
import type { TestSubject } from '../../kit/testing/subject.ts'
import { READY } from '../rules/arcade-rules.ts'
import { layoutOf } from '../rules/levels.ts'
import { maze } from '../rules/rules.ts'
import {
  freePlayers,
  isArcade,
  MODES,
  MONSTER_COUNTS,
  STARTS,
  type ArcadeState,
  type MazeOptions,
  type MazeState,
} from '../rules/state.ts'

type Invariants = Record<string, boolean>

function actors(state: MazeState): Cell[] {
  return [...state.monsters, ...state.players.map(({ cell }) => cell)]
}

/** Whether Arcade has just put an actor in place: all of them at a line-up, or a monster that was eaten. */
function wasPlaced({ arcade }: MazeState, before: MazeState, index: number): boolean {
  const eaten = before.arcade?.minds[index]?.frightened === true && (arcade?.minds[index]?.sleep ?? 0) > 0
  return eaten || arcade?.hold === READY
}

function classicInvariants(state: MazeState): Invariants {
  const eaten = state.players.reduce((sum, { score }) => sum + score, 0)
  return {
    'every pellet is on the board or in one score':
      eaten + state.pellets.size === layoutOf(state).floor.size - state.players.length,
  }
}

function arcadeInvariants(state: ArcadeState, before: ArcadeState): Invariants {
  const { level, lives } = state.arcade
  return {
    'a life goes with each capture, and in no other way': state.players.every(
      ({ seat, caught }, index) =>
        before.arcade.lives[seat]! - lives[seat]! === Number(caught && !before.players[index]?.caught),
    ),
    'only a cleared maze leads to the next': level === before.arcade.level || before.pellets.size === 0,
    'no pellet comes back within a level':
      level > before.arcade.level || [...state.pellets].every((cell) => before.pellets.has(cell)),
  }
}

export const subject: TestSubject<MazeState, Heading, MazeOptions> = {
  game: maze,
  setups: MODES.flatMap((mode) =>
    MONSTER_COUNTS.flatMap((monsters) =>
      PLAYER_COUNTS.flatMap((players) =>
        STARTS.filter((start) => players <= 2 || start === 'fair').map((start) => ({
          options: { mode, monsters, start },
          players,
        })),
      ),
    ),
  ),
  maxSteps: 400,
  randomInput: (_state, _seat, below) => HEADINGS[below(HEADINGS.length * 2)] ?? null,
  invariants(state, previous) {
    const before = previous ?? state
    const layout = layoutOf(state)
    const { grid, rest } = maze.encode(state)
    const count = (digit: string): number => grid.split(digit).length - 1
    const earlier = actors(before)
    return {
      'the grid is 225 digits, with none for an empty seat': new RegExp(
        `^[0-${3 + state.players.length}]{225}$`,
      ).test(grid),
      'little travels beside the grid':
        JSON.stringify(rest).length < (state.arcade ? 130 : 60) + 20 * Math.max(0, state.players.length - 2),
      'the grid shows every monster': count('3') === before.monsters.length,
      'the grid shows every free player':
        count('2') + count('5') + count('6') + count('7') === freePlayers(state).length,
      'nobody is in a wall': actors(state).every((cell) => layout.floor.has(cell)),
      'nobody moves more than a cell': actors(state).every(
        (cell, index) => distance(layout, earlier[index] ?? 0, cell) <= 1 || wasPlaced(state, before, index),
      ),
      ...(isArcade(state) && isArcade(before) ? arcadeInvariants(state, before) : classicInvariants(state)),
    }
  },
}
