import { HEADINGS } from '../../kit/grid.ts'
import type { TestSubject } from '../../kit/testing/subject.ts'
import { solveShortest } from '../bot/solver.ts'
import { puzzle } from '../rules/rules.ts'
import {
  PHOTO,
  playerAt,
  racersOf,
  SIZES,
  type PuzzleInput,
  type PuzzleOptions,
  type PuzzleState,
} from '../rules/state.ts'
import { isPermutation, isSolvable, isSolved, sizeOf } from '../rules/tiles.ts'

const SWITCHES = ['numbers', 'next-picture', 'assisted', 'gave-up'] as const

export const subject: TestSubject<PuzzleState, PuzzleInput, PuzzleOptions> = {
  game: puzzle,
  setups: SIZES.flatMap((size) => [
    { options: { size, picture: 0 }, players: 1 },
    { options: { size, picture: PHOTO }, players: 2 },
    { options: { size, picture: 0 }, players: 3 },
    { options: { size, picture: 0 }, players: 4 },
  ]),
  maxSteps: 80,
  randomInput(state, seat, below) {
    const { tiles } = playerAt(state, seat)
    // Chance alone would never finish, so the smallest boards mostly get the right move.
    const best = sizeOf(tiles) === 3 && below(32) > 0 ? solveShortest(tiles)?.[0] : undefined
    if (best !== undefined) return below(8) === 0 ? { tile: best } : null
    const inputs = [{ tile: below(30) - 1 }, ...HEADINGS.map((heading) => ({ heading })), ...SWITCHES]
    return inputs[below(inputs.length)] ?? null
  },
  invariants(state, before) {
    const players = racersOf(state)
    return {
      'every tile is there once': players.every(({ tiles }) => isPermutation(tiles)),
      'every board can be solved': players.every(({ tiles }) => isSolvable(tiles)),
      'no board starts solved': !isSolved(state.start),
      'the timer counts ticks': state.ticks === (before ? before.ticks + 1 : 0),
      'a finishing time stands': players.every(
        ({ seat, solvedAt }) => (before?.[seat]?.solvedAt ?? solvedAt) === solvedAt,
      ),
      'help is never forgotten': state.A.assisted || !before?.A.assisted,
      'only a match with a photo shows one':
        state.hasPhoto || players.every(({ picture }) => picture < PHOTO),
    }
  },
}
