import type { Seat } from '../game.ts'
import { untaken } from '../records/input-queue.ts'
import type { Board, MatchStore } from '../records/match-store.ts'
import type { Run } from '../records/schemas.ts'
import type { Moment, Pace } from './pace.ts'
import { COUNTDOWN_MS, countdownAt, Ticker } from './ticker.ts'

/** A guest that learns of a run later than this after its start asks for another, with a countdown. */
const JOIN_GRACE_MS = 500

/** Keeps all devices on one tick clock, which the host writes down as a run. */
abstract class TickPace implements Pace {
  /** Null while this device is in no run. */
  protected ticker: Ticker | null = null
  protected readonly store: MatchStore

  constructor(store: MatchStore) {
    this.store = store
  }

  abstract proceed(moment: Moment): void
  abstract halt(): void

  stepDue(_board: Board): boolean {
    return false
  }

  inputTick(): number | null {
    return this.ticker && this.ticker.tick + 1
  }

  reached(board: Board): number {
    return this.ticker?.tick ?? board.tick
  }

  countdown(now: number): number | null {
    const run = this.ticker && this.store.run()
    return (run && countdownAt(run, now)?.step) ?? null
  }

  wakeAt(now: number, board: Board): number | null {
    const run = this.store.run()
    if (!run || !this.ticker) return null
    return countdownAt(run, now)?.endsAt ?? this.ticker.nextAt(run, board.tick)
  }

  /** Passes the next tick's boundary if it is due, and says whether it was. */
  protected passBoundary(ticker: Ticker, run: Run, { now, board }: Moment): boolean {
    ticker.rewindTo(now)
    const due = now >= (ticker.nextAt(run, board.tick) ?? Infinity)
    if (due) ticker.advance(now)
    return due
  }
}

export class HostPace extends TickPace {
  /** The seats that other devices play. None may be added during a run. */
  guests: readonly Seat[]
  readonly #newId: () => string

  constructor(store: MatchStore, guests: readonly Seat[], newId: () => string) {
    super(store)
    this.guests = guests
    this.#newId = newId
  }

  proceed(moment: Moment): void {
    const { now, board, tickMs } = moment
    const { ticker, store } = this
    const run = store.run()
    if (
      !ticker ||
      run?.id !== ticker.runId ||
      this.guests.some((seat) => store.status(seat).dropped === run.id)
    ) {
      // Counting starts again from the published tick: what any device counted beyond it never happened.
      const startsAt = now + COUNTDOWN_MS
      this.ticker = new Ticker(this.#newId(), board.tick)
      store.setRun({ id: this.ticker.runId, startsAt, tick: board.tick, at: startsAt, tickMs })
    } else if (tickMs !== run.tickMs) {
      store.setRun({ ...run, tick: ticker.tick, at: Ticker.scheduled(run, ticker.tick), tickMs })
    } else if (this.passBoundary(ticker, run, moment)) {
      // After a stall the schedule moves, so that the lost time is never made up in a burst.
      const stalled = now - Ticker.scheduled(run, ticker.tick) > run.tickMs / 2
      if (stalled) store.setRun({ ...run, tick: ticker.tick, at: now })
    }
  }

  halt(): void {
    if (!this.ticker) return
    this.ticker = null
    this.store.setRun(null)
  }

  /** Only a tick for which the guests' inputs are complete is published, which makes each one final. */
  override stepDue(board: Board): boolean {
    return this.ticker !== null && board.tick < this.ticker.tick && this.unconfirmed(board).length === 0
  }

  /** The guests for whom the tick after `board` waits. */
  unconfirmed(board: Board): Seat[] {
    return this.guests.filter((seat) => {
      const { run, through } = this.store.inputs(seat)
      return run !== this.ticker?.runId || through <= board.tick
    })
  }
}

export class GuestPace extends TickPace {
  readonly #seat: Seat

  constructor(store: MatchStore, seat: Seat) {
    super(store)
    this.#seat = seat
  }

  proceed(moment: Moment): void {
    const { now, board } = moment
    const { store } = this
    const run = store.run()
    if (run?.id !== this.ticker?.runId) this.ticker = null
    if (!run || store.status(this.#seat).dropped === run.id) return
    if (!this.ticker) {
      // A run from before the host's reload is on another clock, and may seem to start at any time.
      const startsIn = run.startsAt - now
      const fresh = startsIn > -JOIN_GRACE_MS && startsIn < COUNTDOWN_MS + JOIN_GRACE_MS
      if (fresh) this.ticker = new Ticker(run.id, board.tick)
      else store.updateStatus(this.#seat, { dropped: run.id })
    } else if (this.passBoundary(this.ticker, run, moment)) {
      const queue = untaken(store.inputs(this.#seat).queue, board.taken[this.#seat])
      store.setInputs(this.#seat, { run: run.id, through: this.ticker.tick, queue })
    }
  }

  halt(): void {
    if (!this.ticker) return
    this.store.updateStatus(this.#seat, { dropped: this.ticker.runId })
    this.ticker = null
  }
}

/** Follows a run from any moment on, and tells nobody, so nobody waits for it. */
export class WatchPace extends TickPace {
  proceed(moment: Moment): void {
    const { tick } = moment.board
    const run = this.store.run()
    if (run?.id !== this.ticker?.runId || tick > (this.ticker?.tick ?? 0))
      this.ticker = run && new Ticker(run.id, tick)
    if (run && this.ticker) this.passBoundary(this.ticker, run, moment)
  }

  halt(): void {
    this.ticker = null
  }
}
