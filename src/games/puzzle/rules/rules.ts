import { defineGame } from '../../../match/define-game.ts'
import type { BySeat, Outcome } from '../../../match/game.ts'
import type { BoardView } from '../../../match/view.ts'
import type { Score } from '../../kit/kit.ts'
import { decode, encode } from './encoding.ts'
import {
  inputSchema,
  optionsSchema,
  PHOTO,
  playerAt,
  TICK_MS,
  type Player,
  type PuzzleInput,
  type PuzzleOptions,
  type PuzzleState,
} from './state.ts'
import { isSolved, push, pushLength, shuffledTiles, sizeOf, tileGoing } from './tiles.ts'

const SOLVED = 'solved'
export const GAVE_UP = 'gave-up'
export const SAME_MOMENT = 'same-moment'

function applyInput(player: Player, input: PuzzleInput, { hasPhoto, B }: PuzzleState): Player {
  if (isSolved(player.tiles)) return player
  if (input === 'numbers') return { ...player, numbers: !player.numbers }
  if (input === 'assisted') return { ...player, assisted: true }
  // A race has no Solve.
  if (input === 'gave-up') return B ? player : { ...player, assisted: true, gaveUp: true }
  if (input === 'next-picture')
    return { ...player, picture: (player.picture + 1) % (hasPhoto ? PHOTO + 1 : PHOTO) }
  const tile = 'tile' in input ? input.tile : tileGoing(player.tiles, input.heading)
  if (tile === undefined) return player
  return { ...player, tiles: push(player.tiles, tile), moves: player.moves + pushLength(player.tiles, tile) }
}

function applyInputs(state: PuzzleState, inputs: BySeat<readonly PuzzleInput[]>): PuzzleState {
  const apply = (player: Player, input: PuzzleInput): Player => applyInput(player, input, state)
  return { ...state, A: inputs.A.reduce(apply, state.A), B: state.B && inputs.B.reduce(apply, state.B) }
}

function outcome({ A, B }: PuzzleState): Outcome | null {
  if (A.gaveUp) return isSolved(A.tiles) ? { winner: null, reason: GAVE_UP } : null
  if (!B || !isSolved(B.tiles)) return isSolved(A.tiles) ? { winner: 'A', reason: SOLVED } : null
  if (!isSolved(A.tiles)) return { winner: 'B', reason: SOLVED }
  return { winner: A.moves === B.moves ? null : A.moves < B.moves ? 'A' : 'B', reason: SAME_MOMENT }
}

export const puzzle = defineGame<PuzzleState, PuzzleInput, PuzzleOptions>({
  id: 'puzzle',
  players: { min: 1, max: 4 },
  options: optionsSchema,
  input: inputSchema,
  setup({ options: { size, picture }, seed, players }) {
    const start = shuffledTiles(size, seed)
    const player: Player = { tiles: start, moves: 0, picture, numbers: true, assisted: false, gaveUp: false }
    return { start, ticks: 0, hasPhoto: picture === PHOTO, A: player, B: players === 2 ? player : null }
  },
  step: (state, inputs) =>
    outcome(state) ? state : { ...applyInputs(state, inputs), ticks: state.ticks + 1 },
  tickMs: () => TICK_MS,
  inputsPerTick: 16,
  heading: (input) => (typeof input === 'object' && 'heading' in input ? input.heading : undefined),
  scores: ({ A, B }) => ({ A: A.moves, B: B?.moves ?? 0 }),
  outcome,
  encode,
  decode,
})

export type PuzzleView = BoardView<PuzzleState, PuzzleInput>

/** The state with this device's latest inputs. Nobody else moves a player's tiles, so it is never wrong. */
export function shownState({ state, pending }: Pick<PuzzleView, 'state' | 'pending'>): PuzzleState {
  return applyInputs(state, pending)
}

/** The time in milliseconds, for a board solved without help. */
export function finalScore({ state, seat }: Pick<PuzzleView, 'state' | 'seat'>): Score | null {
  const { tiles, assisted } = playerAt(state, seat)
  if (assisted || !isSolved(tiles)) return null
  return { category: String(sizeOf(tiles)), value: state.ticks * TICK_MS }
}
