import * as prng from 'lib0/prng'
import { vi } from 'vitest'

/** Addresses and ids decide who opens a link and who dials, so they follow the seed too. */
export function seedCrypto(seed: number): void {
  const random = prng.create(~seed)
  vi.spyOn(crypto, 'getRandomValues').mockImplementation((array) => {
    const numbers = array as unknown as Uint32Array
    for (const index of numbers.keys()) numbers[index] = prng.uint32(random, 0, 0xffffffff)
    return array
  })
}
