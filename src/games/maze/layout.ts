import type { BySeat, Heading } from '../../match/game.ts'
import { cellAt, neighbour, type Cell, type Grid } from '../shared/grid.ts'

/** The terrain, which never changes. Pellets, players and monsters are in the state. */
export interface Layout extends Grid {
  readonly floor: ReadonlySet<Cell>
  readonly playerStarts: BySeat<Cell>
  /** A match with fewer monsters uses the first ones. */
  readonly monsterStarts: readonly Cell[]
}

const PLAN = [
  '###############',
  '#........####.#',
  '#...........#.#',
  '#.....####..#.#',
  '#.#...........#',
  '#.#...........#',
  '#.#...........#',
  '#.#..#.###.#..#',
  '#....#.....#..#',
  '#....#######..#',
  '#.#...........#',
  '#.#...........#',
  '#.####.....##.#',
  '#.............#',
  '###############',
]
const GRID: Grid = { rows: 15, columns: 15 }

function at(row: number, column: number): Cell {
  return cellAt(GRID, { row, column })
}

export const CLASSIC: Layout = {
  ...GRID,
  floor: new Set(Array.from(PLAN.join('')).flatMap((mark, cell) => (mark === '.' ? [cell] : []))),
  playerStarts: { A: at(13, 1), B: at(13, 13) },
  // The last two are as far from B as the first two are from A. They are no mirror image, because the walls
  // are not: a monster at (11, 11) leaves B a much easier way out than A has.
  monsterStarts: [at(2, 2), at(11, 3), at(1, 13), at(12, 10)],
}

/** The next cell that way, or null if it is a wall. */
export function passage(layout: Layout, cell: Cell, heading: Heading): Cell | null {
  const next = neighbour(layout, cell, heading)
  return next !== null && layout.floor.has(next) ? next : null
}
