import * as v from 'valibot'
import { defineGame } from '../../../match/define-game.ts'
import { byPair, otherSeat, type ByPair, type Outcome, type Setup } from '../../../match/game.ts'
import { HEADINGS } from '../../kit/grid.ts'
import { decode, encode } from './encoding.ts'
import { CLASSIC_MAP, randomMap } from './maps.ts'
import { advance, advanceView, opening } from './moves.ts'
import { viewFor, viewForWatcher } from './sight.ts'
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

function mapOf({ options, seed }: Setup<HideOptions>): string {
  return options.map === 'classic' ? CLASSIC_MAP : randomMap(seed)
}

function setup(match: Setup<HideOptions>): HideState {
  const { options, round } = match
  const firstSeeker = options.role === 'seeker' ? 'A' : 'B'
  return opening({
    terrain: mapOf(match),
    seeker: round % 2 === 0 ? firstSeeker : otherSeat(firstSeeker),
    limit: options.seconds * TICKS_PER_SECOND,
  })
}

function step(state: HideState, inputs: ByPair<readonly HideInput[]>): HideState {
  if (outcome(state) || state.tick >= state.limit) return state
  const wishes = byPair((seat): Move => inputs[seat][0] ?? STAY)
  return isWhole(state) ? advance(state, wishes) : advanceView(state, wishes)
}

/** A view drawn ahead may put a player where the rival was last seen. That is no capture. */
function outcome(state: HideState): Outcome | null {
  if (!isWhole(state)) return null
  if (isCaught(state)) return { winner: state.seeker, reason: FOUND }
  return isOver(state) ? { winner: otherSeat(state.seeker), reason: TIME_UP } : null
}

export const hide = defineGame<HideState, HideInput, HideOptions>({
  id: 'hide',
  players: { min: 2, max: 2 },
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
  viewForWatcher: (view, match) => viewForWatcher(view, mapOf(match)),
  scores: (state) => byPair((seat) => Number(outcome(state)?.winner === seat)),
  outcome,
  encode,
  decode,
})
