import * as v from 'valibot'
import type { Slot } from './slot.ts'

/** A value that outlasts the page, and that several tabs may change. */
export interface Saved<T> {
  get: () => T
  /** False while the value lives in memory only. */
  isSaved: () => boolean
  update: (change: (value: T) => T) => void
  /** Takes up what another tab has written. */
  refresh: () => void
  subscribe: (listener: () => void) => () => void
}

/** `blank` stands in for what is absent, unreadable or of a newer format. Nothing is written before an update. */
export function openSaved<T extends { readonly format: number }>(
  slot: Slot,
  schema: v.GenericSchema<unknown, T>,
  blank: T,
): Saved<T> {
  const NewerFormat = v.object({ format: v.pipe(v.number(), v.gtValue(blank.format)) })
  const listeners = new Set<() => void>()
  let value = stored() ?? blank
  let saved = !isNewer()

  function stored(): T | undefined {
    const result = v.safeParse(schema, slot.read())
    return result.success ? result.output : undefined
  }

  /** A newer version of the app may share this storage, and what it wrote must outlive this visit. */
  function isNewer(): boolean {
    return v.is(NewerFormat, slot.read())
  }

  /** After a failed save, memory is ahead of storage. */
  function latest(): T {
    return (saved ? stored() : undefined) ?? value
  }

  function notify(): void {
    for (const listener of listeners) listener()
  }

  return {
    get: () => value,
    isSaved: () => saved,
    update(change) {
      value = change(latest())
      saved = !isNewer() && slot.write(value)
      notify()
    },
    refresh() {
      value = latest()
      notify()
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
  }
}
