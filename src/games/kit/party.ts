// What the games for three and four have in common.
import { placesBy, winnerOf, type Outcome, type Seat } from '../../match/game.ts'

/** The starts that three players take, and those that four take. */
export type PartyStarts<Start> = Readonly<Record<3 | 4, readonly Start[]>>

/**
 * A start for each seat, from A on. No board treats three or four starts quite alike, so `lot`, a draw below the
 * number of players, says which of them is A's.
 */
export function dealStarts<Start>(starts: PartyStarts<Start>, players: number, lot: number): Start[] {
  const all = starts[players === 3 ? 3 : 4]
  return [...all.slice(lot), ...all.slice(0, lot)]
}

/** `compare` is negative if its first player did better. Only a match of more than two has places. */
export function rankedOutcome<Player extends { readonly seat: Seat }>(
  players: readonly Player[],
  reason: string,
  compare: (a: Player, b: Player) => number,
): Outcome {
  const at = (seat: Seat): Player => players.find((player) => player.seat === seat)!
  const places = placesBy(
    players.map(({ seat }) => seat),
    (a, b) => compare(at(a), at(b)),
  )
  return { winner: winnerOf(places), reason, ...(players.length > 2 && { places }) }
}
