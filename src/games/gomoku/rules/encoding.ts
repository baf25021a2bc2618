import * as v from 'valibot'
import { PAIR, type Encoded } from '../../../match/game.ts'
import { MAX_RANDOM } from '../../kit/random.ts'
import { natural, upTo } from '../../kit/schemas.ts'
import { LEVELS, pointsOf, SIZES, stonesOf, type GomokuState } from './state.ts'

export const optionsSchema = v.object({ size: v.picklist(SIZES), level: v.picklist(LEVELS) })

const seat = v.picklist(PAIR)
const stateSchema = v.object({
  ...optionsSchema.entries,
  seed: upTo(MAX_RANDOM),
  first: seat,
  stones: v.array(natural),
  moveNumber: natural,
  asking: v.nullable(seat),
  refused: v.nullable(seat),
  resigned: v.nullable(seat),
  aided: v.array(seat),
})

/** 0 is a free point, 1 a stone of seat A and 2 one of seat B. */
function gridOf(state: GomokuState): string {
  return pointsOf(state)
    .map((owner) => (owner === null ? 0 : PAIR.indexOf(owner) + 1))
    .join('')
}

/** The grid cannot tell the order of the stones, which takebacks need, so they are listed too. */
export function encode(state: GomokuState): Encoded {
  return { grid: gridOf(state), rest: { ...state } }
}

export function decode({ grid, rest }: Encoded): GomokuState {
  const state = v.parse(stateSchema, rest)
  const { stones, size, asking } = state
  if (new Set(stones).size < stones.length) throw new Error('Two stones share a point')
  if (stones.some((cell) => cell >= size ** 2)) throw new Error('A stone lies off the board')
  if (grid !== gridOf(state)) throw new Error('The grid does not show the stones that were placed')
  if (asking && stonesOf(state, asking).length === 0) throw new Error('There is no stone to take back')
  return state
}
