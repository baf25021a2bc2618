export type Cancel = () => void

/** Monotonic time in milliseconds. Each device has its own, so simulations can let them drift apart. */
export interface Clock {
  now(): number
  after(ms: number, action: () => void): Cancel
}

export const systemClock: Clock = {
  now: () => performance.now(),
  after(ms, action) {
    const timer = setTimeout(action, ms)
    return () => clearTimeout(timer)
  },
}

/** For Node alone. What waits on it does not keep the process alive. */
export const backgroundClock: Clock = {
  now: () => performance.now(),
  after(ms, action) {
    const timer = setTimeout(action, ms).unref()
    return () => clearTimeout(timer)
  },
}

/** At most one pending action: setting it again replaces the last. */
export class Alarm {
  readonly #clock: Clock
  #cancel: Cancel | null = null

  constructor(clock: Clock) {
    this.#clock = clock
  }

  get pending(): boolean {
    return this.#cancel !== null
  }

  set(ms: number, action: () => void): void {
    this.clear()
    this.#cancel = this.#clock.after(ms, () => {
      this.#cancel = null
      action()
    })
  }

  clear(): void {
    this.#cancel?.()
    this.#cancel = null
  }
}
