import { expect, test } from 'vitest'
import { randomMap } from './maps.ts'
import { CELLS, exits, FLOOR, isBorder, STARTS, walksFrom } from './terrain.ts'

const SEEDS = Array.from({ length: 150 }, (_, seed) => seed)
const maps = SEEDS.map(randomMap)

test('a seed gives one map, and other seeds give others', () => {
  expect(randomMap(7)).toBe(maps[7])
  expect(new Set(maps).size).toBe(SEEDS.length)
})

test('every map is walled in and connected, with both starts free and two loops round walls', () => {
  for (const [seed, map] of maps.entries()) {
    const floor = CELLS.filter((cell) => map[cell] === FLOOR)
    expect(floor.filter(isBorder), `seed ${seed}`).toEqual([])
    expect(floor, `seed ${seed}`).toEqual(expect.arrayContaining(Object.values(STARTS)))
    expect(walksFrom(map, STARTS.hider).size, `seed ${seed}`).toBe(floor.length)
    expect(floor.length, `seed ${seed}`).toBeLessThan(80)

    // Euler's formula counts the faces. Those that are not four open cells have walls inside.
    const edges = floor.flatMap((cell) => exits(map, cell)).length / 2
    const openSquares = floor.filter((cell) => [1, 12, 13].every((offset) => map[cell + offset] === FLOOR))
    expect(edges - floor.length + 1 - openSquares.length, `seed ${seed}`).toBeGreaterThanOrEqual(2)
  }
})
