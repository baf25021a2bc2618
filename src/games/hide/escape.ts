import type { Cell } from '../kit/grid.ts'
import { CELLS, exits, UNEXPLORED, walksFrom } from './terrain.ts'

/** Enough to tell a dead end from a way round a wall. */
const DEPTH = 9
/** A step survived outweighs any lead at the end. */
const STEP_WORTH = 100
/** What is unexplored may be a wall, so a way that is known is worth more. */
const UNEXPLORED_COST = 8

function memoised<T>(compute: (cell: Cell) => T): (cell: Cell) => T {
  const known: T[] = []
  return (cell) => (known[cell] ??= compute(cell))
}

/** Rates the hider's next cell by how it would fare against a seeker who always takes a shortest way to it. */
export function escapeRater(terrain: string, seekerNow: Cell): (next: Cell) => number {
  const choices = memoised((cell) => [...exits(terrain, cell), cell])
  const walks = memoised((cell) => walksFrom(terrain, cell))
  const lead = (hider: Cell, seeker: Cell): number => walks(hider).get(seeker) ?? CELLS.length
  const rated = new Map<number, number>()

  function rate(hider: Cell, seeker: Cell, depth: number): number {
    const gap = lead(hider, seeker)
    if (gap <= 1 || depth === 0) return gap
    const key = (depth * CELLS.length + hider) * CELLS.length + seeker
    let worth = rated.get(key)
    if (worth === undefined) {
      const replies = choices(seeker).filter((cell) => cell === seeker || lead(hider, cell) < gap)
      const futures = replies.map((reply) =>
        Math.max(...choices(hider).map((next) => rate(next, reply, depth - 1))),
      )
      worth = STEP_WORTH + gap + Math.min(...futures) - (terrain[hider] === UNEXPLORED ? UNEXPLORED_COST : 0)
      rated.set(key, worth)
    }
    return worth
  }

  return (next) => rate(next, seekerNow, DEPTH)
}
