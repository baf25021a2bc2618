import { expect, test } from 'vitest'
import { DOWN, LEFT, UP } from '../../../match/game.ts'
import { snakeGame } from '../rules/rules.ts'
import { at, fieldWith, foodAt, snakeAt } from '../testing/fixtures.ts'
import { fieldSize, bodyPathOf, wrapShifts } from './body-path.ts'

test('no part of a snake jumps at a tick, when it turns or grows', () => {
  const states = [fieldWith([snakeAt('A', at(5, 5), [DOWN, DOWN])], { foods: [foodAt(at(4, 4))] })]
  for (const A of [[], [LEFT], [UP], [], []]) states.push(snakeGame.step(states.at(-1), { A, B: [] }))
  const snakes = states.map((state) => state.snakes[0])
  expect(snakes.at(-1).body.length).toBeGreaterThan(3)
  for (let tick = 1; tick < snakes.length - 1; tick++) {
    const ending = bodyPathOf(snakes[tick], snakes[tick - 1], 1, false)
    const starting = bodyPathOf(snakes[tick + 1], snakes[tick], 0, false)
    for (let distance = 0; distance < 5; distance += 0.25) {
      expect(starting.at(distance).x).toBeCloseTo(ending.at(distance).x)
      expect(starting.at(distance).y).toBeCloseTo(ending.at(distance).y)
    }
  }
})

test('a head glides across a wrapped edge and shows on both sides', () => {
  const before = fieldWith([snakeAt('A', at(5, 29), [LEFT, LEFT])], { wrap: true })
  const after = snakeGame.step(before, { A: [], B: [] })
  const head = bodyPathOf(after.snakes[0], before.snakes[0], 0.5, false).at(0)
  const shown = wrapShifts(head, fieldSize(false)).map(({ x, y }) => [head.x + x, head.y + y])
  expect(shown).toEqual([
    [30, 5.5],
    [0, 5.5],
  ])
})
