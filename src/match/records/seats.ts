import type { KeyValues } from '../../store/types.ts'
import { findPlayer, type Company } from '../company.ts'
import { bySeat, type BySeat, type Seat } from '../game.ts'
import { read, write } from './match-store.ts'
import { Holder, type MatchRecord, type Seated } from './schemas.ts'

/** Who plays a match between two devices. Null for one of release 1 whose players are not both known yet. */
export function readSeats(store: KeyValues, record: MatchRecord, company: Company): BySeat<Seated> | null {
  const { A, B } = bySeat((seat): Seated | null => {
    const holder = read(store, `${seat}_Holder`, Holder)
    const first = record.seats?.[seat]
    const device =
      holder?.match === record.id ? holder.device : (first?.device ?? deviceKeyed(store, seat, company))
    // Whoever started the match may have had only a guess at whose the other device is.
    const person = device && (findPlayer(company, device)?.id ?? first?.person)
    return device && person ? { person, device } : null
  })
  return A && B && { A, B }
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
