import type { StorageArea, StorageItem } from '../local-storage.ts'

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

/** A browser's localStorage in memory, which can be told the same. */
export function memoryArea(initial: Record<string, unknown> = {}): StorageArea & { full: boolean } {
  const texts = new Map(Object.entries(initial).map(([key, value]) => [key, JSON.stringify(value)]))
  const area = {
    full: false,
    keys: () => [...texts.keys()],
    remove: (key: string) => void texts.delete(key),
    item: (key: string): StorageItem => ({
      read: () => JSON.parse(texts.get(key) ?? 'null') as unknown,
      write: (value) => !area.full && Boolean(texts.set(key, JSON.stringify(value))),
    }),
  }
  return area
}
