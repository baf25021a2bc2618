import * as v from 'valibot'
import { SEATS, type Seat } from '../../../match/game.ts'
import { headingSchema } from '../../kit/grid.ts'
import { upTo } from '../../kit/schemas.ts'
import { sizeOf, type Tiles } from './tiles.ts'

export const SIZES = [3, 4, 5] as const
export const DEFAULT_SIZE = 4
/** The tick rate. It paces the timer and the bot; a slide shows at once. */
export const TICK_MS = 200

/** Our pictures are numbered from 0, and the match's attachment comes after them. */
export const PHOTO = 6
export const pictureSchema = upTo(PHOTO)

export const optionsSchema = v.object({ size: v.picklist(SIZES), picture: v.optional(pictureSchema, 0) })
export type PuzzleOptions = v.InferOutput<typeof optionsSchema>

export const inputSchema = v.union([
  v.object({ tile: v.pipe(v.number(), v.integer()) }),
  v.object({ heading: headingSchema }),
  v.picklist(['numbers', 'next-picture', 'assisted', 'gave-up']),
])
export type PuzzleInput = v.InferOutput<typeof inputSchema>

export interface Player {
  readonly tiles: Tiles
  /** One for each tile that has moved by a cell, which is also how par counts. */
  readonly moves: number
  /** These two change nothing in the play. They are here so that they survive a reload. */
  readonly picture: number
  readonly numbers: boolean
  /** Has seen a hint or a part of the solution. */
  readonly assisted: boolean
  /** Has let Solve move a tile, and so can no longer win. Release 1 marked that only as `assisted`. */
  readonly gaveUp: boolean
  /** The tick at which it was solved, in a race of three or four, which goes on after that. */
  readonly solvedAt?: number
}

export interface PuzzleState {
  readonly start: Tiles
  /** The only timer: it stands still whenever the match does. */
  readonly ticks: number
  readonly hasPhoto: boolean
  readonly A: Player
  readonly B: Player | null
  readonly C?: Player
  readonly D?: Player
}

export function playerAt(state: PuzzleState, seat: Seat): Player {
  return state[seat] ?? state.A
}

export interface Racer extends Player {
  readonly seat: Seat
}

/** The seats in play, from A on. */
export function racersOf(state: PuzzleState): Racer[] {
  return SEATS.flatMap((seat) => (state[seat] ? [{ ...state[seat], seat }] : []))
}

/** What the others get once a race of three or four has its winner: 30, 60 or 90 s, by the size. */
const GRACE_TICKS_A_SIZE = 30_000 / TICK_MS

/** Null until the first of three or four has finished. */
export function ticksLeft(state: PuzzleState): number | null {
  const finishes = racersOf(state).flatMap(({ solvedAt }) => solvedAt ?? [])
  if (finishes.length === 0) return null
  return Math.min(...finishes) + (sizeOf(state.start) - 2) * GRACE_TICKS_A_SIZE - state.ticks
}
