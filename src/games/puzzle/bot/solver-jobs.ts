import type { Tiles } from '../rules/tiles.ts'
import { solveQuickly } from './solve-quickly.ts'
import { solveShortest } from './solve-shortest.ts'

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
