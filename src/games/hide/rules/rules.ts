import * as v from 'valibot'
import { bySeat, otherSeat, type BySeat, type Game, type Outcome, type Setup } from '../../../match/game.ts'
import { HEADINGS } from '../../kit/grid.ts'
import { decode, encode } from './encoding.ts'
import { CLASSIC_MAP, randomMap } from './maps.ts'
import { advance, advanceView, opening } from './moves.ts'
import { viewFor } from './sight.ts'
import {
  DEFAULT_LIMIT,
  isCaught,
  isOver,
  isWhole,
  LAY_MINE,
  LIMITS,
  MAPS,
  ROLES,
  STAY,
  TICK_MS,
  TICKS_PER_SECOND,
  type HideInput,
  type HideOptions,
  type HideState,
  type Move,
} from './state.ts'

export const FOUND = 'found'
const TIME_UP = 'time-up'

function setup({ options, seed, round }: Setup<HideOptions>): HideState {
  const firstSeeker = options.role === 'seeker' ? 'A' : 'B'
  return opening({
    terrain: options.map === 'classic' ? CLASSIC_MAP : randomMap(seed),
    seeker: round % 2 === 0 ? firstSeeker : otherSeat(firstSeeker),
    limit: options.seconds * TICKS_PER_SECOND,
  })
}

function step(state: HideState, inputs: BySeat<readonly HideInput[]>): HideState {
  if (outcome(state) || state.tick >= state.limit) return state
  const wishes = bySeat((seat): Move => inputs[seat][0] ?? STAY)
  return isWhole(state) ? advance(state, wishes) : advanceView(state, wishes)
}

/** A view drawn ahead may put a player where the rival was last seen. That is no capture. */
function outcome(state: HideState): Outcome | null {
  if (!isWhole(state)) return null
  if (isCaught(state)) return { winner: state.seeker, reason: FOUND }
  return isOver(state) ? { winner: otherSeat(state.seeker), reason: TIME_UP } : null
}

export const hide: Game<HideState, HideInput, HideOptions> = {
  id: 'hide',
  options: v.object({
    seconds: v.optional(v.picklist(LIMITS), DEFAULT_LIMIT),
    map: v.optional(v.picklist(MAPS), MAPS[0]),
    role: v.optional(v.picklist(ROLES), ROLES[0]),
  }),
  input: v.picklist([...HEADINGS, LAY_MINE]),
  setup,
  step,
  tickMs: () => TICK_MS,
  heading: (input) => (input === LAY_MINE ? undefined : input),
  viewFor,
  scores: (state) => bySeat((seat) => Number(outcome(state)?.winner === seat)),
  outcome,
  encode,
  decode,
}
