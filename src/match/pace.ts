import type { Board, MatchStore } from './match-store.ts'
import { untaken } from './input-queue.ts'
import type { Run } from './records.ts'
import { COUNTDOWN_STEP_MS, COUNTDOWN_STEPS, Ticker } from './ticker.ts'

/** A guest that learns of a run later than this after its start asks for another, with a countdown. */
const JOIN_GRACE_MS = 500

export interface Moment {
  /** On the host's clock. */
  readonly now: number
  readonly board: Board
  readonly tickMs: number
}

/** One seat's part in keeping the two devices on the same tick. */
export interface Pace {
  /** Null while this device is in no run. */
  readonly ticker: Ticker | null
  /** Starts, joins or continues a run, and passes a tick's boundary if one is due. */
  proceed(moment: Moment): void
  halt(): void
}

function due(ticker: Ticker, run: Run, { now, board }: Moment): boolean {
  return now >= (ticker.nextAt(run, board.tick) ?? Infinity)
}

export class HostPace implements Pace {
  ticker: Ticker | null = null
  readonly #keys: MatchStore
  readonly #newId: () => string

  constructor(keys: MatchStore, newId: () => string) {
    this.#keys = keys
    this.#newId = newId
  }

  proceed(moment: Moment): void {
    const { now, board, tickMs } = moment
    const run = this.#keys.run()
    const { ticker } = this
    if (!ticker || run?.id !== ticker.runId || this.#keys.status('B').dropped === run.id) {
      // Counting starts again from the published tick: what either device counted beyond it never happened.
      const startsAt = now + COUNTDOWN_STEPS * COUNTDOWN_STEP_MS
      this.ticker = new Ticker(this.#newId(), board.tick)
      this.#keys.setRun({ id: this.ticker.runId, startsAt, tick: board.tick, at: startsAt, tickMs })
    } else if (tickMs !== run.tickMs) {
      this.#keys.setRun({ ...run, tick: ticker.tick, at: Ticker.scheduled(run, ticker.tick), tickMs })
    } else if (due(ticker, run, moment)) {
      ticker.advance(now)
      // After a stall the schedule moves, so that the lost time is never made up in a burst.
      const stalled = now - Ticker.scheduled(run, ticker.tick) > run.tickMs / 2
      if (stalled) this.#keys.setRun({ ...run, tick: ticker.tick, at: now })
    }
  }

  halt(): void {
    if (!this.ticker) return
    this.ticker = null
    this.#keys.setRun(null)
  }
}

export class GuestPace implements Pace {
  ticker: Ticker | null = null
  readonly #keys: MatchStore

  constructor(keys: MatchStore) {
    this.#keys = keys
  }

  proceed(moment: Moment): void {
    const { now, board } = moment
    const run = this.#keys.run()
    if (run?.id !== this.ticker?.runId) this.ticker = null
    if (!run || this.#keys.status('B').dropped === run.id) return
    if (!this.ticker) {
      // A run from before the host's reload is on another clock, and may seem to start at any time.
      const startsIn = run.startsAt - now
      const fresh =
        startsIn > -JOIN_GRACE_MS && startsIn < COUNTDOWN_STEPS * COUNTDOWN_STEP_MS + JOIN_GRACE_MS
      if (fresh) this.ticker = new Ticker(run.id, board.tick)
      else this.#keys.updateStatus('B', { dropped: run.id })
    } else if (due(this.ticker, run, moment)) {
      this.ticker.advance(now)
      const queue = untaken(this.#keys.inputs('B').queue, board.taken.B)
      this.#keys.setInputs('B', { run: run.id, through: this.ticker.tick, queue })
    }
  }

  halt(): void {
    if (!this.ticker) return
    this.#keys.updateStatus('B', { dropped: this.ticker.runId })
    this.ticker = null
  }
}
