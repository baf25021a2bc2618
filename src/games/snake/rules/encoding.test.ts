import { expect, test } from 'vitest'
import { DOWN, LEFT, RIGHT, UP } from '../../../match/game.ts'
import { at, fieldWith, foodAt, snakeAt } from '../testing/fixtures.ts'
import { decode, encode } from './encoding.ts'

const snake = snakeAt('A', at(0, 1), [RIGHT, RIGHT])

test('the grid has a character a cell, for foods, heads and bodies', () => {
  const state = fieldWith([snake, snakeAt('B', at(0, 7), [LEFT, LEFT])], { foods: [foodAt(9, 59, 7)] })
  expect(encode(state).grid).toBe('.Aaa.bbB.7'.padEnd(480, '.'))
})

test('a cell of a body costs one character, with its colour', () => {
  const long = snakeAt('A', at(0, 9), [UP, LEFT, LEFT, DOWN, ...Array(10).fill(DOWN)])
  const state = fieldWith([{ ...long, colours: long.body.map((_, index) => index % 10) }], { wrap: true })
  const size = (each) => JSON.stringify(encode(each).rest).length
  expect(size(state) - size(fieldWith([snake]))).toBe(long.body.length - snake.body.length)
  expect(decode(encode(state))).toEqual(state)
})

test.each([
  ['covered twice', fieldWith([snake, snakeAt('B', at(1, 2), [UP])])],
  ['across an edge', fieldWith([snakeAt('A', at(0, 1), [UP])])],
  ['body is missing', fieldWith([snake, { ...snake, body: [] }])],
  ['worths do not match', fieldWith([snake], { foods: [foodAt(at(0, 2))] })],
  ['Not a snake state', fieldWith([snake], { leastLevel: 9 })],
])('an impossible state is refused: %s', (message, state) => {
  expect(() => decode(encode(state))).toThrow(message)
})
