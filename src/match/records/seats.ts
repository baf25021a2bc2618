import type { KeyValues } from '../../store/types.ts'
import { findPlayer, type Company } from '../company.ts'
import { PAIR, SEATS, seatsOf, type Seat, type SomeSeats } from '../game.ts'
import { read, write } from './match-store.ts'
import { Holder, setupOf, type MatchRecord, type Seated } from './schemas.ts'

/** The people of a match between devices. */
export type Cast = SomeSeats<Seated>

export function peopleIn(cast: SomeSeats<unknown> | null | undefined): Seat[] {
  return SEATS.filter((seat) => cast?.[seat])
}

export function mapSeats<T, U>(
  from: SomeSeats<T>,
  make: (each: T, seat: Seat) => U | null | undefined,
): SomeSeats<U> {
  const made: Partial<Record<Seat, U>> = {}
  for (const seat of SEATS) {
    const each = from[seat] === undefined ? null : make(from[seat], seat)
    if (each !== null && each !== undefined) made[seat] = each
  }
  return made
}

/** Null if the record lacks a player, as one of release 1 does until both are known. */
export function readCast(store: KeyValues, record: MatchRecord, company: Company): Cast | null {
  const inPlay = seatsOf(setupOf(record).players)
  const seats = record.lineup === 'party' ? inPlay.filter((seat) => record.seats?.[seat]) : PAIR
  const cast: Partial<Record<Seat, Seated>> = {}
  for (const seat of seats) {
    const holder = read(store, `${seat}_Holder`, Holder)
    const first = record.seats?.[seat]
    const device =
      holder?.match === record.id ? holder.device : (first?.device ?? deviceKeyed(store, seat, company))
    // Whoever started the match may have had only a guess at whose the other device is.
    const person = device && (findPlayer(company, device)?.id ?? first?.person)
    if (!device || !person) return null
    cast[seat] = { person, device }
  }
  return seats.length > 0 ? cast : null
}

/** Release 1 has only the keys named after devices. */
function deviceKeyed(store: KeyValues, seat: Seat, company: Company): string | undefined {
  const ids = company.people().flatMap(({ id, devices }) => [...devices, id])
  return ids.find((id) => store.get(id) === seat)
}

/** One key names a seat's device, so of two devices that take it at once only one has it. */
export function moveSeat(store: KeyValues, match: string, seat: Seat, from: string, to: string): void {
  void write(store, (writes) => {
    writes.delete(from)
    writes.put(to, seat)
    writes.put(`${seat}_Holder`, { match, device: to })
  })
}
