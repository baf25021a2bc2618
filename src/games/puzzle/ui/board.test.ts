import { expect, it } from 'vitest'
import { push, solvedTiles } from '../rules/tiles.ts'
import { tellSlide } from './board.tsx'

it('tells where each pushed tile went, how many are in place, and where the gap is', () => {
  const solved = solvedTiles(3)
  expect(tellSlide(solved, push(solved, 7))).toBe(
    'Tile 7 to row 3, column 2. Tile 8 to row 3, column 3. 6 of 8 in place. The gap is at row 3, column 1',
  )
})
