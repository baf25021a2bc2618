import type { Cell } from '../../kit/grid.ts'
import { OWN, RIVAL, type Colour, type Position } from './position.ts'
import type { SearchBudget } from './search-budget.ts'
import { THREAT } from './shapes.ts'

const WON = 1_000_000
/** How many of the most promising points are tried below the root. */
const WIDTH = 8
/** Threats are played out this far beyond the depth, since a position in mid-attack cannot be judged. */
const THREAT_EXTENSION = 4

/** Alpha-beta search. Orders `cells` from best to worst, by the deepest search that the budget completes. */
export function rankMoves(
  position: Position,
  cells: readonly Cell[],
  maxDepth: number,
  budget: SearchBudget,
): readonly Cell[] {
  function scoreAfter(colour: Colour, cell: Cell, depth: number, alpha: number, beta: number): number {
    position.place(colour, cell)
    const score = -search(1 - colour, depth, -beta, -alpha)
    position.lift(colour, cell)
    return score
  }

  function search(colour: Colour, depth: number, floor: number, beta: number): number {
    const other = 1 - colour
    if (position.count(colour, THREAT.five)) return WON + depth
    const fives = position.count(other, THREAT.five)
    if (fives > 1) return -WON - depth + 1
    if (!budget.spend()) return 0
    if (fives) return scoreAfter(colour, position.find(other, THREAT.five), depth, floor, beta)
    if (position.count(colour, THREAT.unstoppable)) return WON + depth - 2
    const threatened = position.count(other, THREAT.unstoppable) > 0
    // Having the move is worth something: one's own prospects can be used first.
    if (depth <= (threatened ? -THREAT_EXTENSION : 0))
      return 5 * position.prospects(colour) - 4 * position.prospects(other)
    const moves = threatened
      ? position.moves(colour, depth > 0 ? THREAT.four : THREAT.five, THREAT.four)
      : position.moves(colour, THREAT.none, THREAT.none, WIDTH)
    let best = moves.length ? -Infinity : 0
    for (const cell of moves) {
      best = Math.max(best, scoreAfter(colour, cell, depth - 1, Math.max(floor, best), beta))
      if (best >= beta) break
    }
    return best
  }

  let ranked = cells
  for (let depth = 2; depth <= maxDepth; depth += 2) {
    let best = -Infinity
    const scored = ranked.map((cell) => {
      const score = scoreAfter(OWN, cell, depth - 1, best, Infinity)
      best = Math.max(best, score)
      return { cell, score }
    })
    if (budget.spent) break
    ranked = [...scored].sort((a, b) => b.score - a.score).map(({ cell }) => cell)
  }
  return ranked
}

/** The points after which the rival can no longer make an open four or two fours at once. */
export function blocksOfThree(position: Position): Cell[] {
  return position.moves(OWN, THREAT.five, THREAT.four).filter((cell) => {
    position.place(OWN, cell)
    const stopped = position.count(RIVAL, THREAT.unstoppable) === 0
    position.lift(OWN, cell)
    return stopped
  })
}
