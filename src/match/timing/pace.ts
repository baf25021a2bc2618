import type { Board } from '../records/match-store.ts'

/** All times here are on the host's clock. */
export interface Moment {
  readonly now: number
  readonly board: Board
  readonly tickMs: number
}

/** A device's part in deciding when the next step happens. */
export interface Pace {
  /** Called, as often as anything changes, while nothing stands in the way of play. */
  proceed(moment: Moment): void
  halt(): void
  /** The tick that an input entered now is meant for, or null while play is not under way. */
  inputTick(board: Board): number | null
  /** The tick that this device's clock has reached, which may not be published yet. */
  reached(board: Board): number
  /** Whether this device should now publish the tick after `board`. */
  stepDue(board: Board): boolean
  /** 3, 2 or 1, or null outside a countdown. */
  countdown(now: number): number | null
  /** When `proceed` next has something to do unprompted. */
  wakeAt(now: number, board: Board): number | null
}

/** For games with no clock: no countdown, and a step whenever there is an input. */
export class TurnPace implements Pace {
  readonly #hasInput: (board: Board) => boolean
  #running = false

  constructor(hasInput: (board: Board) => boolean = () => false) {
    this.#hasInput = hasInput
  }

  proceed(): void {
    this.#running = true
  }

  halt(): void {
    this.#running = false
  }

  inputTick(board: Board): number | null {
    return this.#running ? board.tick + 1 : null
  }

  reached(board: Board): number {
    return board.tick
  }

  stepDue(board: Board): boolean {
    return this.#hasInput(board)
  }

  countdown(): null {
    return null
  }

  wakeAt(): null {
    return null
  }
}
