import { defineGame } from '../../../match/define-game.ts'
import { forSeats, SEATS, seatsOf, type BySeat, type Outcome, type Seat } from '../../../match/game.ts'
import type { BoardView } from '../../../match/view.ts'
import type { Score } from '../../kit/kit.ts'
import { rankedOutcome } from '../../kit/party.ts'
import { decode, encode } from './encoding.ts'
import {
  inputSchema,
  optionsSchema,
  PHOTO,
  playerAt,
  racersOf,
  TICK_MS,
  ticksLeft,
  type Player,
  type PuzzleInput,
  type PuzzleOptions,
  type PuzzleState,
} from './state.ts'
import { countPlaced, isSolved, push, pushLength, shuffledTiles, sizeOf, tileGoing } from './tiles.ts'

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

function withPlayers(state: PuzzleState, change: (player: Player, seat: Seat) => Player): PuzzleState {
  const seats = SEATS.filter((seat) => state[seat])
  return { ...state, ...forSeats(seats, (seat) => change(playerAt(state, seat), seat)) }
}

function applyInputs(state: PuzzleState, inputs: BySeat<readonly PuzzleInput[]>): PuzzleState {
  const apply = (player: Player, input: PuzzleInput): Player => applyInput(player, input, state)
  return withPlayers(state, (player, seat) => inputs[seat].reduce(apply, player))
}

function step(state: PuzzleState, inputs: BySeat<readonly PuzzleInput[]>): PuzzleState {
  if (outcome(state)) return state
  const next = { ...applyInputs(state, inputs), ticks: state.ticks + 1 }
  if (!next.C) return next
  return withPlayers(next, (player) =>
    isSolved(player.tiles) ? { solvedAt: next.ticks, ...player } : player,
  )
}

/** Finishers by their time and then their moves, and after them the others by their tiles in place. */
function byProgress(a: Player, b: Player): number {
  if (a.solvedAt === undefined || b.solvedAt === undefined) return countPlaced(b.tiles) - countPlaced(a.tiles)
  return a.solvedAt - b.solvedAt || a.moves - b.moves
}

function partyOutcome(state: PuzzleState): Outcome | null {
  const racers = racersOf(state)
  const unfinished = racers.filter(({ solvedAt }) => solvedAt === undefined)
  if (unfinished.length > 1 && (ticksLeft(state) ?? 1) > 0) return null
  const [first, second] = [...racers].sort(byProgress)
  return rankedOutcome(racers, first?.solvedAt === second?.solvedAt ? SAME_MOMENT : SOLVED, byProgress)
}

function outcome(state: PuzzleState): Outcome | null {
  if (state.C) return partyOutcome(state)
  const { A, B } = state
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
    return {
      start,
      ticks: 0,
      hasPhoto: picture === PHOTO,
      A: player,
      B: null,
      ...forSeats(seatsOf(players), () => player),
    }
  },
  step,
  tickMs: () => TICK_MS,
  inputsPerTick: 16,
  heading: (input) => (typeof input === 'object' && 'heading' in input ? input.heading : undefined),
  isDone: (state, seat) => isSolved(playerAt(state, seat).tiles),
  scores: (state) => ({
    B: 0,
    ...Object.fromEntries(racersOf(state).map(({ seat, moves }) => [seat, moves])),
  }),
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
  if (!seat) return null
  const { tiles, assisted, solvedAt = state.ticks } = playerAt(state, seat)
  if (assisted || !isSolved(tiles)) return null
  return { category: String(sizeOf(tiles)), value: solvedAt * TICK_MS }
}
