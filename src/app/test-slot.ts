import type { Slot } from './slot.ts'

/** A slot in memory, which can be told to refuse writes. */
export function testSlot(initial?: unknown): Slot & { full: boolean } {
  let value = initial
  return {
    full: false,
    read: () => value,
    write(next) {
      if (!this.full) value = structuredClone(next)
      return !this.full
    },
  }
}
