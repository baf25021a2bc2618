import type { Heading } from '../../match/game.ts'
import { OFFSETS, type Cell } from '../kit/grid.ts'
import { TEXT } from './text.ts'

/** Wraps at the edges. */
export function moveCursor(size: number, cell: Cell, heading: Heading): Cell {
  const { row, column } = OFFSETS[heading]
  return ((Math.floor(cell / size) + row + size) % size) * size + ((cell + column + size) % size)
}

/** Such as H8: columns are lettered from the left, and rows numbered from the bottom. */
export function pointName(size: number, cell: Cell): string {
  return `${TEXT.column(cell % size)}${size - Math.floor(cell / size)}`
}
