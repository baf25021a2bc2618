import { bySeat, type BySeat, type Seat, type SomeSeats } from '../game.ts'
import type { DeviceState } from '../match.ts'
import type { Status } from '../records/schemas.ts'
import type { Ballot, PartyStore } from './party-store.ts'

/** A lost link takes about this long to notice, at most. */
const NOTICING_MS = 2000

/** Who has a say in a party and who is there, as one device sees it at one moment. */
export interface Assembly {
  readonly now: number
  readonly ballots: SomeSeats<Ballot>
  readonly statuses: BySeat<Status>
  /** The latest term in which anyone has voted, or -1. */
  readonly term: number
  /** The people who have not left. */
  readonly voters: readonly Seat[]
  /** Of those, the ones who are within reach, level with us and showing the match. This device's seat may be one. */
  readonly present: readonly Seat[]
  /** For the other voters. */
  readonly absentSince: ReadonlyMap<Seat, number>
}

export function isMajority({ voters }: Pick<Assembly, 'voters'>, seats: readonly Seat[]): boolean {
  return 2 * voters.filter((seat) => seats.includes(seat)).length > voters.length
}

/** Takes the roll again and again, and remembers since when each seat has been missing. */
export class Roll {
  readonly #store: PartyStore
  readonly #seat: Seat | null
  readonly #absentSince = new Map<Seat, number>()

  constructor(store: PartyStore, seat: Seat | null) {
    this.#store = store
    this.#seat = seat
  }

  /** `tickedAt` is when the last tick came, if play is under way: a silence began then, not when it was noticed. */
  call({ now, contacts }: DeviceState, ready: boolean, tickedAt: number | null): Assembly {
    const { people } = this.#store
    const ballots = this.#store.ballots()
    const statuses = bySeat((seat) => this.#store.status(seat))
    const voters = people.filter((seat) => !statuses[seat].left)
    const present = voters.filter((seat) =>
      seat === this.#seat ? ready : contacts[seat]?.caughtUp && statuses[seat].shown,
    )
    for (const seat of people) {
      if (present.includes(seat) || !voters.includes(seat)) this.#absentSince.delete(seat)
      else if (!this.#absentSince.has(seat))
        this.#absentSince.set(seat, contacts[seat] ? now : Math.max(tickedAt ?? now, now - NOTICING_MS))
    }
    const term = Math.max(-1, ...people.map((seat) => ballots[seat]?.vote?.term ?? -1))
    return { now, ballots, statuses, term, voters, present, absentSince: this.#absentSince }
  }
}
