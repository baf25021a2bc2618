import * as v from 'valibot'
import type { Heading } from '../../match/game.ts'
import { HEADINGS } from '../shared/grid.ts'

/** 0 stands for no heading. */
export const HEADING_DIGITS = [0, ...HEADINGS] as const

export function headingOf(digit: number): Heading | null {
  return HEADINGS.find((heading) => heading === digit) ?? null
}

export function upTo(most: number, least = 0): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most))
}

export const natural = upTo(Number.MAX_SAFE_INTEGER)
