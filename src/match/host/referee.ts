import { SEATS, type BySeat, type Game, type Seat } from '../game.ts'
import { dueAfter, nextTick, type Queues } from '../next-tick.ts'
import type { Board, MatchStore } from '../records/match-store.ts'
import { setupOf, type MatchRecord, type PlayedInput } from '../records/schemas.ts'

export interface RefereeOptions {
  readonly record: MatchRecord
  readonly game: Game
  readonly store: MatchStore
  /** The same keys in a store that never leaves this device. */
  readonly privateStore: MatchStore
  /** There is something new to publish. */
  readonly wake: () => void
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
   */
  prepare(): boolean {
    const { record, game, store } = this.#options
    const [whole, shared] = [this.fullStore.board(), store.board()]
    if (this.#saving) return false
    if (shared && shared.tick > (whole?.tick ?? 0))
      throw new Error('its secret part was not saved on this device')
    if (!whole) this.#record(game.setup(setupOf(record)), 0, { A: 0, B: 0 }, [])
    else if (whole.tick !== shared?.tick) {
      const state = game.decode(whole)
      // Even the number of the host's inputs would give something away.
      const board = this.#board(this.stateFor(state, 'B'), whole.tick, { A: 0, B: whole.taken.B })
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
    return this.#options.game.viewFor?.(state, seat) ?? state
  }

  hasInputAfter(board: Board): boolean {
    const { A, B } = dueAfter(this.#options.game, board, this.#queues())
    return A.length + B.length > 0
  }

  step(board: Board, state: unknown): void {
    const next = nextTick(this.#options.game, { ...board, state }, this.#queues())
    const played = SEATS.flatMap((seat) =>
      next.inputs[seat].map((input): PlayedInput => [next.tick, seat, input]),
    )
    this.#record(next.state, next.tick, next.taken, played)
  }

  #queues(): Queues {
    return { A: this.fullStore.inputs('A').queue, B: this.#options.store.inputs('B').queue }
  }

  #board(state: unknown, tick: number, taken: BySeat<number>): Board {
    const { game } = this.#options
    return { tick, taken, ...game.encode(state), scores: game.scores(state) }
  }

  /** A secret tick is on disk before the guest hears of it: after a crash only the host's copy could continue it. */
  #record(state: unknown, tick: number, taken: BySeat<number>, played: readonly PlayedInput[]): void {
    const { game, store, wake } = this.#options
    this.#saving = this.fullStore !== store
    const saved = this.fullStore.publish(this.#board(state, tick, taken), game.outcome(state), played)
    if (!this.#saving) return
    void saved.then(() => {
      this.#saving = false
      wake()
    })
  }
}
