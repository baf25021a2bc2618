import { neighbourLists } from '../rules/tiles.ts'

/** A placement of a pattern's tiles is their cells, four bits each, with the first tile lowest. */
export const CELL_BITS = 4
const CELL_MASK = 15

/** Sets of cells are bit masks. Gives, for every set, the cells beside its members. */
function besideTable(size: number): Uint16Array {
  const single = neighbourLists(size).map((cells) => cells.reduce((set, cell) => set | (1 << cell), 0))
  const beside = new Uint16Array(1 << (size * size))
  for (let set = 1; set < beside.length; set++)
    beside[set] = beside[set & (set - 1)]! | single[lowestCell(set)]!
  return beside
}

function lowestCell(set: number): number {
  return 31 - Math.clz32(set & -set)
}

/**
 * For each placement of the pattern's tiles, the fewest moves of those tiles that bring them home. Other tiles
 * move for free, so the tables of disjoint patterns can be added up.
 *
 * It searches breadth first from the goal. A node is a placement with the whole region in which the gap can
 * roam, rather than one cell of it, which makes about a tenth as many nodes.
 */
export function buildPatternTable(size: number, pattern: readonly number[]): Uint8Array {
  const beside = besideTable(size)
  const placementBits = CELL_BITS * pattern.length
  const moves = new Uint8Array(1 << placementBits)
  const gapsSeen = new Uint16Array(moves.length)

  const goal = pattern.reduce((placement, tile, slot) => placement | ((tile - 1) << (CELL_BITS * slot)), 0)
  const freeAtGoal = pattern.reduce((free, tile) => free ^ (1 << (tile - 1)), beside.length - 1)
  /** Three numbers a node: the placement, the cells free of the pattern, and the gap's region. */
  let next: number[] = []

  function reach(placement: number, free: number, gap: number, depth: number): void {
    let region = gap
    for (let before = 0; region !== before; region |= beside[region]! & free) before = region
    if (gapsSeen[placement] === 0) moves[placement] = depth
    gapsSeen[placement]! |= region
    next.push(placement, free, region)
  }

  reach(goal, freeAtGoal, 1 << (size * size - 1), 0)
  for (let depth = 1; next.length > 0; depth++) {
    const layer = next
    next = []
    for (let node = 0; node < layer.length; node += 3) {
      const placement = layer[node]!
      const free = layer[node + 1]!
      const region = layer[node + 2]!
      for (let shift = 0; shift < placementBits; shift += CELL_BITS) {
        const from = (placement >> shift) & CELL_MASK
        const gap = 1 << from
        for (let targets = beside[gap]! & region; targets !== 0; targets &= targets - 1) {
          const to = lowestCell(targets)
          const moved = placement + ((to - from) << shift)
          if ((gapsSeen[moved]! & gap) === 0) reach(moved, free ^ gap ^ (1 << to), gap, depth)
        }
      }
    }
  }
  return moves
}
