import * as v from 'valibot'
import { defineGame } from '../../../match/define-game.ts'
import {
  inPair,
  otherSeat,
  PAIR,
  type GameOfTurns,
  type Outcome,
  type PairSeat,
} from '../../../match/game.ts'
import type { BoardView } from '../../../match/view.ts'
import type { Cell } from '../../kit/grid.ts'
import { natural } from '../../kit/schemas.ts'
import { decode, encode, optionsSchema } from './encoding.ts'
import { winningLines } from './lines.ts'
import {
  ownerOf,
  seatToMove,
  stonesOf,
  type GomokuInput,
  type GomokuOptions,
  type GomokuState,
} from './state.ts'

export const FIVE = 'five'
const RESIGNED = 'resigned'
export const FULL = 'full'

/** Only the last stone can have made five, since the match ends with it. */
export function fivesOf(state: GomokuState): Cell[][] {
  return winningLines(state.size, stonesOf(state, otherSeat(seatToMove(state))))
}

function outcome(state: GomokuState): Outcome | null {
  if (state.resigned) return { winner: otherSeat(state.resigned), reason: RESIGNED }
  if (fivesOf(state).length) return { winner: otherSeat(seatToMove(state)), reason: FIVE }
  return state.stones.length === state.size ** 2 ? { winner: null, reason: FULL } : null
}

export function canPlace(state: GomokuState, seat: PairSeat, cell: Cell): boolean {
  return seat === seatToMove(state) && cell < state.size ** 2 && !state.stones.includes(cell)
}

export function canAskTakeback(state: GomokuState, seat: PairSeat): boolean {
  return !state.asking && state.refused !== seat && stonesOf(state, seat).length > 0
}

/** A new board settles any request about the old one: playing on is a way to refuse. */
function withStones(state: GomokuState, stones: readonly Cell[]): GomokuState {
  return { ...state, stones, moveNumber: state.moveNumber + 1, asking: null, refused: null }
}

function withAid(state: GomokuState, seat: PairSeat): GomokuState {
  return state.aided.includes(seat) ? state : { ...state, aided: [...state.aided, seat] }
}

/** Removes the seat's last stone, and the reply to it if there is one. */
function takeBack(state: GomokuState, seat: PairSeat): GomokuState {
  const last = state.stones.findLastIndex((_, index) => ownerOf(state, index) === seat)
  return withAid(withStones(state, state.stones.slice(0, last)), seat)
}

export function applyInput(state: GomokuState, seat: PairSeat, input: GomokuInput): GomokuState {
  if (outcome(state) || ('at' in input && input.at !== state.moveNumber)) return state
  const rival = otherSeat(seat)
  switch (input.kind) {
    case 'place':
      return canPlace(state, seat, input.cell) ? withStones(state, [...state.stones, input.cell]) : state
    case 'ask-takeback':
      return canAskTakeback(state, seat) ? { ...state, asking: seat } : state
    case 'allow':
      return state.asking === rival ? takeBack(state, rival) : state
    case 'refuse':
      return state.asking === rival ? { ...state, asking: null, refused: rival } : state
    case 'resign':
      return { ...state, asking: null, resigned: seat }
    case 'took-hint':
      return withAid(state, seat)
  }
}

/** It goes by turns, so it has no tick rate and steps at each input. */
const game = defineGame<GomokuState, GomokuInput, GomokuOptions>({
  id: 'gomoku',
  players: { min: 2, max: 2 },
  options: optionsSchema,
  input: v.union([
    v.object({ kind: v.literal('place'), at: natural, cell: natural }),
    v.object({ kind: v.picklist(['ask-takeback', 'allow', 'refuse']), at: natural }),
    v.object({ kind: v.picklist(['resign', 'took-hint']) }),
  ]),
  setup: ({ options, seed, round }) => ({
    ...options,
    seed,
    first: round % 2 === 0 ? 'A' : 'B',
    stones: [],
    moveNumber: 0,
    asking: null,
    refused: null,
    resigned: null,
    aided: [],
  }),
  step: (state, inputs) =>
    PAIR.reduce(
      (start, seat) => inputs[seat].reduce((now, input) => applyInput(now, seat, input), start),
      state,
    ),
  scores(state) {
    const winner = outcome(state)?.winner
    return { A: Number(winner === 'A'), B: Number(winner === 'B') }
  },
  outcome,
  encode,
  decode,
})

export const gomoku: GameOfTurns<GomokuState, GomokuInput, GomokuOptions> = {
  ...game,
  toMove: (state) => (state.asking ? otherSeat(state.asking) : seatToMove(state)),
}

export type GomokuView = Pick<BoardView<GomokuState, GomokuInput>, 'state' | 'pending' | 'seat'>

/** One's own stone shows before the host has confirmed it. */
export function shownState({ state, pending, seat }: GomokuView): GomokuState {
  return seat ? pending[seat].reduce((now, input) => applyInput(now, inPair(seat), input), state) : state
}
