import { expect, test } from 'vitest'
import { bySeat, DOWN, LEFT, RIGHT, SEATS } from '../../../match/game.ts'
import { pointOf } from '../../kit/grid.ts'
import { at, fieldWith, snakeAt } from '../testing/fixtures.ts'
import { decode, encode } from './encoding.ts'
import { snakeGame } from './rules.ts'
import { FASTER, FIELD, levelOf, SKIP } from './state.ts'

const outcome = (state) => snakeGame.outcome(state)
const step = (state, inputs = {}) =>
  decode(
    encode(
      snakeGame.step(
        state,
        bySeat((seat) => inputs[seat] ?? []),
      ),
    ),
  )

/** Each seat heads for the top fence, and crashes at that step. */
const doomed = (steps, scores = [], playOn = false) =>
  fieldWith(
    steps.map((last, index) => snakeAt(SEATS[index], at(last - 1, 3 * index), [DOWN, DOWN], scores[index])),
    { playOn },
  )

function playOut(start) {
  let [state, steps] = [start, 0]
  for (; !outcome(state); steps++) state = step(state)
  const { winner, reason, places } = outcome(state)
  return [steps, winner, reason, Object.values(places).join('')]
}

test('four starts are mirror images, across and down', () => {
  const { snakes } = snakeGame.setup({
    options: { level: 3, wrap: false, playOn: false },
    seed: 1,
    players: 4,
    round: 0,
  })
  const fromEdges = ({ row, column }) => [
    Math.min(row, FIELD.rows - 1 - row),
    Math.min(column, FIELD.columns - 1 - column),
  ]
  expect(
    new Set(snakes.map(({ body }) => String(body.map((cell) => fromEdges(pointOf(FIELD, cell)))))).size,
  ).toBe(1)
})

test('a crashed snake turns into fruit, and the others play on', () => {
  const state = step(doomed([1, 5, 5]))
  expect([outcome(state), state.snakes[0].body, state.foods.length]).toEqual([null, [], 7])
})

test.each([
  ['the order of going out, whatever the points', doomed([3, 1, 9, 2], [0, 90]), [3, 'C', 'crashed', '2413']],
  ['one step, shared', doomed([1, 9, 1, 2], [50]), [2, 'B', 'crashed', '3132']],
  ['a last step that leaves nobody', doomed([2, 1, 2], [50]), [2, null, 'both-crashed', '131']],
  ['points, when playing on', doomed([1, 2, 4, 3], [90, 20, 20, 0], true), [4, 'A', 'on-points', '1224']],
  [
    'points, as soon as the last snake leads',
    doomed([1, 2, 9], [20, 0, 21], true),
    [2, 'C', 'overtaken', '231'],
  ],
  ['points, and a tie is no lead', doomed([1, 2, 4], [20, 0, 20], true), [4, null, 'on-points', '131']],
])('places follow %s', (_, start, result) => {
  expect(playOut(start)).toEqual(result)
})

test('three heads that meet in one cell all crash', () => {
  const snakes = [
    snakeAt('A', at(5, 4), [LEFT]),
    snakeAt('B', at(5, 6), [RIGHT]),
    snakeAt('C', at(6, 5), [DOWN]),
  ]
  expect(playOut(fieldWith([...snakes, snakeAt('D', at(9, 9), [DOWN])]))).toEqual([1, 'D', 'crashed', '2221'])
})

test.each([false, true])('whoever is out can neither hurry nor skip (playing on: %s)', (playOn) => {
  const state = step(doomed([1, 9, 9], [], playOn))
  expect(step(state, { A: [SKIP, FASTER] })).toEqual(step(state))
  expect(step(state, { C: [FASTER] }).leastLevel).toBe(2)
})

test('a level takes 150 points among three, and 200 among four', () => {
  const levels = (steps) => [299, 300, 399, 400].map((score) => levelOf(doomed(steps, [score])))
  expect([levels([9, 9, 9]), levels([9, 9, 9, 9])]).toEqual([
    [2, 3, 3, 3],
    [2, 2, 2, 3],
  ])
})

test('a crash of seat D is not drawn ahead, and leaves no fruit or place', () => {
  const shown = doomed([9, 9, 9, 1])
  const masked = snakeGame.maskPrediction(shown, step(shown))
  expect([masked.snakes[3], masked.foods]).toEqual([shown.snakes[3], shown.foods])
})

test('a snake that is out with no place in the order is refused', () => {
  const state = step(doomed([1, 5, 5]))
  const snakes = state.snakes.map((snake) => ({ ...snake, outlivedBy: undefined }))
  expect(() => decode(encode({ ...state, snakes }))).toThrow('order of crashes')
})
