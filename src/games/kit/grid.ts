import * as v from 'valibot'
import { DOWN, LEFT, RIGHT, UP, type Heading } from '../../match/game.ts'

export interface Grid {
  readonly rows: number
  readonly columns: number
}

/** A cell's index, row by row, which is also its place in the `array` key. */
export type Cell = number

/** Whole numbers in rules. Drawing also uses fractions, for things between two cells. */
export interface Point {
  readonly row: number
  readonly column: number
}

export const HEADINGS = [LEFT, UP, RIGHT, DOWN] as const
export const headingSchema = v.picklist(HEADINGS)

export const OFFSETS: Readonly<Record<Heading, Point>> = {
  [LEFT]: { row: 0, column: -1 },
  [UP]: { row: -1, column: 0 },
  [RIGHT]: { row: 0, column: 1 },
  [DOWN]: { row: 1, column: 0 },
}

export function turnRight(heading: Heading): Heading {
  return ((heading % 4) + 1) as Heading
}

export function opposite(heading: Heading): Heading {
  return turnRight(turnRight(heading))
}

export function turnLeft(heading: Heading): Heading {
  return turnRight(opposite(heading))
}

export function cellAt(grid: Grid, { row, column }: Point): Cell {
  return row * grid.columns + column
}

export function pointOf(grid: Grid, cell: Cell): Point {
  return { row: Math.floor(cell / grid.columns), column: cell % grid.columns }
}

export function contains(grid: Grid, { row, column }: Point): boolean {
  return row >= 0 && row < grid.rows && column >= 0 && column < grid.columns
}

export function shifted({ row, column }: Point, heading: Heading, length = 1): Point {
  return { row: row + OFFSETS[heading].row * length, column: column + OFFSETS[heading].column * length }
}

/** Null beyond the edge. */
export function neighbour(grid: Grid, cell: Cell, heading: Heading): Cell | null {
  const point = shifted(pointOf(grid, cell), heading)
  return contains(grid, point) ? cellAt(grid, point) : null
}

/** Rows apart plus columns apart, whatever lies between. */
export function distance(grid: Grid, from: Cell, to: Cell): number {
  const start = pointOf(grid, from)
  const end = pointOf(grid, to)
  return Math.abs(end.row - start.row) + Math.abs(end.column - start.column)
}

/** The length of the shortest walk from `start` to every cell that `exits` lead to, the nearest first. */
export function walkLengths(start: Cell, exits: (cell: Cell) => readonly Cell[]): Map<Cell, number> {
  const lengths = new Map([[start, 0]])
  // A map's iterator also visits the entries added on the way, so it serves as the queue.
  for (const [cell, length] of lengths) {
    for (const next of exits(cell)) if (!lengths.has(next)) lengths.set(next, length + 1)
  }
  return lengths
}
