import { expect, test } from 'vitest'
import { DOWN, LEFT, RIGHT, UP } from '../../../match/game.ts'
import { HEADINGS, OFFSETS } from '../../kit/grid.ts'
import { FASTER, wrappedNeighbour } from '../rules/state.ts'
import { at, fieldWith, snakeAt } from '../testing/fixtures.ts'
import { spotOf } from './body-path.ts'
import { inputFor, shownHeading } from './steering.ts'

const viewWith = (queued, { phase = 'playing', neck = DOWN, leastLevel = 1 } = {}) => ({
  state: fieldWith([snakeAt('A', at(5, 5), [neck])], { leastLevel }),
  pending: { A: queued, B: [] },
  phase,
})
const sent = (view) => HEADINGS.filter((heading) => inputFor(view, { seat: 'A', heading }, false))

test('only turns are sent, judged from where the queued turns lead', () => {
  expect(sent(viewWith([]))).toEqual([LEFT, RIGHT])
  expect(sent(viewWith([LEFT, FASTER]))).toEqual([UP, DOWN])
  expect(sent(viewWith([DOWN]))).toEqual([LEFT, RIGHT])
})

test('in the countdown a turn can be changed or taken back, but not into a reversal', () => {
  expect(sent(viewWith([], { phase: 'countdown' }))).toEqual([LEFT, RIGHT])
  expect(sent(viewWith([LEFT], { phase: 'countdown' }))).toEqual([LEFT, UP, RIGHT])
})

test('more speed is not asked for at the top level, or in place of a turn in the countdown', () => {
  const ask = (view) => inputFor(view, { seat: 'A', action: FASTER }, false)
  expect(ask(viewWith([], { leastLevel: 7 }))).toBe(FASTER)
  expect(ask(viewWith([FASTER], { leastLevel: 7 }))).toBeNull()
  expect(ask(viewWith([LEFT], { phase: 'countdown' }))).toBeNull()
})

test.each([false, true])(
  'a snake goes the way that was pressed, and the pad lights it (upright: %s)',
  (upright) => {
    for (const heading of HEADINGS) {
      const input = [DOWN, LEFT]
        .map((neck) => inputFor(viewWith([], { neck }), { seat: 'A', heading }, upright))
        .find(Boolean)
      const [from, to] = [at(5, 5), wrappedNeighbour(at(5, 5), input)].map((cell) => spotOf(cell, upright))
      expect({ row: to.y - from.y, column: to.x - from.x }).toEqual(OFFSETS[heading])
      expect(shownHeading(input, upright)).toBe(heading)
    }
  },
)
