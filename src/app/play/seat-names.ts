import { bySeat, type BySeat, type Seat } from '../../match/game.ts'
import { isShared, type MatchView } from '../../match/view.ts'
import { findPerson, listOfNames, type People } from '../rooms/people.ts'
import { words as roomWords } from '../rooms/words.ts'
import { words as uiWords } from '../ui/words.ts'

/** A seat for which `personIn` has no name is a bot's. Among more than two, bots have short names that differ. */
export function withBotNames(
  seats: readonly Seat[],
  personIn: (seat: Seat) => string | undefined,
): BySeat<string> {
  return bySeat((seat) => personIn(seat) ?? (seats.length > 2 ? uiWords.botIn(seat) : uiWords.bot))
}

export function seatNames({ board, session }: MatchView, ownName: string, people?: People): BySeat<string> {
  if (board.lineup === 'shared-device') return bySeat(uiWords.player)
  return withBotNames(board.seats, (seat) => {
    if (seat === board.seat) return ownName
    const person = isShared(board.lineup) ? session.players[seat] : undefined
    return person && ((people && findPerson(person, people)?.name) ?? roomWords.someone)
  })
}

export function listOfSeats(seats: readonly Seat[], names: BySeat<string>): string {
  return listOfNames(seats.map((seat) => ({ name: names[seat] })))
}
