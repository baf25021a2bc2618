/**
 * A room's store of games played days apart. Nothing but a mark is ever written twice, so devices that are apart
 * cannot overwrite each other.
 *
 * | Key                                  | Value                                        |
 * |--------------------------------------|----------------------------------------------|
 * | `game/<id>`                          | The setup, the players and earlier results   |
 * | `move/<id>/<number>/<seat>/<device>` | One input, and when it was made              |
 * | `mark/<id>/<person>`                 | How far that person has looked               |
 */
import * as v from 'valibot'
import type { KeyValues } from '../../store/types.ts'
import type { Json, PairSeat } from '../game.ts'
import {
  AnyJson,
  Count,
  Id,
  MAX_PLAYED_INPUTS,
  Results,
  PairSeatName,
  Seed,
  Who,
} from '../records/schemas.ts'

const Time = v.pipe(Count, v.maxValue(8.64e15))

const Header = v.object({
  game: Id,
  options: AnyJson,
  seed: Seed,
  round: Count,
  players: v.pipe(
    v.object({ A: Who, B: Who }),
    v.check(({ A, B }) => A !== B),
  ),
  /** One more than that of the last game between these two that its starter knew. */
  number: Count,
  /** Between these two before this game, and the games still in the store that are part of that. */
  results: Results,
  counted: v.array(Id),
})
export type Header = v.InferOutput<typeof Header>

export const Dated = v.object({ time: Time })

export const Mark = v.object({
  time: Time,
  sawEnd: v.boolean(),
  /** The tick at which they put the board away, if they have. */
  closedAt: v.nullable(Count),
})
export type Mark = v.InferOutput<typeof Mark>

const Move = v.object({
  number: v.pipe(v.string(), v.regex(/^\d{1,9}$/), v.transform(Number)),
  seat: PairSeatName,
  device: Who,
  input: AnyJson,
  time: Time,
})

export interface Move {
  /** One more than the highest that its writer knew. */
  readonly number: number
  readonly seat: PairSeat
  readonly device: string
  readonly input: Json
  readonly time: number
}

export function readHeaders(store: KeyValues): [id: string, header: Header][] {
  return store.entries('game/').flatMap(([key, value]) => {
    const [id, header] = [key.slice('game/'.length), v.safeParse(Header, value)]
    return header.success && /^[0-9a-z]{1,32}$/.test(id) ? [[id, header.output]] : []
  })
}

export function moveKey(id: string, { number, seat, device }: Omit<Move, 'input' | 'time'>): string {
  return `move/${id}/${number}/${seat}/${device}`
}

/** In the order in which they count. The device only parts two of one person's. */
export function readMoves(store: KeyValues, id: string): Move[] {
  const moves = store.entries(`move/${id}/`).flatMap(([key, value]) => {
    const [number, seat, device] = key.split('/').slice(2)
    const move = v.safeParse(Move, { ...(v.is(Dated, value) && value), number, seat, device })
    return move.success ? [move.output] : []
  })
  const rest = ({ seat, device }: Move): string => seat + device
  return moves.sort((a, b) => a.number - b.number || (rest(a) < rest(b) ? -1 : 1)).slice(0, MAX_PLAYED_INPUTS)
}
