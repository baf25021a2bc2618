import { cellAt, pointOf, type Cell } from '../../kit/grid.ts'
import { cellsMarked, GRID, type Layout } from './layout.ts'

export function mirror(cell: Cell): Cell {
  const { row, column } = pointOf(GRID, cell)
  return cellAt(GRID, { row, column: GRID.columns - 1 - column })
}

/**
 * Completes a maze from its left half and middle column, so that both seats have the same one.
 * `P` is a player's start, `o` a power pellet, and `M` and `N` are the first and second pair of monsters.
 */
function mirrored(half: string): Layout {
  const plan = half
    .trim()
    .split(/\s+/)
    .map((row) => row + Array.from(row.slice(0, -1)).reverse().join(''))
  const [A, B] = cellsMarked(plan, 'P')
  if (A === undefined || B === undefined) throw new Error('A maze needs a start for the players')
  return {
    ...GRID,
    floor: new Set(cellsMarked(plan, '.PoMN')),
    playerStarts: { A, B },
    monsterStarts: [...cellsMarked(plan, 'M'), ...cellsMarked(plan, 'N')],
    powerCells: cellsMarked(plan, 'o'),
  }
}

export const AVENUES = mirrored(`
  ########
  #.......
  #.##.##.
  #o##.##.
  #.......
  #.##.###
  #....MN.
  ####.##.
  #....##.
  #.##....
  #o##.#.#
  #....#..
  #.####.#
  #P......
`)

export const ARCHES = mirrored(`
  ########
  #o..#...
  #.#.#.#.
  #.#...#.
  #.###.#.
  #...M.N.
  ###.###.
  #...#...
  #.###.##
  #.......
  #.#.###.
  #o#...#.
  #.###.#.
  #P......
`)

export const CROWN = mirrored(`
  ########
  #.....##
  #.###...
  #o..#.##
  ###.#.##
  #...M.N.
  #.#.###.
  #.#.....
  #.###.##
  #...#...
  ###.#.#.
  #o....#.
  #.###.#.
  #P......
`)

export const RINGS = mirrored(`
  ########
  #o......
  #.#####.
  #.#.....
  #.#.####
  #...#.N.
  #.#.#.##
  #.#.M...
  #.#.####
  #.#.....
  #.###.##
  #..o#...
  #.#.###.
  #P......
`)

export const STAIRS = mirrored(`
  ########
  #...#...
  #.#...##
  #o###...
  #...###.
  ###.M.N.
  #...#.##
  #.###...
  #.....#.
  ###.###.
  #o..#...
  #.#...##
  #.###.##
  #P......
`)
