import { expect, test } from 'vitest'
import { bySeat, forSeats, seatsOf } from '../../../match/game.ts'
import { finalScore, puzzle } from './rules.ts'
import { TICK_MS } from './state.ts'

const NEARLY = [1, 2, 3, 4, 5, 6, 0, 7, 8]
const FINISH = [{ tile: 8 }]
const DETOUR = [{ tile: 4 }, { tile: 4 }, ...FINISH]

/** Plays a tick for each set of inputs, through the store. */
function race(players, ...ticks) {
  const start = puzzle.setup({ options: { size: 3, picture: 0 }, seed: 1, players, round: 0 })
  return ticks.reduce(
    (state, inputs) =>
      puzzle.decode(
        puzzle.encode(
          puzzle.step(
            state,
            bySeat((seat) => inputs[seat] ?? []),
          ),
        ),
      ),
    { ...start, ...forSeats(seatsOf(players), () => ({ ...start.A, tiles: NEARLY })) },
  )
}
const idle = (ms) => Array.from({ length: ms / TICK_MS }, () => ({}))

test('a race goes on until one is left, and each finisher keeps their own time', () => {
  const ticks = [{ D: DETOUR }, { B: FINISH, D: [{ tile: 8 }] }, { C: FINISH }]
  expect(puzzle.outcome(race(4, ...ticks.slice(0, 2)))).toBeNull()
  const state = race(4, ...ticks)
  expect(puzzle.outcome(state)).toEqual({ winner: 'D', reason: 'solved', places: { A: 4, B: 2, C: 3, D: 1 } })
  expect(['A', 'B', 'D', null].map((seat) => finalScore({ state, seat })?.value)).toEqual([
    undefined,
    400,
    200,
    undefined,
  ])
})

test('within one tick fewer moves come first, and as many share a place', () => {
  expect(puzzle.outcome(race(3, { A: DETOUR, B: FINISH, C: FINISH }))).toEqual({
    winner: null,
    reason: 'same-moment',
    places: { A: 3, B: 1, C: 1 },
  })
})

test('30 s after the winner of 3 x 3, the others are placed by their tiles', () => {
  const ticks = [...idle(40_000), { A: [{ tile: 4 }], B: FINISH, C: [{ tile: 7 }] }, ...idle(30_000)]
  expect(puzzle.outcome(race(4, ...ticks.slice(0, -1)))).toBeNull()
  expect(puzzle.outcome(race(4, ...ticks)).places).toEqual({ A: 4, B: 1, C: 2, D: 3 })
})

test('a state with a gap in its seats, or a time for an unsolved board, is refused', () => {
  const { grid, rest } = puzzle.encode(race(3))
  expect(() => puzzle.decode({ grid, rest: rest.with(4, null) })).toThrow('one board for each')
  expect(() => puzzle.decode({ grid, rest: rest.with(5, [...rest[5], false, 1]) })).toThrow('finishing times')
})
