import type { Heading } from '../../match/game.ts'
import { HEADINGS } from '../kit/grid.ts'

/** 0 stands for no heading. */
export const HEADING_DIGITS = [0, ...HEADINGS] as const

export function headingOf(digit: number): Heading | null {
  return HEADINGS.find((heading) => heading === digit) ?? null
}
