// The fog of war: what each seat may know of the match.
import { byPair, otherSeat, type PairSeat } from '../../../match/game.ts'
import { trailOf } from './moves.ts'
import { isOver, isWhole, type HideState, type Player, type WholeState } from './state.ts'
import { CELLS, inSight, UNEXPLORED } from './terrain.ts'

function exploredTerrain(state: WholeState, seat: PairSeat): string {
  const visited = [...new Set(trailOf(state, seat))]
  return CELLS.map((cell) =>
    visited.some((place) => inSight(place, cell)) ? state.terrain[cell] : UNEXPLORED,
  ).join('')
}

/** Each field is named rather than copied, so that one added to the state stays secret until it is listed here. */
export function viewFor(state: HideState, seat: PairSeat): HideState {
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
    players: byPair((each) => (each === seat ? own : seen)),
    moves: null,
  }
}

/** The map and the clock. A player may be able to see a watcher's screen, so it shows nobody until the reveal. */
export function viewForWatcher(view: HideState, map: string): HideState {
  if (isWhole(view) && isOver(view)) return view
  const { seeker, tick, limit } = view
  return { terrain: map, seeker, tick, limit, players: { A: null, B: null }, moves: null }
}
