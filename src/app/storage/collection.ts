import * as v from 'valibot'
import { Listeners } from '../../base/listeners.ts'
import type { StorageArea } from './local-storage.ts'

/**
 * Records that each have a key of their own. Tabs learn late of each other's writes, so with one key for all, a tab that
 * changed one record could drop another that had just been added. Damage to one also costs no other.
 */
export interface Collection<T> {
  /** The array, and each record, is the same until it changes. */
  all: () => readonly T[]
  get: (id: string | undefined) => T | undefined
  put: (record: T) => void
  /** Does nothing if there is no such record, or the change gives an equal one. */
  update: (id: string, change: (record: T) => T) => void
  remove: (id: string) => void
  /** False while a change lives in memory only. */
  isSaved: () => boolean
  /** Takes up what other tabs have written, and tries again what storage refused. */
  refresh: () => void
  subscribe: (listener: () => void) => () => void
}

/** What does not fit the schema, as a later version's record, is left out and left alone. */
export function openCollection<T extends { readonly id: string }>(
  area: StorageArea,
  prefix: string,
  schema: v.GenericSchema<unknown, T>,
): Collection<T> {
  const listeners = new Listeners()
  const unsaved = new Map<string, T>()
  let records: readonly T[] = []

  const get = (id: string | undefined): T | undefined => records.find((record) => record.id === id)

  function refresh(): void {
    const wasSaved = unsaved.size === 0
    for (const [id, record] of unsaved) if (area.item(prefix + id).write(record)) unsaved.delete(id)
    const stored = area.keys().flatMap((key) => {
      const parsed = key.startsWith(prefix) && v.safeParse(schema, area.item(key).read())
      return parsed && parsed.success && key === prefix + parsed.output.id ? [parsed.output] : []
    })
    const fresh = [...stored.filter(({ id }) => !unsaved.has(id)), ...unsaved.values()]
      .map((record) => records.find((known) => known.id === record.id && isEqual(known, record)) ?? record)
      .sort((a, b) => (a.id < b.id ? -1 : 1))
    const isSame = fresh.length === records.length && fresh.every((record, at) => record === records[at])
    if (!isSame) records = fresh
    if (!isSame || wasSaved !== (unsaved.size === 0)) listeners.emit()
  }

  function put(record: T): void {
    unsaved.set(record.id, v.parse(schema, record))
    refresh()
  }

  refresh()
  return {
    all: () => records,
    get,
    put,
    update(id, change) {
      refresh()
      const before = get(id)
      const after = before && v.parse(schema, change(before))
      if (after && !isEqual(before, after)) put(after)
    },
    remove(id) {
      unsaved.delete(id)
      area.remove(prefix + id)
      refresh()
    },
    isSaved: () => unsaved.size === 0,
    refresh,
    subscribe: listeners.add,
  }
}

/** The schema gives the fields their order. */
function isEqual(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b)
}
