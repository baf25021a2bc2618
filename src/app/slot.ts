/** A place for one JSON value. It never throws: storage may be blocked, full or damaged. */
export interface Slot {
  /** Undefined when there is nothing readable. */
  read(): unknown
  /** Says whether the value was stored. */
  write(value: unknown): boolean
}

export function localSlot(key: string): Slot {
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
