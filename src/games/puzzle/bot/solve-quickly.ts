import type { Cell } from '../../kit/grid.ts'
import { GAP, neighbourLists, push, sizeOf, type Tiles } from '../rules/tiles.ts'

/** Five bits hold a cell of 5 x 5, and the largest stage with its gap has six cells. */
const CELL_BITS = 5
const CELL_MASK = 31

/** Pairs, counted from the end: a line's last tile cannot come home once the one before it is fixed. */
function inPairs(line: readonly number[]): (readonly number[])[] {
  return line.length <= 2 ? [line] : [...inPairs(line.slice(0, -2)), line.slice(-2)]
}

/** The tiles to bring home together: the top row and left column until 3 x 3 is left, then its row, then the rest. */
function stagesOf(size: number): (readonly number[])[] {
  const line = (row: number, column: number, stride: number, length: number): number[] =>
    Array.from({ length }, (_, step) => row * size + column + 1 + step * stride)
  const stages: (readonly number[])[] = []
  const last = size - 3
  for (let corner = 0; corner < last; corner++) {
    stages.push(...inPairs(line(corner, corner, 1, size - corner)))
    stages.push(...inPairs(line(corner + 1, corner, size, size - corner - 1)))
  }
  return [...stages, line(last, last, 1, 3), [...line(last + 1, last, 1, 3), ...line(last + 2, last, 1, 2)]]
}

/** A node is the gap's cell in the lowest bits, and then the cells of the stage's tiles. */
function pack(cells: readonly Cell[]): number {
  return cells.reduce((node, cell, slot) => node | (cell << (CELL_BITS * slot)), 0)
}

function moveGap(node: number, to: Cell, tileCount: number): number {
  const gap = node & CELL_MASK
  const moved = node - gap + to
  for (let shift = CELL_BITS; shift <= CELL_BITS * tileCount; shift += CELL_BITS)
    if (((node >> shift) & CELL_MASK) === to) return moved + ((gap - to) << shift)
  return moved
}

/** The gap's shortest walk that brings the stage's tiles home and leaves the fixed ones alone. */
function walkFor(tiles: Tiles, stage: readonly number[], fixed: ReadonlySet<number>): Cell[] {
  const open = neighbourLists(sizeOf(tiles)).map((cells) => cells.filter((cell) => !fixed.has(cell + 1)))
  const start = pack([GAP, ...stage].map((tile) => tiles.indexOf(tile)))
  const goal = pack(stage.map((tile) => tile - 1))
  // A map's iterator also visits what is added meanwhile, so this is the search's queue too.
  const parents = new Map([[start, start]])
  for (const node of parents.keys()) {
    if (node >> CELL_BITS === goal) {
      const walk: Cell[] = []
      for (let step = node; step !== start; step = parents.get(step)!) walk.unshift(step & CELL_MASK)
      return walk
    }
    for (const cell of open[node & CELL_MASK]!) {
      const next = moveGap(node, cell, stage.length)
      if (!parents.has(next)) parents.set(next, node)
    }
  }
  throw new RangeError('This board cannot be solved')
}

/** The tiles to slide to solve 3 x 3 to 5 x 5 as a person would, line by line. It needs no tables. */
export function solveQuickly(start: Tiles): number[] {
  const moves: number[] = []
  const fixed = new Set<number>()
  let tiles = start
  for (const stage of stagesOf(sizeOf(start))) {
    for (const cell of walkFor(tiles, stage, fixed)) {
      const tile = tiles[cell]!
      tiles = push(tiles, tile)
      // A stage may begin by undoing the end of the one before.
      if (moves.at(-1) === tile) moves.pop()
      else moves.push(tile)
    }
    for (const tile of stage) fixed.add(tile)
  }
  return moves
}
