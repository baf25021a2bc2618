/** The time that a group stamps its writes with. */
export interface WriteClock {
  readonly now: () => number
  /** Dates the writes made within `write`, so that a restored entry loses to an edit made since its backup. */
  readonly backdate: <T>(time: number, write: () => T) => T
}

export function createWriteClock(wallClock: () => number): WriteClock {
  let backdated: number | undefined
  return {
    now: () => backdated ?? wallClock(),
    backdate(time, write) {
      backdated = time
      try {
        return write()
      } finally {
        backdated = undefined
      }
    },
  }
}
