import { PAIR, type ByPair, type Outcome, type Seat, type SomeSeats } from '../game.ts'
import { ABANDONED, type Standing } from '../view.ts'
import type { Results } from './schemas.ts'
import { peopleIn } from './seats.ts'
import { tallyOf } from './tally.ts'

/** Adds up each person's rows. The best comes first. */
export function mergeStandings(...lists: readonly (readonly Standing[])[]): Standing[] {
  const rows = new Map<string, Standing>()
  for (const row of lists.flat()) {
    const { played = 0, won = 0, points = 0 } = rows.get(row.person) ?? {}
    rows.set(row.person, {
      person: row.person,
      played: played + row.played,
      won: won + row.won,
      points: points + row.points,
    })
  }
  return [...rows.values()]
    .filter(({ played }) => played > 0)
    .sort(
      (a, b) => b.points - a.points || b.won - a.won || a.played - b.played || (a.person < b.person ? -1 : 1),
    )
}

export function standingsOfPair(results: Results, players: ByPair<string>): Standing[] {
  const tally = tallyOf(results, players)
  const played = tally.A + tally.B + tally.draws
  return PAIR.map((seat) => ({ person: players[seat], played, won: tally[seat], points: tally[seat] }))
}

/** What one match adds. Who left gets nothing for what a bot did in their seat, and bots alone are no rivals. */
export function standingsOfMatch(
  outcome: Outcome | null,
  players: SomeSeats<string>,
  forfeited: (seat: Seat) => boolean,
): Standing[] {
  const people = peopleIn(players)
  if (!outcome || outcome.reason === ABANDONED || people.length < 2) return []
  const { winner, places } = outcome
  return people.map((seat) => {
    const person = players[seat] ?? seat
    if (!places) return { person, played: 1, won: Number(winner === seat), points: Number(winner === seat) }
    if (forfeited(seat)) return { person, played: 1, won: 0, points: 0 }
    const points = Object.values(places).filter((place) => place > (places[seat] ?? Infinity)).length
    return { person, played: 1, won: Number(winner === seat), points }
  })
}
