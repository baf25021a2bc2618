import {
  bySeat,
  inPair,
  placesBy,
  SEATS,
  seatsOf,
  type BySeat,
  type Game,
  type Json,
  type Outcome,
  type Seat,
  type Setup,
} from '../game.ts'
import { dueAfter, nextTick, type Queues } from '../next-tick.ts'
import type { Board, MatchStore } from '../records/match-store.ts'
import { Ending, type PlayedInput } from '../records/schemas.ts'
import { parse } from '../validate.ts'

interface RefereeOptions {
  readonly setup: Setup<Json>
  readonly game: Game
  readonly store: MatchStore
  /** The same keys in a store that never leaves this device. */
  readonly privateStore: MatchStore
  readonly queues: () => Queues
  /** There is something new to publish. */
  readonly wake: () => void
}

/** With more than two seats it always has places. Throws if no device could read it back. */
export function outcomeOf(game: Game, state: unknown, players: number): Outcome | null {
  const outcome = game.outcome(state)
  if (!outcome) return null
  const { winner, reason, places: given } = outcome
  parse(Ending, { winner, reason, ...(given && { places: given }) }, 'BAD_GAME')
  if (given || players <= 2) return outcome
  const scores = game.scores(state)
  const won = (seat: Seat): number => Number(seat === outcome.winner)
  const places = placesBy(seatsOf(players), (a, b) => won(b) - won(a) || (scores[b] ?? 0) - (scores[a] ?? 0))
  return { ...outcome, places }
}

/** What only the host does: it alone runs the rules for real and writes the board. */
export class Referee {
  /** Where the whole state and the host's inputs are. In a game with secrets that is not the shared store. */
  readonly fullStore: MatchStore
  readonly #options: RefereeOptions
  #saving = false

  constructor(options: RefereeOptions) {
    this.#options = options
    this.fullStore = options.game.viewFor ? options.privateStore : options.store
  }

  /**
   * Sees that there is a first board and that the shared keys have the latest, and says whether they do.
   * Call it only when our copy of the store is level with the guest's, which may hold a later board.
   * `known` is the last that this page read: a host of an earlier match, back from a cut, may have overwritten it.
   */
  prepare(known: Board | null): boolean {
    const { setup, game, store } = this.#options
    const [whole, shared] = [this.fullStore.board(), store.board()]
    if (this.#saving) return false
    if (shared && shared.tick > (whole?.tick ?? 0))
      throw new Error('its secret part was not saved on this device')
    if (!whole && known) void store.publish(known, outcomeOf(game, game.decode(known), setup.players))
    else if (!whole)
      this.#record(
        game.setup(setup),
        0,
        bySeat(() => 0),
        [],
      )
    else if (whole.tick !== shared?.tick) {
      const state = game.decode(whole)
      // Even the number of the host's inputs would give something away.
      const board = this.#board(this.stateFor(state, 'B'), whole.tick, { ...whole.taken, A: 0 })
      void store.publish(board, game.outcome(state))
    }
    // The inputs are secrets too, until the match has ended.
    if (this.fullStore !== store && store.outcome() && !store.log.begun) store.copyLog(this.fullStore)
    return whole !== null && whole.tick === shared?.tick
  }

  /** Whether the latest tick could still be lost in a crash, so that nobody may be shown it. */
  get saving(): boolean {
    return this.#saving
  }

  stateFor(state: unknown, seat: Seat): unknown {
    return this.#options.game.viewFor?.(state, inPair(seat)) ?? state
  }

  hasInputAfter(board: Board): boolean {
    const due = dueAfter(this.#options.game, board, this.#options.queues())
    return SEATS.some((seat) => due[seat].length > 0)
  }

  step(board: Board, state: unknown): void {
    const next = nextTick(this.#options.game, { ...board, state }, this.#options.queues())
    const played = SEATS.flatMap((seat) =>
      next.inputs[seat].map((input): PlayedInput => [next.tick, seat, input]),
    )
    this.#record(next.state, next.tick, next.taken, played)
  }

  #board(state: unknown, tick: number, taken: BySeat<number>): Board {
    const { game } = this.#options
    return { tick, taken, ...game.encode(state), scores: game.scores(state) }
  }

  /** A secret tick is on disk before the guest hears of it: after a crash only the host's copy could continue it. */
  #record(state: unknown, tick: number, taken: BySeat<number>, played: readonly PlayedInput[]): void {
    const { game, setup, store, wake } = this.#options
    this.#saving = this.fullStore !== store
    const saved = this.fullStore.publish(
      this.#board(state, tick, taken),
      outcomeOf(game, state, setup.players),
      played,
    )
    if (!this.#saving) return
    void saved.then(() => {
      this.#saving = false
      wake()
    })
  }
}
