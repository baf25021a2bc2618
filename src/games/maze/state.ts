import type { Heading, Seat } from '../../match/game.ts'
import type { Cell } from '../shared/grid.ts'
import type { Random } from '../shared/random.ts'

export const MONSTER_COUNTS = [0, 2, 4] as const
export const DEFAULT_MONSTERS = 2

/** Monsters rest at one step in this many. */
export const BEATS = 4

export type MazeOptions = { readonly monsters: (typeof MONSTER_COUNTS)[number] }

export interface Player {
  readonly seat: Seat
  /** For a caught player, where it happened. */
  readonly cell: Cell
  /** Null until the first turn. */
  readonly heading: Heading | null
  /** A turn that a wall does not allow yet. */
  readonly keptTurn: Heading | null
  readonly score: number
  readonly caught: boolean
}

/** Pellets and actors are separate layers, so that nothing is lost or left behind when they overlap. */
export interface MazeState {
  readonly pellets: ReadonlySet<Cell>
  /** Seat A, then seat B if it is taken. */
  readonly players: readonly Player[]
  /** A monster keeps its index for the whole match. */
  readonly monsters: readonly Cell[]
  /** Steps taken, modulo `BEATS`. */
  readonly beat: number
  readonly random: Random
}

export function freePlayers(state: MazeState): Player[] {
  return state.players.filter((player) => !player.caught)
}
