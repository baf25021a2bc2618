import { cellAt, HEADINGS, neighbour, pointOf, walkLengths, type Cell, type Grid } from '../../kit/grid.ts'
import { LAY_MINE, STAY, type Move, type Role } from './state.ts'

export const GRID: Grid = { rows: 12, columns: 12 }
export const CELLS: readonly Cell[] = Array.from({ length: GRID.rows * GRID.columns }, (_, cell) => cell)

export const WALL = '#'
export const FLOOR = '.'
export const UNEXPLORED = '?'

/** The same on every map. The seed is public, so a start drawn from it would be no secret either. */
export const STARTS: Readonly<Record<Role, Cell>> = {
  seeker: cellAt(GRID, { row: 6, column: 1 }),
  hider: cellAt(GRID, { row: 6, column: 10 }),
}

/** How many cells a player sees in each direction, through walls too. */
export const SIGHT = 2

export function isWithin(reach: number, from: Cell, to: Cell): boolean {
  const [one, other] = [pointOf(GRID, from), pointOf(GRID, to)]
  return Math.abs(one.row - other.row) <= reach && Math.abs(one.column - other.column) <= reach
}

export function inSight(from: Cell, to: Cell): boolean {
  return isWithin(SIGHT, from, to)
}

/** Listed once, because the bot's search asks for them thousands of times a tick. */
const NEIGHBOURS = CELLS.map((cell) => HEADINGS.flatMap((heading) => neighbour(GRID, cell, heading) ?? []))

export function isBorder(cell: Cell): boolean {
  return NEIGHBOURS[cell]?.length !== HEADINGS.length
}

/** An unexplored cell counts as open, unless it is in the border. */
export function isOpen(terrain: string, cell: Cell): boolean {
  return terrain[cell] !== WALL && !isBorder(cell)
}

/** Where a move ends. One into a wall goes nowhere. */
export function destination(terrain: string, cell: Cell, move: Move): Cell {
  const next = move === STAY || move === LAY_MINE ? null : neighbour(GRID, cell, move)
  return next !== null && isOpen(terrain, next) ? next : cell
}

export function exits(terrain: string, cell: Cell): Cell[] {
  return NEIGHBOURS[cell]?.filter((next) => isOpen(terrain, next)) ?? []
}

/** The length of the shortest walk to every cell that can be reached. */
export function walksFrom(terrain: string, start: Cell): Map<Cell, number> {
  return walkLengths(start, (cell) => exits(terrain, cell))
}
