import * as v from 'valibot'
import type { Contact } from '../group/device-group.ts'
import { otherSeat, type BySeat, type Game, type Json, type Seat } from './game.ts'
import { enqueue } from './input-queue.ts'
import type { Board, MatchStore } from './match-store.ts'
import { GuestPace, HostPace, type Pace } from './pace.ts'
import type { MatchRecord } from './records.ts'
import { publishFirstBoard, publishNextTick } from './referee.ts'
import { addResult, tallyOf } from './tally.ts'
import { countdownAt } from './ticker.ts'
import type { MatchView, PauseCause } from './view.ts'

export interface MatchOptions {
  readonly record: MatchRecord
  readonly game: Game
  readonly keys: MatchStore
  readonly seat: Seat
  /** Whom each seat's wins are counted for. */
  readonly players: BySeat<string>
  readonly newId: () => string
}

/** What a device knows apart from the store. */
export interface Surroundings {
  readonly now: number
  readonly shown: boolean
  readonly contact: Contact | null
}

interface Position {
  readonly board: Board
  readonly state: unknown
  readonly previous: unknown
  readonly arrivedAt: number
}

/**
 * One match on one device. It holds no state that matters: `advance` compares the store with the surroundings
 * and writes what follows from them, so a reload, a reconnect and an ordinary tick all take the same path.
 */
export class Match {
  readonly #options: MatchOptions
  readonly #keys: MatchStore
  readonly #paired: boolean
  readonly #pace: Pace
  #position: Position | null = null
  /** Added to our clock, it gives the host's. */
  #offsetMs = 0
  #counting = false
  #wasShown = true

  constructor(options: MatchOptions) {
    this.#options = options
    this.#keys = options.keys
    this.#paired = options.record.lineup === 'two-devices'
    this.#pace =
      options.seat === 'A' ? new HostPace(options.keys, options.newId) : new GuestPace(options.keys)
  }

  /** Does what is due. Throws if the stored board is not one of this game's. */
  advance(surroundings: Surroundings): void {
    const { record, game, keys, seat } = this.#options
    const { now, shown, contact } = surroundings
    // Said once, not insisted on: another tab of this device may be showing the match.
    if (shown || this.#wasShown) keys.updateStatus(seat, { shown })
    this.#wasShown = shown
    if (seat === 'B') this.#offsetMs = contact?.offsetMs ?? this.#offsetMs
    // Our own copy may lack a board that the guest's has.
    if (seat === 'A' && !keys.board() && (!this.#paired || contact?.caughtUp))
      publishFirstBoard(keys, game, record)

    const position = this.#read(now)
    if (!position || keys.outcome() || this.#obstacle(surroundings)) return this.#pace.halt()
    const { board, state } = position
    this.#pace.proceed({ now: now + this.#offsetMs, board, tickMs: game.tickMs(state) })
    if (seat === 'A' && board.tick < this.#confirmedTick()) publishNextTick(keys, game, board, state)
  }

  /** When, on our own clock, `advance` next has something to do unprompted. */
  wakeAt(now: number): number | null {
    const [{ ticker }, run, position] = [this.#pace, this.#keys.run(), this.#position]
    if (!ticker || !run || !position) return null
    const at = countdownAt(run, now + this.#offsetMs)?.endsAt ?? ticker.nextAt(run, position.board.tick)
    return at === null ? null : at - this.#offsetMs
  }

  send(seat: Seat, input: Json): void {
    const { game, keys, record } = this.#options
    const [{ ticker }, position] = [this.#pace, this.#position]
    const ours = seat === this.#options.seat || record.lineup === 'shared-device'
    if (!ticker || !position || !ours || !v.is(game.input, input)) return
    const inputs = keys.inputs(seat)
    const queue = enqueue(inputs.queue, input, {
      tick: ticker.tick + 1,
      perTick: game.inputsPerTick ?? 1,
      taken: position.board.taken[seat],
      replaces: this.#counting,
    })
    keys.setInputs(seat, { ...inputs, queue }, game.heading?.(input))
  }

  /** Null until the host has written the first board. */
  view(surroundings: Surroundings): MatchView | null {
    const { record, game, keys, seat, players } = this.#options
    const position = this.#read(surroundings.now)
    if (!position) return null
    const { board, ...states } = position
    const outcome = keys.outcome()
    const run = this.#pace.ticker && keys.run()
    const countdown = (run && countdownAt(run, surroundings.now + this.#offsetMs)?.step) ?? null
    this.#counting = countdown !== null
    const phase = outcome ? 'over' : !run ? 'paused' : countdown ? 'countdown' : 'playing'
    const [A, B] = [keys.status('A'), keys.status('B')]
    return {
      id: record.id,
      game,
      options: record.options,
      round: record.round,
      lineup: record.lineup,
      seat,
      phase,
      pauseCause: phase === 'paused' ? (this.#obstacle(surroundings) ?? 'catching-up') : null,
      countdown,
      tick: board.tick,
      grid: board.grid,
      scores: board.scores,
      headings: { A: keys.heading('A'), B: keys.heading('B') },
      ...states,
      outcome,
      tally: tallyOf(addResult(record.results, record.game, outcome, players), record.game, players),
      rematch: { A: A.rematch, B: B.rematch },
      left: { A: A.left, B: B.left },
    }
  }

  #read(now: number): Position | null {
    const [board, before] = [this.#keys.board(), this.#position]
    if (board && board.tick !== before?.board.tick) {
      const state = this.#options.game.decode(board)
      this.#position = { board, state, previous: before?.state ?? null, arrivedAt: now }
    }
    return board && this.#position
  }

  #obstacle({ shown, contact }: Surroundings): PauseCause | null {
    const { keys, seat } = this.#options
    if (this.#paired && !contact) return 'partner-unreachable'
    // Ticking before the partner's copy is in would let an older board win.
    if (this.#paired && !contact?.caughtUp) return 'catching-up'
    if (this.#paired && !keys.status(otherSeat(seat)).shown) return 'partner-hidden'
    const pausedBy = keys.pausedBy()
    if (pausedBy) return pausedBy === seat ? 'you' : 'partner'
    return shown ? null : 'you'
  }

  /** The last tick for which every seat's inputs are complete. Publishing no further makes each tick final. */
  #confirmedTick(): number {
    const { ticker } = this.#pace
    if (!ticker || !this.#paired) return ticker?.tick ?? 0
    const { run, through } = this.#keys.inputs('B')
    return run === ticker.runId ? Math.min(ticker.tick, through) : 0
  }
}
