import { ARCHES, AVENUES, CROWN, RINGS, STAIRS } from './arcade-mazes.ts'
import { CLASSIC, type Layout } from './layout.ts'
import type { Arcade, MazeState } from './state.ts'

export interface Level {
  readonly layout: Layout
  /** The tick rate, as the milliseconds that a step takes. */
  readonly tickMs: number
  /** Monsters scatter for this many steps, then chase, and so on in turn. */
  readonly scatter: number
  readonly chase: number
  /** The steps that a power pellet lasts. */
  readonly power: number
}

export const LEVELS: readonly Level[] = [
  { layout: AVENUES, tickMs: 190, scatter: 36, chase: 48, power: 40 },
  { layout: ARCHES, tickMs: 175, scatter: 32, chase: 56, power: 38 },
  { layout: CROWN, tickMs: 160, scatter: 28, chase: 64, power: 36 },
  { layout: RINGS, tickMs: 145, scatter: 24, chase: 72, power: 34 },
  { layout: STAIRS, tickMs: 130, scatter: 20, chase: 80, power: 32 },
]

export function levelOf({ level }: Pick<Arcade, 'level'>): Level {
  const found = LEVELS[level - 1]
  if (!found) throw new RangeError(`Arcade has no level ${level}`)
  return found
}

export function layoutOf({ arcade }: Pick<MazeState, 'arcade'>): Layout {
  return arcade ? levelOf(arcade).layout : CLASSIC
}

export function isScattering(arcade: Arcade): boolean {
  return arcade.clock < levelOf(arcade).scatter
}
