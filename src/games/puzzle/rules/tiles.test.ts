import { describe, expect, it } from 'vitest'
import { DOWN, LEFT, RIGHT, UP } from '../../../match/game.ts'
import {
  isSolution,
  isSolvable,
  isSolved,
  push,
  shuffledTiles,
  slidesThatWay,
  solvedTiles,
  tileGoing,
} from './tiles.ts'

const MIDDLE_GAP = [1, 2, 3, 4, 0, 5, 7, 8, 6]

describe('sliding', () => {
  it('pushes every tile between the chosen one and the gap', () => {
    expect(push(solvedTiles(3), 7)).toEqual([1, 2, 3, 4, 5, 6, 0, 7, 8])
    expect(push(solvedTiles(3), 3)).toEqual([1, 2, 0, 4, 5, 3, 7, 8, 6])
  })

  it.each([1, 6, 0, -1, 9])('does nothing for %i, which is no tile in line with the gap', (tile) => {
    expect(push(MIDDLE_GAP, tile)).toBe(MIDDLE_GAP)
  })

  it.each([
    [LEFT, []],
    [UP, []],
    [RIGHT, [7, 8]],
    [DOWN, [3, 6]],
  ])('lets a swipe with heading %i move only a tile that has the gap ahead: %j', (heading, movable) => {
    const tiles = solvedTiles(3)
    expect(tiles.filter((tile) => slidesThatWay(tiles, tile, heading))).toEqual(movable)
  })

  it("moves the tile next to the gap in the swipe's direction, and never round an edge", () => {
    expect([LEFT, UP, RIGHT, DOWN].map((heading) => tileGoing(MIDDLE_GAP, heading))).toEqual([5, 8, 4, 2])
    expect(tileGoing([1, 2, 0, 4, 5, 3, 7, 8, 6], LEFT)).toBeUndefined()
  })

  it('takes only single slides that end solved as a solution', () => {
    const board = push(solvedTiles(3), 7)
    expect([[7, 8], [8], [7]].map((moves) => isSolution(board, moves))).toEqual([true, false, false])
  })
})

describe('shuffling', () => {
  it.each([3, 4, 5])('tells solvable from unsolvable at size %i, wherever the gap is', (size) => {
    for (const tiles of [
      solvedTiles(size),
      push(solvedTiles(size), size),
      push(solvedTiles(size), size * 2),
    ]) {
      expect(isSolvable(tiles)).toBe(true)
      expect(isSolvable([tiles[1], tiles[0], ...tiles.slice(2)])).toBe(false)
    }
  })

  it('trap: a shuffle never comes out solved or unsolvable', () => {
    // At 2 x 2, a third of the solvable draws are solved.
    const boards = Array.from({ length: 100 }, (_, seed) => shuffledTiles(2, seed))
    expect(boards.some(isSolved)).toBe(false)
    expect(new Set(boards.map(String))).toEqual(new Set(['2,3,1,0', '3,1,2,0']))
  })

  it.each([3, 4, 5])('trap: a shuffle of size %i mixes well, with any tile as likely in any cell', (size) => {
    const [tileCount, each] = [size * size - 1, 200]
    const counts = Array(tileCount ** 2).fill(0)
    for (let seed = 0; seed < tileCount * each; seed++) {
      const tiles = shuffledTiles(size, seed)
      expect(tiles.at(-1)).toBe(0)
      for (let cell = 0; cell < tileCount; cell++) counts[cell * tileCount + tiles[cell] - 1]++
    }
    expect(counts.filter((count) => Math.abs(count - each) > 4.5 * Math.sqrt(each))).toEqual([])
  })
})
