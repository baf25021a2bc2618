/** A generator's whole state: a 32-bit unsigned integer, kept in the game's state. Any seed is one. */
export type Random = number

export const MAX_RANDOM = 0xffff_ffff

/** Draws an integer from 0 to `bound - 1`, and returns the generator to use for the next draw. */
export function randomBelow(random: Random, bound: number): readonly [value: number, next: Random] {
  if (!Number.isInteger(bound) || bound < 1 || bound > MAX_RANDOM) {
    throw new RangeError(`A random bound must be a positive 32-bit integer, not ${bound}`)
  }
  // A counter with an odd stride visits every state, so no seed is a bad one. MurmurHash3's finaliser mixes it.
  const next = (random + 0x9e37_79b9) >>> 0
  let mixed = Math.imul(next ^ (next >>> 16), 0x85eb_ca6b)
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2_ae35)
  return [((mixed ^ (mixed >>> 16)) >>> 0) % bound, next]
}

/** Draws only when there is a choice. */
export function pick<Item>(items: readonly Item[], random: Random): readonly [Item | undefined, Random] {
  if (items.length < 2) return [items[0], random]
  const [index, next] = randomBelow(random, items.length)
  return [items[index], next]
}

/** Draws as `randomBelow` does, for work whose generator need not be kept in a state. */
export function drawsFrom(seed: Random): (bound: number) => number {
  let random = seed
  return (bound) => {
    const [value, next] = randomBelow(random, bound)
    random = next
    return value
  }
}
