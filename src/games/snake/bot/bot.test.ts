import { expect, test } from 'vitest'
import { DOWN, LEFT, RIGHT, UP } from '../../../match/game.ts'
import { snakeGame } from '../rules/rules.ts'
import { at, fieldWith, foodAt, snakeAt } from '../testing/fixtures.ts'
import { chooseTurn } from './bot.ts'

test('it takes the short way to food, also across a wrapped edge', () => {
  const choice = (wrap) =>
    chooseTurn(fieldWith([snakeAt('B', at(5, 1), [DOWN])], { wrap, foods: [foodAt(at(5, 28))] }), 'B')
  expect([choice(false), choice(true)]).toEqual([RIGHT, LEFT])
})

test('it leaves food in a pocket that it would not get out of', () => {
  const snake = snakeAt('B', at(0, 2), [DOWN, LEFT, LEFT, DOWN, DOWN])
  expect(chooseTurn(fieldWith([snake], { foods: [foodAt(at(0, 0))] }), 'B')).toBe(RIGHT)
})

test('it does not risk a head-on crash for food', () => {
  const snakes = [snakeAt('A', at(3, 5), [UP]), snakeAt('B', at(5, 5), [DOWN])]
  expect(chooseTurn(fieldWith(snakes, { foods: [foodAt(at(4, 5))] }), 'B')).not.toBeNull()
})

test('it minds the heads and bodies of all rivals, in any seat', () => {
  const far = snakeAt('A', at(14, 1), [DOWN])
  const [above, left] = [snakeAt('B', at(3, 5), [UP]), snakeAt('C', at(7, 4), [UP, UP, LEFT])]
  const snakes = [far, above, left, snakeAt('D', at(5, 5), [DOWN])]
  expect(chooseTurn(fieldWith(snakes, { foods: [foodAt(at(4, 5))] }), 'D')).toBe(RIGHT)
})

test.each([1, 2, 3])('left alone it reaches the top level (seed %i)', (seed) => {
  let state = snakeGame.setup({
    seed,
    players: 1,
    round: 0,
    options: { level: 1, wrap: false, playOn: false },
  })
  for (let tick = 0; tick < 300; tick++)
    state = snakeGame.step(state, { A: [chooseTurn(state, 'A')].filter(Boolean), B: [] })
  expect(snakeGame.scores(state).A).toBeGreaterThanOrEqual(700)
})
