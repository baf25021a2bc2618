import type { Clock } from '../base/clock.ts'
import type { Contact } from '../group/internal.ts'
import {
  bySeat,
  seatsOf,
  type Bot,
  type BySeat,
  type Game,
  type Json,
  type Seat,
  type Setup,
  type SomeSeats,
} from './game.ts'
import { BotSeat } from './host/bot-seat.ts'
import type { Queues } from './next-tick.ts'
import { Prediction, type Shown } from './prediction.ts'
import { enqueue, untaken, type InputSlot } from './records/input-queue.ts'
import type { Board, DatedKeys, MatchStore } from './records/match-store.ts'
import {
  MAX_RECORDED_TICKS,
  setupOf,
  type MatchRecord,
  type QueuedInput,
  type Recording,
} from './records/schemas.ts'
import type { Pace } from './timing/pace.ts'
import { HostClock } from './timing/ticker.ts'
import { isValid } from './validate.ts'
import { isShared, type MatchView, type SessionView } from './view.ts'

export interface MatchOptions {
  readonly record: MatchRecord
  /** The record's options, as the game's schema gives them. */
  readonly options: Json
  readonly game: Game
  /** Null for a watcher, which writes nothing. */
  readonly seat: Seat | null
  /** Whom each seat's wins are counted for. */
  readonly players: SomeSeats<string>
  /** A store that never leaves this device. */
  readonly secrets: DatedKeys
  readonly createBot: (() => Bot) | undefined
  readonly clock: Clock
  readonly newId: () => string
  /** Asks for another `advance`. */
  readonly wake: () => void
  readonly fail: (cause: unknown) => void
}

/** What a device knows apart from the match's keys. */
export interface DeviceState {
  readonly now: number
  readonly shown: boolean
  /** With the device of each seat that another one plays. */
  readonly contacts: BySeat<Contact | null>
  readonly attachment: Uint8Array | null
}

export interface Published {
  /** `board` and `whole` hold all that this device knows, and `state` what it may show. */
  readonly board: Board
  readonly whole: unknown
  readonly state: unknown
}

/** Why play is not under way, and because of whom. */
export type Obstacle = Pick<SessionView, 'pauseCause' | 'awaited'>

/** The part of the session that depends on how many play. */
export type Dealings = Pick<
  SessionView,
  'bots' | 'tally' | 'overall' | 'refused' | 'rematchAwaits' | 'canFinishAgainstBot'
> &
  Partial<Pick<SessionView, 'awaited'>>

/**
 * One match on one device: its picture, its inputs and its bots. A subclass says who hosts and when play may go on.
 * `advance` compares the store with the device's state and writes what follows from them, so a reload, a reconnect and
 * an ordinary tick all take the same path.
 */
export abstract class Match {
  protected readonly options: MatchOptions
  protected readonly setup: Setup<Json>
  protected readonly seats: readonly Seat[]
  /** The shared keys. */
  protected abstract readonly store: MatchStore
  protected abstract readonly pace: Pace
  protected position: Published | null = null
  #prediction: Prediction
  #hostClock = new HostClock()
  readonly #bots = new Map<Seat, BotSeat>()
  #countdown: number | null = null
  #wasReady = true
  #recording: Recording | null = null

  constructor(options: MatchOptions) {
    this.options = options
    this.setup = { ...setupOf(options.record), options: options.options }
    this.seats = seatsOf(this.setup.players)
    this.#prediction = new Prediction(options.game)
  }

  /** Does what is due. Throws if the stored board is not one of this game's. */
  abstract advance(device: DeviceState): void
  /** Whether a rematch or a restart is agreed, and it falls to this device to start it. */
  abstract startsNext(device: DeviceState): boolean
  /** The board with all of the state, if this device has it. */
  abstract wholeBoard(): Board | null

  /** The keys that hold a seat's inputs. Those of seat A also hold the whole state and the log. */
  protected abstract storeOf(seat: Seat): MatchStore
  /** The inputs that this device may draw ahead with. */
  protected abstract queues(): Queues
  protected abstract sendForBot(seat: Seat, input: Json): void
  /** The tick, grid and scores that this device may tell of. */
  protected abstract summary(position: Published): Pick<Board, 'tick' | 'grid' | 'scores'> | null
  protected abstract obstacle(device: DeviceState): Obstacle | null
  protected abstract dealings(device: DeviceState, obstacle: Obstacle | null): Dealings

  /** Writes nothing: the keys may belong to the next match already. */
  close(): void {
    for (const bot of this.#bots.values()) bot.halt()
  }

  /** When, on our own clock, `advance` next has something to do unprompted. */
  wakeAt(now: number): number | null {
    const { offsetMs } = this.#hostClock
    const at = this.position && this.pace.wakeAt(now + offsetMs, this.position.board)
    return at === null ? null : at - offsetMs
  }

  send(seat: Seat, input: Json): void {
    if (this.playsHere(seat)) this.enqueueAt(seat, input)
  }

  /** Whether the others would wait for ever for the turn of one who has left. */
  get needsEveryone(): boolean {
    return !this.options.game.tickMs && !this.options.createBot
  }

  /** Gives another match the inputs so far. */
  copyLogTo(store: MatchStore): void {
    store.copyLog(this.storeOf('A'))
  }

  /** Null until there is a board. */
  view(device: DeviceState): MatchView | null {
    const { record, game, seat, players, options } = this.options
    const { store, position } = this
    const summary = position && this.summary(position)
    if (!summary) return null
    const queues = this.queues()
    const { tick: shownTick, taken, state, previous, arrivedAt } = this.show(position, device.now, queues)
    const outcome = store.outcome()
    const running = this.pace.inputTick(position.board) !== null
    const phase = outcome ? 'over' : !running ? 'paused' : this.#countdown ? 'countdown' : 'playing'
    const obstacle: Obstacle | null =
      phase === 'paused' ? (this.obstacle(device) ?? { pauseCause: 'catching-up', awaited: [] }) : null
    const pending = (each: Seat): Json[] =>
      this.playsHere(each) && !outcome ? untaken(queues[each], taken[each]).map(([, , input]) => input) : []
    return {
      board: {
        id: record.id,
        game,
        options,
        lineup: record.lineup,
        seats: this.seats,
        seat,
        phase,
        tick: summary.tick,
        grid: summary.grid,
        scores: bySeat((each) => summary.scores[each] ?? 0),
        shownTick,
        state,
        previous,
        arrivedAt,
        pending: bySeat(pending),
        attachment: device.attachment,
        outcome,
      },
      session: {
        players,
        daysApart: false,
        ...(obstacle ?? { pauseCause: null, awaited: [] }),
        countdown: this.#countdown,
        headings: bySeat((each) => (this.playsHere(each) ? this.storeOf(each).heading(each) : null)),
        endedAt: outcome && store.endedAt(),
        recording: outcome && this.#recordingTo(position.board.tick),
        rematch: bySeat((each) => each in players && store.request(each) === 'open'),
        left: bySeat((each) => each in players && store.status(each).left),
        ...this.dealings(device, obstacle),
      },
    }
  }

  protected isReady({ shown, attachment }: DeviceState): boolean {
    return shown && (this.options.record.attachment === null || attachment !== null)
  }

  /** Absence is said once, not insisted on: another tab of this device may be showing the match. */
  protected tellReadiness(device: DeviceState): void {
    const [{ seat }, ready] = [this.options, this.isReady(device)]
    if (seat && (ready || this.#wasReady)) this.store.updateStatus(seat, { shown: ready })
    this.#wasReady = ready
  }

  protected pause(): Obstacle | null {
    const by = this.store.pausedBy()
    if (!by) return null
    return by === this.options.seat
      ? { pauseCause: 'you', awaited: [] }
      : { pauseCause: 'partner', awaited: [by] }
  }

  protected followHost(contact: Contact | null, now: number): void {
    this.#hostClock.follow(contact?.offsetMs ?? this.#hostClock.offsetMs, now, this.isTicking())
  }

  /** Another host has another clock, and may give the same tick another board. */
  protected changeHost(): void {
    this.halt()
    this.#hostClock = new HostClock()
    this.#prediction = new Prediction(this.options.game)
  }

  protected proceed({ board, whole }: Published, device: DeviceState): void {
    const now = device.now + this.#hostClock.offsetMs
    const { game } = this.options
    const tickMs = game.tickMs?.(whole) ?? 0
    if (game.tickMs && !(Number.isFinite(tickMs) && tickMs >= 1))
      throw new Error(`its tickMs gives ${tickMs}, and must give at least 1`)
    this.pace.proceed({ now, board, tickMs })
    this.#countdown = this.pace.countdown(now)
  }

  protected halt(): void {
    this.pace.halt()
    this.close()
    this.#countdown = null
  }

  protected isTicking(): boolean {
    return this.position !== null && this.pace.inputTick(this.position.board) !== null && !this.#countdown
  }

  protected playsHere(seat: Seat): boolean {
    return (
      seat === this.options.seat ||
      (this.options.record.lineup === 'shared-device' && this.seats.includes(seat))
    )
  }

  /** In a game with no bot the seat enters nothing. */
  protected askBot(seat: Seat, tick: number, state: () => unknown): void {
    const { game, clock, createBot, fail } = this.options
    if (!createBot) return
    const send = (input: Json): void => this.sendForBot(seat, input)
    const bot = this.#bots.get(seat) ?? new BotSeat({ game, seat, bot: createBot(), clock, send, fail })
    this.#bots.set(seat, bot)
    bot.show(tick, state)
  }

  protected enqueueAt(seat: Seat, input: Json): void {
    const store = this.storeOf(seat)
    const inputs = store.inputs(seat)
    const queue = this.withInput(inputs.queue, seat, input)
    if (queue) store.setInputs(seat, { ...inputs, queue }, this.options.game.heading?.(input))
  }

  /** Null if the input is malformed, or play is not under way. */
  protected withInput(queue: readonly QueuedInput[], seat: Seat, input: Json): QueuedInput[] | null {
    const { game } = this.options
    const board = this.position?.board
    const tick = board && this.pace.inputTick(board)
    if (!board || !tick || !isValid(game.input, input)) return null
    const slot: InputSlot = {
      tick,
      perTick: game.inputsPerTick ?? 1,
      taken: board.taken[seat],
      replaces: this.#countdown ? 'all' : game.tickMs ? 'overflow' : 'none',
    }
    return enqueue(queue, input, slot)
  }

  protected show({ board, state }: Published, now: number, queues: Queues): Shown {
    const { record, game, seat } = this.options
    // What a watcher sees of a game with secrets is no state that the rules could step.
    const drawsAhead = isShared(record.lineup) && (seat !== null || !game.viewFor)
    const reached = drawsAhead ? this.pace.reached(board) : board.tick
    return this.#prediction.show({ tick: board.tick, taken: board.taken, state }, reached, queues, now)
  }

  #recordingTo(ticks: number): Recording | null {
    if (this.#recording?.ticks !== ticks) {
      const inputs = ticks > MAX_RECORDED_TICKS ? null : this.storeOf('A').log.read()
      this.#recording = inputs && { ...setupOf(this.options.record), ticks, inputs }
    }
    return this.#recording
  }
}
