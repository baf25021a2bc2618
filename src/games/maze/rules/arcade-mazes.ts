import { cellAt, pointOf, type Cell } from '../../kit/grid.ts'
import { cellsMarked, GRID, type Layout } from './layout.ts'

export function mirror(cell: Cell): Cell {
  const { row, column } = pointOf(GRID, cell)
  return cellAt(GRID, { row, column: GRID.columns - 1 - column })
}

/**
 * Completes a maze from its left half and middle column, so that two players have the same one.
 * `P` is a player's start, `o` a power pellet, and `M` and `N` are the first and second pair of monsters.
 * Three players start at `3`, and four at `P` and `4`. These were found by simulated play, to win about equally often.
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
    floor: new Set(cellsMarked(plan, '.P34oMN')),
    playerStarts: { A, B },
    partyStarts: { 3: cellsMarked(plan, '3'), 4: [A, B, ...cellsMarked(plan, '4')] },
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
  #4##.###
  #....MN.
  ####.##.
  #.3..##.
  #.##...3
  #o##.#.#
  #....#..
  #.####.#
  #P......
`)

export const ARCHES = mirrored(`
  ########
  #o..#..3
  #.#.#.#.
  #.#...#.
  #.###.#.
  #...M.N.
  ###.###.
  #...#...
  #.###.##
  #..4....
  #3#.###.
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
  #..3#...
  ###.#4#.
  #o....#3
  #.###.#.
  #P......
`)

export const RINGS = mirrored(`
  ########
  #o4.....
  #.#####.
  #.#.....
  #.#.####
  #3..#.N.
  #.#.#.##
  #.#.M...
  #.#.####
  #.#.....
  #.###.##
  #..o#...
  #.#.###3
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
  #.3...#.
  ###.###3
  #o..#...
  #.#..4##
  #.###.##
  #P......
`)
