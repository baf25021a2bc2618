import type { InternalGroup } from '../group/internal.ts'
import type { Seat } from './game.ts'
import { isMajority } from './party/assembly.ts'
import { STORE_NAME } from './records/match-store.ts'
import { mapSeats, peopleIn } from './records/seats.ts'
import { playersIn, type StoredMatch } from './records/stored-match.ts'
import type { Occupancy } from './view.ts'

/** `ours` is this device's seat, or `elsewhere` if another device of its person has one. */
export function occupancyOf(
  { record, store, cast }: StoredMatch,
  group: InternalGroup,
  ours: Seat | 'elsewhere' | null,
): Occupancy | null {
  if (!cast || store.outcome()) return null
  const staying = mapSeats(cast, (seated, seat) => (store.status(seat).left ? null : seated))
  const attending = mapSeats(staying, ({ device }, seat) =>
    (device === group.deviceId || group.showsSign(device, STORE_NAME)) && store.status(seat).shown
      ? device
      : null,
  )
  return {
    id: record.id,
    game: record.game,
    players: playersIn(staying),
    attended: isMajority({ voters: peopleIn(staying) }, peopleIn(attending)),
    ours: ours === 'elsewhere' ? ours : ours && staying[ours] ? 'here' : null,
  }
}
