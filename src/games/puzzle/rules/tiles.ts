import type { Heading } from '../../../match/game.ts'
import { HEADINGS, neighbour, opposite, pointOf, type Cell, type Grid } from '../../kit/grid.ts'
import { drawsFrom, type Random } from '../../kit/random.ts'

/** A square board, row by row. Solved, it counts up from 1 and ends with the gap. */
export type Tiles = readonly number[]
export const GAP = 0

export function sizeOf(tiles: Tiles): number {
  return Math.round(Math.sqrt(tiles.length))
}

export function squareGrid(size: number): Grid {
  return { rows: size, columns: size }
}

export function whereIs(tiles: Tiles, tile: number): [row: number, column: number] {
  const { row, column } = pointOf(squareGrid(sizeOf(tiles)), tiles.indexOf(tile))
  return [row, column]
}

/** For each cell, the cells beside it. */
export function neighbourLists(size: number): Cell[][] {
  return Array.from({ length: size * size }, (_, cell) =>
    HEADINGS.flatMap((heading) => neighbour(squareGrid(size), cell, heading) ?? []),
  )
}

export function solvedTiles(size: number): number[] {
  return Array.from({ length: size * size }, (_, cell) => (cell + 1) % (size * size))
}

export function countPlaced(tiles: Tiles): number {
  return tiles.filter((tile, cell) => tile === cell + 1).length
}

export function isSolved(tiles: Tiles): boolean {
  return countPlaced(tiles) === tiles.length - 1
}

export function isPermutation(tiles: Tiles): boolean {
  return tiles.every((_, tile) => tiles.includes(tile))
}

/** A slide up or down passes `size - 1` tiles and moves the gap a row, so this sum keeps its parity. */
export function isSolvable(tiles: Tiles): boolean {
  const size = sizeOf(tiles)
  const rowsBelowGap = size - 1 - Math.floor(tiles.indexOf(GAP) / size)
  const inversions = tiles.flatMap((tile, cell) =>
    tiles.slice(cell).filter((later) => later !== GAP && later < tile),
  )
  return (inversions.length + rowsBelowGap * (size - 1)) % 2 === 0
}

/** Draws evenly from the solvable, unsolved boards that have the gap at the bottom right. */
export function shuffledTiles(size: number, seed: Random): Tiles {
  const below = drawsFrom(seed)
  for (;;) {
    const left = solvedTiles(size).slice(0, -1)
    const drawn: number[] = []
    while (left.length > 0) drawn.push(...left.splice(below(left.length), 1))
    const tiles = [...drawn, GAP]
    if (isSolvable(tiles) && !isSolved(tiles)) return tiles
  }
}

/** How many tiles a push on this one moves: itself and those up to the gap, or none if it is out of line. */
export function pushLength(tiles: Tiles, tile: number): number {
  if (!tiles.includes(tile)) return 0
  const grid = squareGrid(sizeOf(tiles))
  const [from, gap] = [pointOf(grid, tiles.indexOf(tile)), pointOf(grid, tiles.indexOf(GAP))]
  const [rows, columns] = [Math.abs(from.row - gap.row), Math.abs(from.column - gap.column)]
  return rows > 0 && columns > 0 ? 0 : rows + columns
}

export function push(tiles: Tiles, tile: number): Tiles {
  const length = pushLength(tiles, tile)
  if (length === 0) return tiles
  const [from, gap] = [tiles.indexOf(tile), tiles.indexOf(GAP)]
  const stride = (from - gap) / length
  const pushed = [...tiles]
  for (let cell = gap; cell !== from; cell += stride) pushed[cell] = tiles[cell + stride] ?? GAP
  pushed[from] = GAP
  return pushed
}

/** The tile that would move into the gap by going that way. */
export function tileGoing(tiles: Tiles, heading: Heading): number | undefined {
  const cell = neighbour(squareGrid(sizeOf(tiles)), tiles.indexOf(GAP), opposite(heading))
  return cell === null ? undefined : tiles[cell]
}

/** Whether a push on this tile would move it that way. */
export function slidesThatWay(tiles: Tiles, tile: number, heading: Heading): boolean {
  const leader = tileGoing(tiles, heading)
  return leader !== undefined && push(tiles, tile).indexOf(leader) === tiles.indexOf(GAP)
}

/** Whether each move slides one tile by one cell, and the last leaves the board solved. */
export function isSolution(start: Tiles, moves: readonly number[]): boolean {
  let tiles = start
  for (const tile of moves) {
    if (pushLength(tiles, tile) !== 1) return false
    tiles = push(tiles, tile)
  }
  return isSolved(tiles)
}
