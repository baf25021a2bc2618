import { otherSeat, type PairSeat } from '../../../match/game.ts'
import type { Cell } from '../../kit/grid.ts'
import type { Random } from '../../kit/random.ts'

export const SIZES = [15, 16] as const
export const LEVELS = ['easy', 'medium', 'hard'] as const
export type Level = (typeof LEVELS)[number]

export type GomokuOptions = { readonly size: (typeof SIZES)[number]; readonly level: Level }

/** `at` is the `moveNumber` that the input answers. */
export type GomokuInput =
  | { readonly kind: 'place'; readonly at: number; readonly cell: Cell }
  | { readonly kind: 'ask-takeback' | 'allow' | 'refuse'; readonly at: number }
  | { readonly kind: 'resign' | 'took-hint' }

export interface GomokuState extends GomokuOptions {
  /** Varies the computer's play. */
  readonly seed: Random
  readonly first: PairSeat
  /** In the order they were placed. */
  readonly stones: readonly Cell[]
  /** Rises with every stone and every takeback, so no two boards of a match share a number. */
  readonly moveNumber: number
  /** Who is waiting for consent to a takeback. */
  readonly asking: PairSeat | null
  /** Whose request has been refused. They cannot ask again at this move. */
  readonly refused: PairSeat | null
  readonly resigned: PairSeat | null
  /** Who has had a hint or a takeback, and so sets no personal best. */
  readonly aided: readonly PairSeat[]
}

export function ownerOf({ first }: GomokuState, index: number): PairSeat {
  return index % 2 === 0 ? first : otherSeat(first)
}

export function seatToMove(state: GomokuState): PairSeat {
  return ownerOf(state, state.stones.length)
}

export function stonesOf(state: GomokuState, seat: PairSeat): Cell[] {
  return state.stones.filter((_, index) => ownerOf(state, index) === seat)
}

/** Who has each point, row by row. */
export function pointsOf(state: GomokuState): (PairSeat | null)[] {
  const points = Array.from({ length: state.size ** 2 }, (): PairSeat | null => null)
  for (const [index, cell] of state.stones.entries()) points[cell] = ownerOf(state, index)
  return points
}
