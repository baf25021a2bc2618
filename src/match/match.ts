import * as v from 'valibot'
import type { Contact } from '../group/internal.ts'
import { bySeat, otherSeat, type Bot, type BySeat, type Json, type Seat } from './game.ts'
import { BotSeat } from './host/bot-seat.ts'
import { Referee, type RefereeOptions } from './host/referee.ts'
import { Prediction, type Shown } from './prediction.ts'
import { enqueue, untaken, type InputSlot } from './records/input-queue.ts'
import type { Board, MatchStore } from './records/match-store.ts'
import { MAX_RECORDED_TICKS, setupOf, type QueuedInput, type Recording } from './records/schemas.ts'
import { addResult, tallyOf } from './records/tally.ts'
import { TurnPace, type Pace } from './timing/pace.ts'
import { GuestPace, HostPace } from './timing/tick-pace.ts'
import { HostClock } from './timing/ticker.ts'
import type { MatchView, PauseCause } from './view.ts'

export interface MatchOptions extends RefereeOptions {
  readonly seat: Seat
  /** Whom each seat's wins are counted for. */
  readonly players: BySeat<string>
  /** It plays only if the lineup says so. */
  readonly createBot: (() => Bot) | undefined
  readonly newId: () => string
  readonly fail: (cause: unknown) => void
}

/** What a device knows apart from the match's keys. */
export interface DeviceState {
  readonly now: number
  readonly shown: boolean
  readonly contact: Contact | null
  readonly attachment: Uint8Array | null
}

interface Published {
  /** `board` and `whole` hold all that this device knows, and `state` what its player may see. */
  readonly board: Board
  readonly whole: unknown
  readonly state: unknown
}

/**
 * One match on one device. It holds no state that matters: `advance` compares the store with the device's state
 * and writes what follows from them, so a reload, a reconnect and an ordinary tick all take the same path.
 */
export class Match {
  readonly #options: MatchOptions
  readonly #paired: boolean
  readonly #referee: Referee | null
  readonly #pace: Pace
  readonly #bot: BotSeat | null
  readonly #prediction: Prediction
  #position: Published | null = null
  readonly #hostClock = new HostClock()
  #countdown: number | null = null
  #wasReady = true
  #recording: Recording | null = null

  constructor(options: MatchOptions) {
    const { record, game, store, seat, createBot } = options
    const rival = otherSeat(seat)
    this.#options = options
    this.#paired = record.lineup === 'two-devices'
    const referee = seat === 'A' || !this.#paired ? new Referee(options) : null
    this.#referee = referee
    this.#prediction = new Prediction(game)
    const bot = record.lineup === 'bot' ? createBot?.() : undefined
    this.#bot = bot ? new BotSeat(rival, bot, (input) => this.#enqueue(rival, input), options.fail) : null
    if (game.tickMs)
      this.#pace = referee ? new HostPace(store, this.#paired, options.newId) : new GuestPace(store)
    else this.#pace = new TurnPace((board) => referee?.hasInputAfter(board) ?? false)
  }

  /** Does what is due. Throws if the stored board is not one of this game's. */
  advance(device: DeviceState): void {
    const { game, store, seat } = this.#options
    const { contact } = device
    const referee = this.#referee
    // What is written on a stale copy could overwrite a later match's keys.
    const level = !this.#paired || contact?.caughtUp
    if (level) this.#tellReadiness(device.shown && !this.#awaitsAttachment(device))
    if (!referee)
      this.#hostClock.follow(contact?.offsetMs ?? this.#hostClock.offsetMs, device.now, this.#ticking())

    const prepared = level && referee?.prepare()
    const position = this.#read()
    if (!position || store.outcome() || this.#obstacle(device)) return this.#halt()
    const { board, whole } = position
    const now = device.now + this.#hostClock.offsetMs
    this.#pace.proceed({ now, board, tickMs: game.tickMs?.(whole) ?? 0 })
    this.#countdown = this.#pace.countdown(now)
    if (!referee || !prepared) return
    if (this.#pace.stepDue(board)) referee.step(board, whole)
    else this.#bot?.show(board.tick, () => referee.stateFor(whole, otherSeat(seat)))
  }

  /** Writes nothing: the keys may belong to the next match already. */
  close(): void {
    this.#bot?.halt()
  }

  /** When, on our own clock, `advance` next has something to do unprompted. */
  wakeAt(now: number): number | null {
    const { offsetMs } = this.#hostClock
    const at = this.#position && this.#pace.wakeAt(now + offsetMs, this.#position.board)
    return at === null ? null : at - offsetMs
  }

  send(seat: Seat, input: Json): void {
    if (this.#playsHere(seat)) this.#enqueue(seat, input)
  }

  /** Gives another match the inputs so far. */
  copyLogTo(store: MatchStore): void {
    store.copyLog(this.#storeOf('A'))
  }

  /** The board with all of the state, which a guest lacks in a game with secrets. */
  wholeBoard(): Board | null {
    return this.#referee || !this.#options.game.viewFor ? (this.#position?.board ?? null) : null
  }

  /** Null until the host has written the first board. */
  view(device: DeviceState): MatchView | null {
    const { record, game, store, seat, players } = this.#options
    const [position, shared] = [this.#read(), store.board()]
    if (!position || !shared) return null
    const { board } = position
    const { tick: shownTick, taken, state, previous, arrivedAt } = this.#show(position, device.now)
    const outcome = store.outcome()
    const running = this.#pace.inputTick(board) !== null
    const phase = outcome ? 'over' : !running ? 'paused' : this.#countdown ? 'countdown' : 'playing'
    const pauseCause = phase === 'paused' ? (this.#obstacle(device) ?? 'catching-up') : null
    const away = pauseCause === 'partner-unreachable' || pauseCause === 'partner-hidden'
    const status = bySeat((each) => store.status(each))
    const queue = (each: Seat): Json[] => untaken(this.#queue(each), taken[each]).map(([, , input]) => input)
    const results = addResult(record.results, record.game, outcome, players)
    return {
      id: record.id,
      game,
      options: record.options,
      round: record.round,
      lineup: record.lineup,
      seat,
      players,
      daysApart: false,
      phase,
      pauseCause,
      countdown: this.#countdown,
      tick: shared.tick,
      grid: shared.grid,
      scores: shared.scores,
      headings: bySeat((each) => this.#storeOf(each).heading(each)),
      shownTick,
      state,
      previous,
      arrivedAt,
      pending: bySeat((each) => (this.#playsHere(each) && !outcome ? queue(each) : [])),
      attachment: device.attachment,
      outcome,
      endedAt: outcome && store.endedAt(),
      tally: tallyOf(results, players, record.game),
      overall: tallyOf(results, players),
      recording: outcome && this.#recordingTo(board.tick),
      rematch: bySeat((each) => store.request(each) === 'open'),
      refused: store.request(seat) === 'refused',
      rivalAway: this.#paired && !(device.contact && status[otherSeat(seat)].shown),
      canFinishAgainstBot: away && this.#options.createBot !== undefined && this.wholeBoard() !== null,
      left: bySeat((each) => status[each].left),
    }
  }

  /** Absence is said once, not insisted on: another tab of this device may be showing the match. */
  #tellReadiness(ready: boolean): void {
    const { store, seat } = this.#options
    if (ready || this.#wasReady) store.updateStatus(seat, { shown: ready })
    this.#wasReady = ready
  }

  #recordingTo(ticks: number): Recording | null {
    if (this.#recording?.ticks !== ticks) {
      const inputs = ticks > MAX_RECORDED_TICKS ? null : this.#storeOf('A').log.read()
      this.#recording = inputs && { ...setupOf(this.#options.record), ticks, inputs }
    }
    return this.#recording
  }

  #ticking(): boolean {
    return this.#position !== null && this.#pace.inputTick(this.#position.board) !== null && !this.#countdown
  }

  #halt(): void {
    this.#pace.halt()
    this.#bot?.halt()
    this.#countdown = null
  }

  #playsHere(seat: Seat): boolean {
    return seat === this.#options.seat || this.#options.record.lineup === 'shared-device'
  }

  #storeOf(seat: Seat): MatchStore {
    return (seat === 'A' && this.#referee?.fullStore) || this.#options.store
  }

  #enqueue(seat: Seat, input: Json): void {
    const { game } = this.#options
    const board = this.#position?.board
    const tick = board && this.#pace.inputTick(board)
    if (!board || !tick || !v.is(game.input, input)) return
    const store = this.#storeOf(seat)
    const inputs = store.inputs(seat)
    const slot: InputSlot = {
      tick,
      perTick: game.inputsPerTick ?? 1,
      taken: board.taken[seat],
      replaces: this.#countdown ? 'all' : game.tickMs ? 'overflow' : 'none',
    }
    store.setInputs(seat, { ...inputs, queue: enqueue(inputs.queue, input, slot) }, game.heading?.(input))
  }

  /** In a game with secrets the host must not draw ahead with inputs that its player cannot see. */
  #queue(seat: Seat): readonly QueuedInput[] {
    return this.#options.game.viewFor && !this.#playsHere(seat) ? [] : this.#storeOf(seat).inputs(seat).queue
  }

  #show({ board, state }: Published, now: number): Shown {
    const reached = this.#paired ? this.#pace.reached(board) : board.tick
    const queues = { A: this.#queue('A'), B: this.#queue('B') }
    return this.#prediction.show({ tick: board.tick, taken: board.taken, state }, reached, queues, now)
  }

  #read(): Published | null {
    const [board, before] = [this.#storeOf('A').board(), this.#position]
    if (board && board.tick !== before?.board.tick && !this.#referee?.saving) {
      const whole = this.#options.game.decode(board)
      const state = this.#referee?.stateFor(whole, this.#options.seat) ?? whole
      this.#position = { board, whole, state }
    }
    return board && this.#position
  }

  #awaitsAttachment({ attachment }: DeviceState): boolean {
    return this.#options.record.attachment !== null && !attachment
  }

  #obstacle(device: DeviceState): PauseCause | null {
    const { store, seat } = this.#options
    const { shown, contact } = device
    if (this.#paired && !contact) return 'partner-unreachable'
    // Ticking before the partner's copy is in would let an older board win.
    if ((this.#paired && !contact?.caughtUp) || this.#awaitsAttachment(device)) return 'catching-up'
    if (this.#paired && !store.status(otherSeat(seat)).shown) return 'partner-hidden'
    const pausedBy = store.pausedBy()
    if (pausedBy) return pausedBy === seat ? 'you' : 'partner'
    return shown ? null : 'you'
  }
}
