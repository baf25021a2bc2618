import type { Heading } from '../../match/game.ts'
import { distance, HEADINGS, type Cell } from '../shared/grid.ts'
import type { TestSubject } from '../shared/test-subject.ts'
import { CLASSIC } from './layout.ts'
import { maze } from './rules.ts'
import { freePlayers, MONSTER_COUNTS, type MazeOptions, type MazeState } from './state.ts'

function actors(state: MazeState): Cell[] {
  return [...state.monsters, ...state.players.map(({ cell }) => cell)]
}

export const subject: TestSubject<MazeState, Heading, MazeOptions> = {
  game: maze,
  setups: MONSTER_COUNTS.flatMap((monsters) =>
    ([1, 2] as const).map((players) => ({ options: { monsters }, players })),
  ),
  maxSteps: 200,
  randomInput: (_state, _seat, below) => HEADINGS[below(HEADINGS.length * 2)] ?? null,
  invariants(state, before) {
    const { grid, rest } = maze.encode(state)
    const count = (digit: string): number => grid.split(digit).length - 1
    const { A, B } = maze.scores(state)
    const earlier = actors(before ?? state)
    return {
      'the grid is 225 of the six digits': /^[0-5]{225}$/.test(grid),
      'under 60 bytes travel beside the grid': JSON.stringify(rest).length < 60,
      'the grid shows every monster': count('3') === (before ?? state).monsters.length,
      'the grid shows every free player': count('2') + count('5') === freePlayers(state).length,
      'every pellet is on the board or in one score':
        A + B + state.pellets.size === CLASSIC.floor.size - state.players.length,
      'nobody moves more than a cell, or into a wall': actors(state).every(
        (cell, index) => CLASSIC.floor.has(cell) && distance(CLASSIC, earlier[index] ?? 0, cell) <= 1,
      ),
    }
  },
}
