import { cellAt, pointOf, type Cell } from '../../kit/grid.ts'
import { cellsMarked, GRID, type Layout } from './layout.ts'

export function mirror(cell: Cell): Cell {
  const { row, column } = pointOf(GRID, cell)
  return cellAt(GRID, { row, column: GRID.columns - 1 - column })
}

type Places = readonly (readonly [row: number, column: number])[]

/** Starts in the left half or the middle column. They were found by simulated play, so that each wins about as often. */
interface PartyPlan {
  readonly three: Places
  readonly four: Places
}

function withMirrors(places: Places): Cell[] {
  const cells = places.map(([row, column]) => cellAt(GRID, { row, column }))
  return [...new Set(cells.flatMap((cell) => [cell, mirror(cell)]))]
}

/**
 * Completes a maze from its left half and middle column, so that two players have the same one.
 * `P` is a player's start, `o` a power pellet, and `M` and `N` are the first and second pair of monsters.
 */
function mirrored(half: string, { three, four }: PartyPlan): Layout {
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
    partyStarts: { 3: withMirrors(three), 4: withMirrors(four) },
    monsterStarts: [...cellsMarked(plan, 'M'), ...cellsMarked(plan, 'N')],
    powerCells: cellsMarked(plan, 'o'),
  }
}

export const AVENUES = mirrored(
  `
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
`,
  {
    three: [
      [13, 1],
      [1, 7],
    ],
    four: [
      [13, 1],
      [1, 1],
    ],
  },
)

export const ARCHES = mirrored(
  `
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
`,
  {
    three: [
      [13, 1],
      [1, 7],
    ],
    four: [
      [13, 1],
      [1, 1],
    ],
  },
)

export const CROWN = mirrored(
  `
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
`,
  {
    three: [
      [13, 1],
      [1, 7],
    ],
    four: [
      [13, 1],
      [1, 1],
    ],
  },
)

export const RINGS = mirrored(
  `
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
`,
  {
    three: [
      [13, 1],
      [1, 7],
    ],
    four: [
      [13, 1],
      [1, 1],
    ],
  },
)

export const STAIRS = mirrored(
  `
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
`,
  {
    three: [
      [13, 1],
      [1, 7],
    ],
    four: [
      [13, 1],
      [1, 1],
    ],
  },
)
