import { DOWN, RIGHT } from '../../../match/game.ts'
import { cellAt, neighbour, type Cell } from '../../kit/grid.ts'
import { drawsFrom, type Random } from '../../kit/random.ts'
import { CELLS, FLOOR, GRID, isBorder, isWithin, STARTS, walksFrom, WALL } from './terrain.ts'

export const CLASSIC_MAP = [
  '############',
  '#..........#',
  '#.#....#...#',
  '#.##.#.##..#',
  '#..#.......#',
  '#.......####',
  '#...#......#',
  '#..##.#....#',
  '#..#....#..#',
  '#..##..#.#.#',
  '#..........#',
  '############',
].join('')

const INSIDE = CELLS.filter((cell) => !isBorder(cell))
const INNER_WALLS = 27
const MAX_ATTEMPTS = 300

function terrainOf(walls: ReadonlySet<Cell>): string {
  return CELLS.map((cell) => (isBorder(cell) || walls.has(cell) ? WALL : FLOOR)).join('')
}

/** Connected, and with two loops at least: a pillar in the top half and one in the bottom half stand free. */
export function randomMap(seed: Random): string {
  const below = drawsFrom(seed)

  const pillars = [2, 7].map((row) => cellAt(GRID, { row: row + below(3), column: 2 + below(8) }))
  const mayBuildOn = (cell: Cell): boolean =>
    !isBorder(cell) &&
    !Object.values(STARTS).includes(cell) &&
    !pillars.some((pillar) => isWithin(1, pillar, cell))

  let walls = new Set(pillars)
  for (let attempt = 0; attempt < MAX_ATTEMPTS && walls.size < INNER_WALLS; attempt++) {
    const heading = below(2) === 0 ? RIGHT : DOWN
    const grown = new Set(walls)
    let cell: Cell | null = below(CELLS.length)
    for (let length = 2 + below(3); length > 0 && cell !== null && mayBuildOn(cell); length--) {
      grown.add(cell)
      cell = neighbour(GRID, cell, heading)
    }
    if (grown.size === walls.size) continue
    const terrain = terrainOf(grown)
    const connected = walksFrom(terrain, STARTS.seeker).size === INSIDE.length - grown.size
    if (connected && !hasSolidBlock(terrain)) walls = grown
  }
  return terrainOf(walls)
}

/** Thick walls use up the floor without making anywhere to hide. The border counts as a wall here. */
function hasSolidBlock(terrain: string): boolean {
  const square = [0, 1, GRID.columns, GRID.columns + 1]
  return CELLS.some(
    (cell) =>
      neighbour(GRID, cell, RIGHT) !== null && square.every((offset) => terrain[cell + offset] === WALL),
  )
}
