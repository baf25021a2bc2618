import {
  PLAYER_COUNTS,
  seatsOf,
  type Playable,
  type PlayerCount,
  type Seat,
  type SomeSeats,
} from '../../match/game.ts'
import { findPerson, type People, type Person } from '../rooms/people.ts'
import type { NextGame } from './use-pick.ts'

/** How the next match of a larger room would be seated if it started now. */
export interface SeatPlan {
  /** All that the game has. Someone who sat down for a game with more has none here. */
  readonly seats: readonly Seat[]
  readonly ownSeat: Seat | undefined
  readonly sitters: SomeSeats<Person>
  /** Whether more than two can play, with bots in the empty seats. */
  readonly allowsParty: boolean
  /** The numbers of players that leave out nobody who has sat down, and the one that holds now. */
  readonly counts: readonly PlayerCount[]
  readonly players: PlayerCount
  readonly bots: readonly Seat[]
  readonly isComplete: boolean
}

export function planSeats(
  { game }: Playable,
  pick: Pick<NextGame, 'offers' | 'ownSeat' | 'players'>,
  people: People,
): SeatPlan {
  const { min, max } = game.players
  const seats = seatsOf(max)
  const sitters: SomeSeats<Person> = Object.fromEntries(
    seats.flatMap((seat) => {
      const person = findPerson(pick.offers[seat]?.device ?? '', people)
      return person ? [[seat, person]] : []
    }),
  )
  const fewest = Math.max(2, min, ...seats.map((seat, index) => (sitters[seat] ? index + 1 : 0)))
  const counts = PLAYER_COUNTS.filter((count) => count >= fewest && count <= max)
  const players = counts.find((count) => count >= (pick.players ?? 0)) ?? max
  const allowsParty = max > 2
  // One who sits down first is waiting for friends, unless they have asked for a number of players.
  const isComplete = Object.keys(sitters).length > 1 || (allowsParty && pick.players !== undefined)
  return {
    seats,
    ownSeat: seats.find((seat) => seat === pick.ownSeat),
    sitters,
    allowsParty,
    counts,
    players,
    bots: isComplete ? seatsOf(players).filter((seat) => !sitters[seat]) : [],
    isComplete,
  }
}
