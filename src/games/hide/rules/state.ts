import type { ByPair, Heading, PairSeat } from '../../../match/game.ts'
import type { Cell } from '../../kit/grid.ts'

export const ROLES = ['seeker', 'hider'] as const
export type Role = (typeof ROLES)[number]

export const LIMITS = [10, 30, 60] as const
export const DEFAULT_LIMIT = 30
export const MAPS = ['random', 'classic'] as const

export type HideOptions = {
  readonly seconds: (typeof LIMITS)[number]
  readonly map: (typeof MAPS)[number]
  /** Seat A's role in the first round. */
  readonly role: Role
}

/** The tick rate. Five steps a second is as fast as a thumb taps, so a held key is no faster than a touch screen. */
export const TICKS_PER_SECOND = 5
export const TICK_MS = 1000 / TICKS_PER_SECOND
export const MINES_EACH = 3
export const STUN_TICKS = 2 * TICKS_PER_SECOND

export const LAY_MINE = 5
export type HideInput = Heading | typeof LAY_MINE
export const STAY = 0
export type Move = HideInput | typeof STAY

export interface Player {
  readonly cell: Cell
  /** Ticks until it can act again. */
  readonly stun: number
  /** Mines not laid yet. */
  readonly stock: number
  /** The mines that it has laid and not seen go off. */
  readonly mines: readonly Cell[]
  /** Those of `mines` that went off out of its sight. Taking them off its map would tell it where the rival is. */
  readonly spent: readonly Cell[]
}

/** Either the whole match, or one seat's or a watcher's view of it. */
export interface HideState {
  /** A character a cell. In a view, cells that the seat has never seen are `UNEXPLORED`. */
  readonly terrain: string
  readonly seeker: PairSeat
  readonly tick: number
  /** The tick at which the hider wins. */
  readonly limit: number
  /** In a view, a rival out of sight is null. For a watcher both are. */
  readonly players: ByPair<Player | null>
  /** What each player did at each tick. It is null in a view until the match is over. */
  readonly moves: ByPair<readonly Move[]> | null
}

export interface WholeState extends HideState {
  readonly players: ByPair<Player>
  readonly moves: ByPair<readonly Move[]>
}

export function isWhole(state: HideState): state is WholeState {
  return state.moves !== null && state.players.A !== null && state.players.B !== null
}

export function roleOf({ seeker }: Pick<HideState, 'seeker'>, seat: PairSeat): Role {
  return seat === seeker ? 'seeker' : 'hider'
}

export function isCaught({ players: { A, B } }: HideState): boolean {
  return A !== null && A.cell === B?.cell
}

export function isOver(state: HideState): boolean {
  return isCaught(state) || state.tick >= state.limit
}
