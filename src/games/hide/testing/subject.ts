import { LEFT, otherSeat, RIGHT, PAIR } from '../../../match/game.ts'
import { distance, HEADINGS } from '../../kit/grid.ts'
import type { TestSubject } from '../../kit/testing/subject.ts'
import { trailOf } from '../rules/moves.ts'
import { hide } from '../rules/rules.ts'
import { viewFor } from '../rules/sight.ts'
import {
  isOver,
  isWhole,
  LAY_MINE,
  MAPS,
  MINES_EACH,
  ROLES,
  TICKS_PER_SECOND,
  type HideInput,
  type HideOptions,
  type HideState,
} from '../rules/state.ts'
import { FLOOR, GRID, inSight } from '../rules/terrain.ts'

export const subject: TestSubject<HideState, HideInput, HideOptions> = {
  game: hide,
  setups: MAPS.flatMap((map) => ROLES.map((role) => ({ options: { seconds: 30, map, role }, players: 2 }))),
  maxSteps: 30 * TICKS_PER_SECOND,

  /** Each drifts towards the other's side, so that they meet and cross each other's mines. */
  randomInput(state, seat, below) {
    const inputs = [...HEADINGS, ...HEADINGS, seat === state.seeker ? RIGHT : LEFT, LAY_MINE] as const
    return inputs[below(inputs.length + 1)] ?? null
  },

  invariants(state, before): Record<string, boolean> {
    if (!isWhole(state)) return { 'the host has the whole state': false }
    const { players, terrain } = state
    const strides = PAIR.map((seat) => {
      const earlier = before?.players[seat] ?? players[seat]
      return { length: distance(GRID, earlier.cell, players[seat].cell), stunned: earlier.stun > 0 }
    })
    const shown = isOver(state) || inSight(players.A.cell, players.B.cell)
    return {
      'players are on the floor': PAIR.every((seat) => terrain[players[seat].cell] === FLOOR),
      'a step a tick, and none when stunned': strides.every(
        ({ length, stunned }) => length <= (stunned ? 0 : 1),
      ),
      'nobody passes through the other':
        players.A.cell !== before?.players.B?.cell || players.B.cell !== before.players.A?.cell,
      'mines are few': PAIR.every((seat) => players[seat].stock + players[seat].mines.length <= MINES_EACH),
      'the trails lead to the players': PAIR.every(
        (seat) => trailOf(state, seat).at(-1) === players[seat].cell,
      ),
      'a rival is shown only in sight': PAIR.every(
        (seat) => (viewFor(state, seat).players[otherSeat(seat)] !== null) === shown,
      ),
    }
  },
}
