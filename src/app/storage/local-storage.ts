import * as v from 'valibot'
import { Listeners } from '../../base/listeners.ts'

/** One JSON value under one key. It never throws: storage may be blocked, full or damaged. */
export interface StorageItem {
  /** Undefined when there is nothing readable. */
  read(): unknown
  /** Says whether the value was stored. */
  write(value: unknown): boolean
}

export function localStorageItem(key: string): StorageItem {
  return {
    read() {
      try {
        return JSON.parse(localStorage.getItem(key) ?? '') as unknown
      } catch {
        return undefined
      }
    },
    write(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value))
        return true
      } catch {
        return false
      }
    },
  }
}

/** All the keys of one origin. It never throws either. */
export interface StorageArea {
  keys(): string[]
  item(key: string): StorageItem
  remove(key: string): void
}

export const localStorageArea: StorageArea = {
  keys() {
    try {
      return Object.keys(localStorage)
    } catch {
      return []
    }
  },
  item: localStorageItem,
  remove(key) {
    if (this.keys().includes(key)) localStorage.removeItem(key)
  },
}

/** Leaves out damaged items, and keeps the others. */
export function validItems<T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> {
  return v.pipe(
    v.fallback(v.array(v.fallback(v.nullable(item), null)), []),
    v.transform((items) => items.filter((each) => each !== null)),
  )
}

/** A value that outlasts the page, and that several tabs may change. */
export interface Persisted<T> {
  get: () => T
  /** False while the value lives in memory only. */
  isSaved: () => boolean
  update: (change: (value: T) => T) => void
  /** Takes up what another tab has written. */
  refresh: () => void
  subscribe: (listener: () => void) => () => void
}

/** `blank` stands in for what is absent, unreadable or of a newer format. Nothing is written before an update. */
export function openPersisted<T extends { readonly format: number }>(
  item: StorageItem,
  schema: v.GenericSchema<unknown, T>,
  blank: T,
): Persisted<T> {
  const NewerFormat = v.object({ format: v.pipe(v.number(), v.gtValue(blank.format)) })
  const listeners = new Listeners()
  let value = stored() ?? blank
  let saved = !isNewer()

  function stored(): T | undefined {
    const result = v.safeParse(schema, item.read())
    return result.success ? result.output : undefined
  }

  /** A newer version of the app may share this storage, and what it wrote must not be overwritten. */
  function isNewer(): boolean {
    return v.is(NewerFormat, item.read())
  }

  /** After a failed save, memory is ahead of storage. */
  function latest(): T {
    return (saved ? stored() : undefined) ?? value
  }

  return {
    get: () => value,
    isSaved: () => saved,
    update(change) {
      value = change(latest())
      saved = !isNewer() && item.write(value)
      listeners.emit()
    },
    refresh() {
      const fresh = latest()
      if (JSON.stringify(fresh) === JSON.stringify(value)) return
      value = fresh
      listeners.emit()
    },
    subscribe: listeners.add,
  }
}
