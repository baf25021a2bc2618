import { describe, expect, it } from 'vitest'
import { MAX_RANDOM, randomBelow } from './random.ts'

function draws(seed: number, bound: number, length: number): number[] {
  let random = seed
  return Array.from({ length }, () => {
    const [value, next] = randomBelow(random, bound)
    random = next
    return value
  })
}

describe('randomBelow', () => {
  it('repeats for a seed and differs between seeds', () => {
    expect(draws(1, 100, 20)).toEqual(draws(1, 100, 20))
    expect(draws(1, 100, 20)).not.toEqual(draws(2, 100, 20))
  })

  it.each([0, 1, MAX_RANDOM])('spreads evenly from seed %i', (seed) => {
    const values = draws(seed, 6, 6000)
    const counts = [0, 1, 2, 3, 4, 5].map((face) => values.filter((value) => value === face).length)
    expect(counts.reduce((sum, count) => sum + count)).toBe(6000)
    expect(counts.filter((count) => Math.abs(count - 1000) > 100)).toEqual([])
  })

  it.each([0, -1, 1.5, NaN, 2 ** 32])('refuses the bound %d', (bound) => {
    expect(() => randomBelow(1, bound)).toThrow(RangeError)
  })
})
