import type { ByPair, Heading } from '../../../match/game.ts'
import { cellAt, neighbour, type Cell, type Grid } from '../../kit/grid.ts'
import { dealStarts, type PartyStarts } from '../../kit/party.ts'

/** The terrain, which never changes. Pellets, players and monsters are in the state. */
export interface Layout extends Grid {
  readonly floor: ReadonlySet<Cell>
  /** For one or two players. */
  readonly playerStarts: ByPair<Cell>
  readonly partyStarts: PartyStarts<Cell>
  /** A match with fewer monsters uses the first ones. */
  readonly monsterStarts: readonly Cell[]
  /** A pellet in one of these cells is a power pellet. */
  readonly powerCells: readonly Cell[]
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
export const GRID: Grid = { rows: 15, columns: 15 }

function at(row: number, column: number): Cell {
  return cellAt(GRID, { row, column })
}

/** The cells of a plan that bear any of the marks, in reading order. */
export function cellsMarked(plan: readonly string[], marks: string): Cell[] {
  return Array.from(plan.join('')).flatMap((mark, cell) => (marks.includes(mark) ? [cell] : []))
}

export const CLASSIC: Layout = {
  ...GRID,
  floor: new Set(cellsMarked(PLAN, '.')),
  playerStarts: { A: at(13, 1), B: at(13, 13) },
  partyStarts: { 3: [at(13, 1), at(13, 13), at(4, 10)], 4: [at(13, 1), at(13, 13), at(1, 2), at(8, 9)] },
  // The last two are as far from B as the first two are from A. They are no mirror image, because the walls
  // are not: a monster at (11, 11) leaves B a much easier way out than A has.
  monsterStarts: [at(2, 2), at(11, 3), at(1, 13), at(12, 10)],
  powerCells: [],
}

/**
 * For two players. The walls are not symmetric, so these were found by simulated play: each seat wins about as often
 * as the other, a player who stands still lasts as long in either, and none lies along an outer lane.
 */
export const FAIR_MONSTER_STARTS: readonly Cell[] = [at(1, 2), at(2, 11), at(6, 5), at(6, 9)]

/** For three and four players, found in the same way together with the players' own starts. */
export const PARTY_MONSTER_STARTS: PartyStarts<Cell> = {
  3: [at(5, 5), at(12, 6), at(7, 6), at(11, 4)],
  4: [at(7, 13), at(4, 11), at(9, 2), at(1, 8)],
}

/** Where each seat starts, from A on. */
export function startsOf({ playerStarts, partyStarts }: Layout, players: number, lot = 0): Cell[] {
  return players > 2
    ? dealStarts(partyStarts, players, lot)
    : [playerStarts.A, playerStarts.B].slice(0, players)
}

/** The next cell that way, or null if it is a wall. */
export function passage(layout: Layout, cell: Cell, heading: Heading): Cell | null {
  const next = neighbour(layout, cell, heading)
  return next !== null && layout.floor.has(next) ? next : null
}
