import * as v from 'valibot'

export function upTo(most: number, least = 0): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most))
}

export const natural = upTo(Number.MAX_SAFE_INTEGER)
