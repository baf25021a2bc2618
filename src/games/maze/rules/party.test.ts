import { expect, test } from 'vitest'
import { RIGHT, SEATS } from '../../../match/game.ts'
import { arcadeAt, at, cells, play, player } from '../testing/fixtures.ts'
import { HOLD } from './arcade-rules.ts'
import { maze } from './rules.ts'

const begin = (players, mode = 'classic') =>
  maze.setup({ options: { mode, monsters: 0 }, seed: 1, players, round: 0 })
/** Players along the bottom lane, at those columns. */
const inLane = (...columns) => ({
  ...begin(columns.length),
  players: columns.map((column, index) => player(SEATS[index], at(13, column))),
})
const columnsOf = (state) => cells(state).map((cell) => cell - at(13, 0))

test('the grid shows seats A to D as 2, 5, 6 and 7', () => {
  const state = begin(4)
  expect(cells(state).map((cell) => maze.encode(state).grid[cell])).toEqual(['2', '5', '6', '7'])
})

test.each([
  ['a queue moves as one', 'RRRR', [3, 4, 5, 7]],
  ['two who want one cell stop the queue behind them', 'RRRL', [2, 3, 4, 6]],
  ['a swap stops its two and whoever follows, and nobody else', 'RRLR', [2, 3, 4, 7]],
])('%s', (_, moves, columns) => {
  expect(columnsOf(play(inLane(2, 3, 4, 6), ...moves.split('')))).toEqual(columns)
})

test('play goes on to the last player, and places follow the points', () => {
  const players = [7, 9, 7, 2].map((score, index) =>
    player(SEATS[index], at(13, 2 + 2 * index), { score, caught: index < 3, heading: RIGHT }),
  )
  const state = { ...begin(4), players, monsters: [at(13, 9)] }
  const over = play(state, '.')
  expect(maze.outcome(state)).toBeNull()
  expect(maze.outcome(over)).toEqual({ winner: 'B', reason: 'caught', places: { A: 2, B: 1, C: 2, D: 4 } })
  expect(maze.maskPrediction(state, over).players[3].caught).toBe(false)
})

test.each([1, 2, 3])(
  'in Arcade a capture costs one seat a life, and all go back to their own starts (seed %i)',
  (seed) => {
    const start = arcadeAt(1, 4, 2, seed)
    const players = start.players.map((each) =>
      each.seat === 'D' ? { ...each, cell: start.monsters[0] } : each,
    )
    const again = play(maze.decode(maze.encode(play({ ...start, players }, '.'))), '.'.repeat(HOLD))
    expect([again.arcade.lives, cells(again)]).toEqual([{ A: 3, B: 3, C: 3, D: 2 }, cells(start)])
  },
)

test.each([
  ['no seat B', begin(3), (rest) => rest.with(4, 0), 'seat B is missing'],
  ['five players', begin(4), (rest) => rest.with(6, [...rest[6], rest[3]]), 'Not a maze state'],
  ['no lot', begin(3, 'arcade'), (rest) => rest.with(5, rest[5].slice(0, -1)), 'lot'],
  [
    'a lot beyond the players',
    begin(3, 'arcade'),
    (rest) => rest.with(5, rest[5].with(8, [3, 3, null])),
    'lot',
  ],
  [
    'lives for an empty seat',
    begin(3, 'arcade'),
    (rest) => rest.with(5, rest[5].with(8, [0, 3, 3])),
    'empty seat',
  ],
])('a state with %s is refused', (_, state, spoil, flaw) => {
  const { grid, rest } = maze.encode(state)
  expect(() => maze.decode({ grid, rest: spoil(rest) })).toThrow(flaw)
})
