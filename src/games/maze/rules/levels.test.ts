import { describe, expect, it } from 'vitest'
import { HEADINGS, pointOf } from '../../kit/grid.ts'
import { arcadeAt } from '../testing/fixtures.ts'
import { mirror } from './arcade-mazes.ts'
import { passage } from './layout.ts'
import { LEVELS } from './levels.ts'
import { stepsTo } from './paths.ts'
import { maze } from './rules.ts'

describe.each(LEVELS.map(({ layout }, index) => ({ layout, level: index + 1 })))(
  'maze $level',
  ({ layout }) => {
    const floor = [...layout.floor]

    it('is 15 x 15 with a wall all round', () => {
      const places = floor.flatMap((cell) => Object.values(pointOf(layout, cell)))
      expect([Math.min(...places), Math.max(...places)]).toEqual([1, 13])
    })

    it('is the same on both sides', () => {
      for (const cells of [
        floor,
        layout.powerCells,
        ...Object.values(layout.partyStarts),
        layout.monsterStarts.slice(0, 2),
        layout.monsterStarts,
      ]) {
        expect(new Set(cells.map(mirror))).toEqual(new Set(cells))
      }
      expect(mirror(layout.playerStarts.A)).toBe(layout.playerStarts.B)
      expect(Object.values(layout.partyStarts).map(({ length }) => length)).toEqual([3, 4])
      expect([layout.powerCells.length, layout.monsterStarts.length]).toEqual([4, 4])
    })

    it('is connected, with loops and no dead end', () => {
      expect(floor.map(stepsTo(layout, layout.playerStarts.A))).not.toContain(Infinity)
      const exits = floor.map((cell) => HEADINGS.filter((way) => passage(layout, cell, way) !== null).length)
      expect(Math.min(...exits)).toBe(2)
      const loops = exits.reduce((sum, count) => sum + count) / 2 - floor.length + 1
      expect(loops).toBeGreaterThanOrEqual(8)
    })
  },
)

it('every level has a maze of its own, and is faster than the last', () => {
  expect(new Set(LEVELS.map(({ layout }) => [...layout.floor].join())).size).toBe(5)
  expect(LEVELS.map((_, index) => maze.tickMs?.(arcadeAt(index + 1, 1, 2)))).toEqual([
    190, 175, 160, 145, 130,
  ])
})
