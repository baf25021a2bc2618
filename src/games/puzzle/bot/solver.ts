import { GAP, isSolvable, neighbourLists, sizeOf, type Tiles } from '../rules/tiles.ts'
import { buildPatternTable, CELL_BITS } from './pattern-table.ts'
import { solveQuickly } from './solve-quickly.ts'

export const LARGEST_EXACT_SIZE = 4

// Of three splits of 4 x 4 tried on the benchmark, this one searches fastest, by a factor of about three.
// prettier-ignore
const PATTERNS: Readonly<Record<number, readonly (readonly number[])[]>> = {
  2: [[1, 2, 3]],
  3: [[1, 2, 4, 5], [3, 6, 7, 8]],
  4: [[1, 2, 3, 4, 7], [5, 6, 9, 10, 13], [8, 11, 12, 14, 15]],
}

interface Tables {
  /** The patterns' tables end to end, and where each begins. */
  readonly moves: Uint8Array
  readonly starts: readonly number[]
  /** By tile: its pattern, and where in a placement its cell is. */
  readonly patternOf: Uint8Array
  readonly shiftOf: Uint8Array
}

const built = new Map<number, Tables>()

/** Builds a size's tables at the first call, and keeps them. For 4 x 4 they take 3 MB. */
export function tablesFor(size: number): Tables {
  const known = built.get(size)
  if (known) return known
  const patterns = PATTERNS[size]
  if (!patterns) throw new RangeError(`There is no shortest search for ${size} x ${size}`)
  const length = 1 << (CELL_BITS * Math.max(...patterns.map((pattern) => pattern.length)))
  const tables: Tables = {
    moves: new Uint8Array(length * patterns.length),
    starts: patterns.map((_, index) => index * length),
    patternOf: new Uint8Array(size * size),
    shiftOf: new Uint8Array(size * size),
  }
  for (const [index, pattern] of patterns.entries()) {
    tables.moves.set(buildPatternTable(size, pattern), index * length)
    for (const [slot, tile] of pattern.entries()) {
      tables.patternOf[tile] = index
      tables.shiftOf[tile] = CELL_BITS * slot
    }
  }
  built.set(size, tables)
  return tables
}

/** Each pattern's index into `moves` for this board. */
function entriesOf(tiles: Tiles, { starts, patternOf, shiftOf }: Tables): Int32Array {
  const entries = Int32Array.from(starts)
  for (const [cell, tile] of tiles.entries())
    if (tile !== GAP) entries[patternOf[tile]!]! += cell << shiftOf[tile]!
  return entries
}

/**
 * The tiles to slide in a shortest solution, by IDA*, or null if `maxNodes` were not enough. The board mirrored
 * in its diagonal needs as many moves, so the same tables give a second estimate, and the higher one counts.
 */
export function solveShortest(tiles: Tiles, maxNodes = Infinity): number[] | null {
  if (!isSolvable(tiles)) throw new RangeError('This board cannot be solved')
  const size = sizeOf(tiles)
  const tables = tablesFor(size)
  const { moves, patternOf, shiftOf } = tables
  const neighbours = neighbourLists(size)
  const mirrorCell = tiles.map((_, cell) => (cell % size) * size + Math.floor(cell / size))
  const mirrorTile = tiles.map((_, tile) => (tile === GAP ? GAP : mirrorCell[tile - 1]! + 1))
  const mirrored = mirrorCell.map((cell) => mirrorTile[tiles[cell]!]!)

  const board = Uint8Array.from(tiles)
  const [entries, mirrorEntries] = [entriesOf(tiles, tables), entriesOf(mirrored, tables)]
  const path: number[] = []
  let nodes = 0

  function search(gap: number, cameFrom: number, left: number, estimate: number, mirror: number): boolean {
    if (estimate === 0) return true
    if (++nodes > maxNodes) return false
    const cells = neighbours[gap]!
    for (let index = 0; index < cells.length; index++) {
      const from = cells[index]!
      if (from === cameFrom) continue
      const tile = board[from]!
      const pattern = patternOf[tile]!
      const entry = entries[pattern]!
      const moved = entry + ((gap - from) << shiftOf[tile]!)
      const nextEstimate = estimate - moves[entry]! + moves[moved]!
      if (nextEstimate >= left) continue

      const twin = mirrorTile[tile]!
      const twinPattern = patternOf[twin]!
      const twinEntry = mirrorEntries[twinPattern]!
      const twinMoved = twinEntry + ((mirrorCell[gap]! - mirrorCell[from]!) << shiftOf[twin]!)
      const nextMirror = mirror - moves[twinEntry]! + moves[twinMoved]!
      if (nextMirror >= left) continue

      board[gap] = tile
      entries[pattern] = moved
      mirrorEntries[twinPattern] = twinMoved
      if (search(from, gap, left - 1, nextEstimate, nextMirror)) {
        path.unshift(tile)
        return true
      }
      board[from] = tile
      entries[pattern] = entry
      mirrorEntries[twinPattern] = twinEntry
    }
    return false
  }

  const total = (indices: Int32Array): number => indices.reduce((sum, entry) => sum + moves[entry]!, 0)
  const [estimate, mirror] = [total(entries), total(mirrorEntries)]
  // Every solution's length has the estimate's parity.
  for (let length = Math.max(estimate, mirror); nodes <= maxNodes; length += 2)
    if (search(tiles.indexOf(GAP), -1, length, estimate, mirror)) return path
  return null
}

/** About a tenth of a second's search, so that hints for boards long gone do not pile up. */
const HINT_NODES = 1_000_000

export interface Job {
  /** `shortest-if-easy` may give up; the others always give a solution. */
  readonly kind: 'quick' | 'shortest' | 'shortest-if-easy'
  readonly tiles: Tiles
}

export type Solve = (job: Job) => Promise<readonly number[] | null>

export function runJob({ kind, tiles }: Job): number[] | null {
  if (kind === 'quick') return solveQuickly(tiles)
  return solveShortest(tiles, kind === 'shortest' ? Infinity : HINT_NODES)
}
