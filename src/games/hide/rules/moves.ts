// One tick of the chase: steps, mines and captures. The same moves give the trails and the replay.
import { byPair, otherSeat, type ByPair, type PairSeat } from '../../../match/game.ts'
import type { Cell } from '../../kit/grid.ts'
import {
  LAY_MINE,
  MINES_EACH,
  roleOf,
  STAY,
  STUN_TICKS,
  type HideState,
  type Move,
  type Player,
  type WholeState,
} from './state.ts'
import { destination, inSight, STARTS } from './terrain.ts'

export function opening({
  terrain,
  seeker,
  limit,
}: Pick<HideState, 'terrain' | 'seeker' | 'limit'>): WholeState {
  const players = byPair((seat): Player => ({
    cell: STARTS[roleOf({ seeker }, seat)],
    stun: 0,
    stock: MINES_EACH,
    mines: [],
    spent: [],
  }))
  return { terrain, seeker, limit, tick: 0, players, moves: { A: [], B: [] } }
}

export function canLayMine({ cell, stun, stock, mines }: Player): boolean {
  return stun === 0 && stock > 0 && !mines.includes(cell)
}

export function liveMines({ mines, spent }: Player): Cell[] {
  return mines.filter((mine) => !spent.includes(mine))
}

function possibleMove(terrain: string, player: Player, wish: Move): Move {
  if (wish === LAY_MINE) return canLayMine(player) ? wish : STAY
  return player.stun === 0 && destination(terrain, player.cell, wish) !== player.cell ? wish : STAY
}

/** Two who would pass through each other meet in the hider's cell. */
function settleMoves({ terrain, players, seeker }: WholeState, wishes: ByPair<Move>): ByPair<Move> {
  const moves = byPair((seat) => possibleMove(terrain, players[seat], wishes[seat]))
  const entersRival = (seat: PairSeat): boolean =>
    destination(terrain, players[seat].cell, moves[seat]) === players[otherSeat(seat)].cell
  return entersRival('A') && entersRival('B') ? { ...moves, [otherSeat(seeker)]: STAY } : moves
}

function act(terrain: string, player: Player, move: Move): Player {
  if (move === LAY_MINE) return { ...player, stock: player.stock - 1, mines: [...player.mines, player.cell] }
  return { ...player, cell: destination(terrain, player.cell, move), stun: Math.max(0, player.stun - 1) }
}

/** A mine leaves its owner's map only when the owner sees the rival lie stunned on it. */
function settleMines(player: Player, rival: Player): Player {
  const struck = liveMines(rival).includes(player.cell)
  const strikes = liveMines(player).includes(rival.cell)
  const spent = strikes ? [...player.spent, rival.cell] : player.spent
  const witnessed = (strikes || rival.stun > 0) && inSight(player.cell, rival.cell)
  const remains = (mine: Cell): boolean => !witnessed || mine !== rival.cell
  return {
    ...player,
    stun: struck ? STUN_TICKS : player.stun,
    mines: player.mines.filter(remains),
    spent: spent.filter(remains),
  }
}

/** One tick. Both players act at the same instant, and a capture comes before any mine. */
export function advance(state: WholeState, wishes: ByPair<Move>): WholeState {
  const moves = settleMoves(state, wishes)
  const moved = byPair((seat) => act(state.terrain, state.players[seat], moves[seat]))
  const met = moved.A.cell === moved.B.cell
  return {
    ...state,
    tick: state.tick + 1,
    players: met ? moved : byPair((seat) => settleMines(moved[seat], moved[otherSeat(seat)])),
    moves: byPair((seat) => [...state.moves[seat], moves[seat]]),
  }
}

/** One tick of a view. Nothing is known of what the rival does or of its mines, so none goes off. */
export function advanceView(view: HideState, wishes: ByPair<Move>): HideState {
  const players = byPair((seat) => {
    const player = view.players[seat]
    return player && act(view.terrain, player, possibleMove(view.terrain, player, wishes[seat]))
  })
  return { ...view, tick: view.tick + 1, players }
}

/** A player's cell at every tick so far. */
export function trailOf(state: WholeState, seat: PairSeat): Cell[] {
  const start = STARTS[roleOf(state, seat)]
  let cell = start
  return [start, ...state.moves[seat].map((move) => (cell = destination(state.terrain, cell, move)))]
}

/** Every state of the match, from the first to this one. */
export function replayOf(last: WholeState): WholeState[] {
  const first = opening(last)
  let state = first
  const next = (_: Move, tick: number): WholeState =>
    (state = advance(
      state,
      byPair((seat) => last.moves[seat][tick] ?? STAY),
    ))
  return [first, ...last.moves.A.map(next)]
}
