import type { Heading, Seat, SomeSeats } from '../../../match/game.ts'
import type { Cell } from '../../kit/grid.ts'
import type { Random } from '../../kit/random.ts'

export const MODES = ['classic', 'arcade'] as const
export type Mode = (typeof MODES)[number]
export const DEFAULT_MODE = 'classic'

export const MONSTER_COUNTS = [0, 2, 4] as const
export const DEFAULT_MONSTERS = 2

/** Monsters rest at one step in this many. */
export const BEATS = 4

/** How Classic begins. Options that name none are release 1's, and mean `original`. */
export const STARTS = ['fair', 'original'] as const

/** After a fair start the monsters sleep for this many steps at most. */
export const OPENING_NAP = 40
/** Once every player has set off, they sleep no longer than this. */
export const HEAD_START = 16

export type MazeOptions = {
  readonly mode: Mode
  readonly monsters: (typeof MONSTER_COUNTS)[number]
  readonly start?: (typeof STARTS)[number]
}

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

/** What an Arcade monster has besides its cell. */
export interface Mind {
  /** The way it last moved. Null when it is free to set off in any direction. */
  readonly heading: Heading | null
  readonly frightened: boolean
  /** Steps until it moves again. */
  readonly sleep: number
}

export interface Arcade {
  /** From 1. */
  readonly level: number
  /** A lone player's state gives seat B none. */
  readonly lives: SomeSeats<number>
  /** With three or four players, the lot that deals their starts in every maze. */
  readonly lot?: number
  /** Steps into the present cycle of scatter and chase. */
  readonly clock: number
  /** Steps for which everything stands still, after a capture or a cleared maze. */
  readonly hold: number
  /** Steps until the power pellet wears off. */
  readonly power: number
  /** Whether each pair of monsters has changed sides. */
  readonly flipped: boolean
  /** In the order of `monsters`. */
  readonly minds: readonly Mind[]
}

/** Pellets and actors are separate layers, so that nothing is lost or left behind when they overlap. */
export interface MazeState {
  readonly pellets: ReadonlySet<Cell>
  /** The seats in play, from A on. */
  readonly players: readonly Player[]
  /** A monster keeps its index for the whole match. */
  readonly monsters: readonly Cell[]
  /** Steps taken, modulo `BEATS`. */
  readonly beat: number
  /** In Classic, the steps until the monsters first move. */
  readonly nap: number
  readonly random: Random
  /** Null in Classic. */
  readonly arcade: Arcade | null
}

export interface ArcadeState extends MazeState {
  readonly arcade: Arcade
}

export function isArcade(state: MazeState): state is ArcadeState {
  return state.arcade !== null
}

export function withArcade(state: ArcadeState, change: Partial<Arcade>): ArcadeState {
  return { ...state, arcade: { ...state.arcade, ...change } }
}

export function freePlayers(state: MazeState): Player[] {
  return state.players.filter((player) => !player.caught)
}

/** In Arcade, a caught player who has a life left comes back. */
export function isOut({ players, arcade }: MazeState, seat: Seat): boolean {
  return players.some((player) => player.seat === seat && player.caught) && !arcade?.lives[seat]
}
