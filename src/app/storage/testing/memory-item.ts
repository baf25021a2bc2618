import type { StorageItem } from '../local-storage.ts'

/** A storage item in memory, which can be told to refuse writes. */
export function memoryItem(initial?: unknown): StorageItem & { full: boolean } {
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
