import { inPair, type ByPair, type Outcome } from '../game.ts'
import { ABANDONED, type Tally } from '../view.ts'
import type { Results } from './schemas.ts'

// A match's record carries the results before it, and its own is added when read. So none is counted twice.

function count(results: Results, game: string | undefined, winner: string | null): number {
  return results
    .filter((entry) => entry[0] === (game ?? entry[0]) && entry[1] === winner)
    .reduce((sum, entry) => sum + entry[2], 0)
}

export function addResult(
  results: Results,
  game: string,
  outcome: Outcome | null,
  players: ByPair<string>,
): Results {
  if (!outcome || outcome.reason === ABANDONED) return results
  const winner = outcome.winner && players[inPair(outcome.winner)]
  const others = results.filter((entry) => entry[0] !== game || entry[1] !== winner)
  return [...others, [game, winner, count(results, game, winner) + 1]]
}

/** The same for two players whichever seats they have. */
export function pairOf({ A, B }: ByPair<string>): string {
  return A < B ? `${A} ${B}` : `${B} ${A}`
}

/** Of one game, or of all. */
export function tallyOf(results: Results, players: ByPair<string>, game?: string): Tally {
  return {
    A: count(results, game, players.A),
    B: count(results, game, players.B),
    draws: count(results, game, null),
  }
}
