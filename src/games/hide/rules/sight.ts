// The fog of war: what each seat may know of the match.
import { bySeat, otherSeat, type Seat } from '../../../match/game.ts'
import { trailOf } from './moves.ts'
import { isOver, isWhole, type HideState, type Player, type WholeState } from './state.ts'
import { CELLS, inSight, UNEXPLORED } from './terrain.ts'

function exploredTerrain(state: WholeState, seat: Seat): string {
  const visited = [...new Set(trailOf(state, seat))]
  return CELLS.map((cell) =>
    visited.some((place) => inSight(place, cell)) ? state.terrain[cell] : UNEXPLORED,
  ).join('')
}

/** Each field is named rather than copied, so that one added to the state stays secret until it is listed here. */
export function viewFor(state: HideState, seat: Seat): HideState {
  if (!isWhole(state) || isOver(state)) return state
  const { cell, stun, stock, mines } = state.players[seat]
  const rival = state.players[otherSeat(seat)]
  const own: Player = { cell, stun, stock, mines, spent: [] }
  const seen: Player | null = inSight(cell, rival.cell)
    ? { cell: rival.cell, stun: rival.stun, stock: 0, mines: [], spent: [] }
    : null
  return {
    terrain: exploredTerrain(state, seat),
    seeker: state.seeker,
    tick: state.tick,
    limit: state.limit,
    players: bySeat((each) => (each === seat ? own : seen)),
    moves: null,
  }
}
