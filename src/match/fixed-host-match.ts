import { bySeat, byPair, PAIR, type Json, type Seat } from './game.ts'
import { Referee } from './host/referee.ts'
import {
  Match,
  type Dealings,
  type DeviceState,
  type MatchOptions,
  type Obstacle,
  type Published,
} from './match.ts'
import type { Queues } from './next-tick.ts'
import { MatchStore, type Board } from './records/match-store.ts'
import { addResult, tallyOf } from './records/tally.ts'
import { TurnPace, type Pace } from './timing/pace.ts'
import { GuestPace, HostPace, WatchPace } from './timing/tick-pace.ts'

/** A match between two devices, which seat A hosts and which needs both, or one that a device plays by itself. */
export class FixedHostMatch extends Match {
  protected readonly store: MatchStore
  protected readonly pace: Pace
  readonly #paired: boolean
  readonly #referee: Referee | null
  /** The seats that other devices play. */
  readonly #others: readonly Seat[]
  readonly #botSeats: readonly Seat[]

  /** `isPrivate` says that the store never leaves the device either. */
  constructor(options: MatchOptions, store: MatchStore, isPrivate: boolean) {
    super(options)
    const { record, game, seat, secrets, wake, newId } = options
    this.store = store
    this.#paired = record.lineup === 'two-devices'
    const others = this.seats.filter((each) => each !== seat)
    this.#others = this.#paired ? others : []
    this.#botSeats = record.lineup === 'bot' ? others : []
    const privateStore = isPrivate ? store : new MatchStore(secrets, record.id)
    const queues = (): Queues => this.#queuesOf(this.seats)
    const hosts = seat === 'A' || !this.#paired
    const referee = hosts ? new Referee({ setup: this.setup, game, store, privateStore, queues, wake }) : null
    this.#referee = referee
    if (!game.tickMs) this.pace = new TurnPace((board) => referee?.hasInputAfter(board) ?? false)
    else if (referee) this.pace = new HostPace(store, this.#others, newId)
    else this.pace = seat ? new GuestPace(store, seat) : new WatchPace(store)
  }

  advance(device: DeviceState): void {
    const referee = this.#referee
    // What is written on a stale copy could overwrite a later match's keys.
    const level = this.#others.every((seat) => device.contacts[seat]?.caughtUp)
    if (level) this.tellReadiness(device)
    if (!referee) this.followHost(device.contacts.A, device.now)

    const prepared = level && referee?.prepare(this.position?.board ?? null)
    const position = this.#read()
    if (!position || this.store.outcome() || this.obstacle(device)) return this.halt()
    const { board, whole } = position
    this.proceed(position, device)
    if (!referee || !prepared) return
    if (this.pace.stepDue(board)) referee.step(board, whole)
    else for (const seat of this.#botSeats) this.askBot(seat, board.tick, () => referee.stateFor(whole, seat))
    // The store may report our own tick only later, and a result must not show beside the board before it.
    this.#read()
  }

  startsNext({ contacts }: DeviceState): boolean {
    const { seat } = this.options
    if (!seat || !this.#referee || this.store.request(seat) !== 'open') return false
    return this.#others.every((other) => contacts[other]?.caughtUp && this.store.request(other) === 'open')
  }

  /** A guest lacks it in a game with secrets. */
  wholeBoard(): Board | null {
    return this.#referee || !this.options.game.viewFor ? (this.position?.board ?? null) : null
  }

  protected storeOf(seat: Seat): MatchStore {
    return (seat === 'A' && this.#referee?.fullStore) || this.store
  }

  /** In a game with secrets the host must not draw ahead with inputs that its player cannot see. */
  protected queues(): Queues {
    return this.#queuesOf(this.seats.filter((seat) => !this.options.game.viewFor || this.playsHere(seat)))
  }

  protected sendForBot(seat: Seat, input: Json): void {
    this.enqueueAt(seat, input)
  }

  protected summary({ board, state }: Published): Pick<Board, 'tick' | 'grid' | 'scores'> | null {
    const { game, seat } = this.options
    if (!game.viewFor) return board
    if (seat) {
      const shared = this.store.board()
      return shared && { ...shared, scores: game.scores(state) }
    }
    if (!game.viewForWatcher && !this.store.result()) return null
    return { tick: board.tick, grid: game.encode(state).grid, scores: game.scores(state) }
  }

  protected obstacle(device: DeviceState): Obstacle | null {
    const { contacts } = device
    const { seat, record } = this.options
    const unreachable = this.#others.filter((other) => !contacts[other])
    if (unreachable.length > 0) return { pauseCause: 'partner-unreachable', awaited: unreachable }
    // Ticking before the partner's copy is in would let an older board win.
    const behind = this.#others.some((other) => !contacts[other]?.caughtUp)
    if (behind || (seat && record.attachment && !device.attachment))
      return { pauseCause: 'catching-up', awaited: [] }
    const hidden = this.#others.filter((other) => !this.store.status(other).shown)
    if (hidden.length > 0) return { pauseCause: 'partner-hidden', awaited: hidden }
    return this.pause() ?? (device.shown || !seat ? null : { pauseCause: 'you', awaited: [] })
  }

  protected dealings({ contacts }: DeviceState, obstacle: Obstacle | null): Dealings {
    const { record, seat, players, createBot } = this.options
    const { store } = this
    const pair = byPair((each) => players[each] ?? each)
    const results =
      this.seats.length > PAIR.length ? [] : addResult(record.results, record.game, store.outcome(), pair)
    const away = obstacle?.pauseCause === 'partner-unreachable' || obstacle?.pauseCause === 'partner-hidden'
    const answers = this.#others.every((other) => contacts[other] && store.status(other).shown)
    return {
      bots: this.#botSeats,
      tally: tallyOf(results, pair, record.game),
      overall: tallyOf(results, pair),
      refused: seat !== null && store.request(seat) === 'refused',
      rematchAwaits: answers ? this.#others.filter((other) => store.request(other) !== 'open') : null,
      canFinishAgainstBot: away && seat !== null && createBot !== undefined && this.wholeBoard() !== null,
    }
  }

  #queuesOf(seats: readonly Seat[]): Queues {
    return bySeat((seat) => (seats.includes(seat) ? this.storeOf(seat).inputs(seat).queue : []))
  }

  #read(): Published | null {
    const board = this.storeOf('A').board()
    if (board && board.tick !== this.position?.board.tick && !this.#referee?.saving) {
      const whole = this.options.game.decode(board)
      this.position = { board, whole, state: this.#visible(whole) }
    }
    return board && this.position
  }

  #visible(whole: unknown): unknown {
    const { game, seat } = this.options
    if (seat) return this.#referee?.stateFor(whole, seat) ?? whole
    return game.viewFor && game.viewForWatcher && !this.store.result()
      ? game.viewForWatcher(whole, this.setup)
      : whole
  }
}
