import { expect, it } from 'vitest'
import { DOWN, LEFT, RIGHT, UP, type Heading } from '../../match/game.ts'
import { startStroke } from './swipe.ts'

/** Drags a finger along straight legs, a pixel at a time. */
function turns(...legs: [dx: number, dy: number, steps: number][]): Heading[] {
  let point = { x: 0, y: 0 }
  const stroke = startStroke(point)
  return legs.flatMap(([dx, dy, steps]) =>
    Array.from({ length: steps }).flatMap(() => {
      point = { x: point.x + dx, y: point.y + dy }
      return stroke(point) ?? []
    }),
  )
}

it('ignores the wobble of a tap', () => {
  expect(turns([1, 0, 8], [-1, 1, 8])).toEqual([])
})

it('fires once, early in a long swipe', () => {
  expect(turns([1, 0, 20])).toEqual([RIGHT])
  expect(turns([1, 0, 300])).toEqual([RIGHT])
})

it('chains turns without the finger lifting', () => {
  expect(turns([1, 0, 250], [0, -1, 40], [-1, 0, 40], [0, 1, 40])).toEqual([RIGHT, UP, LEFT, DOWN])
})

it('does not flicker along a diagonal', () => {
  expect(turns([1, 0, 20], [1, 1, 200])).toEqual([RIGHT])
})

it('turns promptly after a diagonal', () => {
  expect(turns([1, 1, 200], [0, -1, 40])).toEqual([UP])
})
