import { describe, expect, test } from 'vitest'
import { DOWN, LEFT, RIGHT, UP } from '../../../match/game.ts'
import { at, fieldWith, foodAt, snakeAt } from '../testing/fixtures.ts'
import { decode, encode } from './encoding.ts'
import { BOTH_CRASHED, CRASHED, FILLED, ON_POINTS, snakeGame, withFoodAt } from './rules.ts'
import { CELLS, FASTER, levelOf } from './state.ts'

const outcome = (state) => snakeGame.outcome(state)
const tickMs = (state) => snakeGame.tickMs(state)
const step = (state, A = [], B = []) => snakeGame.step(state, { A, B })
const living = ({ snakes }) => snakes.filter(({ alive }) => alive).map(({ seat }) => seat)
const start = (players) =>
  snakeGame.setup({ players, seed: 1, round: 0, options: { level: 3, wrap: false, playOn: false } })

test('snakes of length 3 head up from (8,10) and (8,20), or alone from the centre', () => {
  const column = (index) => ({ heading: UP, body: [at(8, index), at(9, index), at(10, index)] })
  expect(start(2).snakes).toMatchObject([column(10), column(20)])
  expect(start(1).snakes).toMatchObject([column(15)])
  expect(tickMs(start(1))).toBe(200)
})

test('foods come in nine colours and are worth 20 to 59', () => {
  let state = fieldWith([], { foods: [] })
  for (let cell = 0; cell < CELLS; cell++) state = withFoodAt(state, cell)
  const span = (least, length) => new Set(Array.from({ length }, (_, index) => least + index))
  expect(new Set(state.foods.map(({ colour }) => colour))).toEqual(span(1, 9))
  expect(new Set(state.foods.map(({ worth }) => worth))).toEqual(span(20, 40))
})

test("eating scores, adds a tail cell in the food's colour, and brings the foods back to four", () => {
  const state = step(fieldWith([snakeAt('A', at(5, 5), [DOWN, DOWN])], { foods: [foodAt(at(4, 5), 37, 6)] }))
  expect(state.snakes[0]).toMatchObject({
    score: 37,
    colours: [0, 0, 0, 6],
    body: [4, 5, 6, 7].map((row) => at(row, 5)),
  })
  expect(state.foods).toHaveLength(4)
})

test.each([
  [0, 0, 1, 600],
  [99, 0, 1, 600],
  [60, 40, 1, 300],
  [150, 100, 3, 200],
  [150, 150, 3, 150],
  [5000, 0, 1, 75],
])('with scores of %i and %i from level %i, a step takes %i ms', (a, b, leastLevel, ms) => {
  const snakes = [snakeAt('A', at(5, 5), [DOWN], a), snakeAt('B', at(5, 9), [DOWN], b)]
  expect(tickMs(fieldWith(snakes, { leastLevel }))).toBe(ms)
})

test('asking for speed raises the present level by one, up to 8', () => {
  const raised = (score) => step(fieldWith([snakeAt('A', at(5, 5), [DOWN], score)]), [FASTER])
  expect([0, 450, 900].map((score) => levelOf(raised(score)))).toEqual([2, 6, 8])
  expect(decode(encode(raised(900)))).toEqual(raised(900))
})

test.each([
  ['top', at(0, 5), DOWN, at(15, 5)],
  ['bottom', at(15, 5), UP, at(0, 5)],
  ['left', at(5, 0), RIGHT, at(5, 29)],
  ['right', at(5, 29), LEFT, at(5, 0)],
])('the %s edge kills, unless the field wraps', (_, head, link, across) => {
  const snakes = [snakeAt('A', head, [link, link])]
  expect(outcome(step(fieldWith(snakes)))).toEqual({ winner: null, reason: CRASHED })
  expect(step(fieldWith(snakes, { wrap: true })).snakes[0].body[0]).toBe(across)
})

test("a head dies on its own body and on the rival's", () => {
  expect(living(step(fieldWith([snakeAt('A', at(5, 5), [DOWN, RIGHT, UP, UP])]), [RIGHT]))).toEqual([])
  const duel = fieldWith([snakeAt('A', at(5, 5), [DOWN], 90), snakeAt('B', at(4, 6), [LEFT, LEFT])])
  expect(outcome(step(duel))).toEqual({ winner: 'B', reason: CRASHED })
})

test('playing on, a dead snake turns into food and the points decide', () => {
  const state = step(
    fieldWith([snakeAt('A', at(0, 5), [DOWN, DOWN], 50), snakeAt('B', at(1, 9), [DOWN])], { playOn: true }),
  )
  expect(outcome(state)).toBeNull()
  expect(state.snakes[0].body).toEqual([])
  expect(state.foods.map(({ cell }) => cell).slice(0, -4)).toEqual([at(0, 5), at(1, 5), at(2, 5)])
  expect(levelOf(step(state, [FASTER], [LEFT]))).toBe(1)
  expect(outcome(step(state))).toEqual({ winner: 'A', reason: ON_POINTS })
})

describe('traps', () => {
  test('two quick turns do not kill a snake on its own neck', () => {
    const state = fieldWith([snakeAt('A', at(5, 5), [DOWN, DOWN, DOWN])])
    expect(step(state, [LEFT, DOWN]).snakes[0]).toMatchObject({ alive: true, heading: LEFT })
    expect(step(state, [DOWN]).snakes[0]).toMatchObject({ alive: true, heading: UP })
  })

  test("one's own and the rival's leaving tail are both safe to enter", () => {
    expect(living(step(fieldWith([snakeAt('A', at(5, 5), [DOWN, RIGHT, UP])]), [RIGHT]))).toEqual(['A'])
    const snakes = [snakeAt('A', at(5, 5), [DOWN]), snakeAt('B', at(4, 7), [LEFT, LEFT])]
    expect(living(step(fieldWith(snakes)))).toEqual(['A', 'B'])
    expect(living(step(fieldWith(snakes, { foods: [foodAt(at(4, 8))] }))), 'a tail that stays').toEqual(['B'])
  })

  test('the tail of a snake that crashes leaves too', () => {
    const state = step(fieldWith([snakeAt('A', at(2, 4), [LEFT]), snakeAt('B', at(0, 5), [DOWN, DOWN])]))
    expect(outcome(state)).toEqual({ winner: 'A', reason: CRASHED })
    expect(decode(encode(state))).toEqual(state)
  })

  test.each([
    ['into one cell', at(5, 7), [RIGHT, RIGHT], [false, false]],
    ['through each other', at(5, 6), [RIGHT, RIGHT], [false, false]],
    ['onto a leaving tail', at(3, 6), [DOWN, DOWN], [true, true]],
    ['onto the cell that a head leaves', at(5, 6), [DOWN, DOWN], [false, true]],
  ])('neither snake moves before the other: %s', (_, head, links, fates) => {
    const one = (seat) => snakeAt(seat, at(5, 5), [LEFT, LEFT])
    const other = (seat) => snakeAt(seat, head, links)
    const fatesOf = (snakes) => step(fieldWith(snakes)).snakes.map(({ alive }) => alive)
    expect(fatesOf([one('A'), other('B')])).toEqual(fates)
    expect(fatesOf([other('A'), one('B')]).reverse()).toEqual(fates)
  })

  test.each([false, true])('two deaths in a tick are a draw, whatever the scores (play on: %s)', (playOn) => {
    const snakes = [snakeAt('A', at(0, 5), [DOWN], 80), snakeAt('B', at(5, 0), [RIGHT])]
    expect(outcome(step(fieldWith(snakes, { playOn })))).toEqual({ winner: null, reason: BOTH_CRASHED })
  })

  test('with no free cell for food none is placed, and filling the field wins', () => {
    const winding = Array.from({ length: CELLS }, (_, index) => {
      const [row, column] = [Math.floor(index / 30), index % 30]
      return at(row, row % 2 ? 29 - column : column)
    })
    const body = winding.slice(2)
    const snake = { ...snakeAt('A', at(0, 2), [RIGHT]), body, colours: body.map(() => 0) }
    const nearlyFull = step(fieldWith([snake], { foods: [foodAt(0), foodAt(1)] }))
    expect(nearlyFull.foods).toEqual([foodAt(0)])
    expect(outcome(nearlyFull)).toBeNull()
    const full = step(nearlyFull)
    expect(outcome(full)).toEqual({ winner: 'A', reason: FILLED })
    expect(decode(encode(full))).toEqual(full)
  })
})
