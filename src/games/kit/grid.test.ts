import { describe, expect, it } from 'vitest'
import { DOWN, LEFT, RIGHT, UP } from '../../match/game.ts'
import { distance, HEADINGS, neighbour, opposite, turnLeft, turnRight } from './grid.ts'

const WIDE = { rows: 2, columns: 3 }

describe('a grid', () => {
  it('has no neighbours beyond its edges', () => {
    expect(HEADINGS.map((heading) => neighbour(WIDE, 2, heading))).toEqual([1, null, null, 5])
    expect(HEADINGS.map((heading) => neighbour(WIDE, 3, heading))).toEqual([null, 0, 4, null])
  })

  it('measures along rows and columns', () => {
    expect(distance(WIDE, 2, 3)).toBe(3)
  })

  it('turns headings', () => {
    expect(HEADINGS.map(turnRight)).toEqual([UP, RIGHT, DOWN, LEFT])
    expect(HEADINGS.map(opposite)).toEqual([RIGHT, DOWN, LEFT, UP])
    expect(HEADINGS.map(turnLeft)).toEqual([DOWN, LEFT, UP, RIGHT])
  })
})
