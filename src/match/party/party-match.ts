import { bySeat, type Json, type Seat } from '../game.ts'
import { outcomeOf, Referee } from '../host/referee.ts'
import {
  Match,
  type Dealings,
  type DeviceState,
  type MatchOptions,
  type Obstacle,
  type Published,
} from '../match.ts'
import type { Queues } from '../next-tick.ts'
import type { Board } from '../records/match-store.ts'
import { TurnPace, type Pace } from '../timing/pace.ts'
import { GuestPace, HostPace, WatchPace } from '../timing/tick-pace.ts'
import { isMajority, Roll, type Assembly } from './assembly.ts'
import { activeIn, Bench } from './bench.ts'
import { Election, type Reign } from './election.ts'
import type { PartyStore, Roster } from './party-store.ts'

const NO_TALLY = { A: 0, B: 0, draws: 0 }

/** A player for whom a bot stands in watches. */
type Role = 'host' | 'guest' | 'watcher'

/** A match whose host is elected, and which goes on while a majority of its people are there. */
export class PartyMatch extends Match {
  /** In the term whose board is shown. */
  protected store: PartyStore
  protected pace: Pace = new TurnPace()
  readonly #roll: Roll
  readonly #election: Election | null
  readonly #bench = new Bench()
  #assembly!: Assembly
  /** The last board of the term that is shown. `position` stays short of one that ends the match, until that is decided. */
  #latest: (Published & Reign) | null = null
  #roster: Roster | null = null
  #role: Role | null = null
  #referee: Referee | null = null
  #tickedAt = 0

  constructor(options: MatchOptions, store: PartyStore, saved: () => Promise<unknown>) {
    super(options)
    const { record, game, seat, secrets, wake } = options
    if (game.viewFor) throw new Error('a game with secrets is played by two people, or on one device')
    this.store = store.inTerm(0, seat ?? undefined)
    this.#roll = new Roll(store, seat)
    this.#election = seat && new Election({ match: record.id, seat, store, secrets, saved, wake })
  }

  advance(device: DeviceState): void {
    this.tellReadiness(device)
    const assembly = this.#roll.call(device, this.isReady(device), this.isTicking() ? this.#tickedAt : null)
    this.#assembly = assembly
    this.#bench.wakeAt = null
    this.#read(device.now)
    if (!this.store.outcome() && this.#vote()) this.#read(device.now)
    if (this.store.outcome()) {
      this.#roster = this.store.roster()
      this.#election?.rest()
      return this.#take(null)
    }

    const [position, reign] = [this.position, this.#reign()]
    const hosts = this.#election?.hosts(assembly, reign) ?? false
    if (hosts && position) this.#callRoster(position)
    else this.#roster = this.store.roster()
    if (!position || !reign || !this.#roster || this.obstacle(device)) return this.#take(null)

    const { seat } = this.options
    const plays = seat && activeIn(this.#roster).includes(seat) && this.#election?.confirms(assembly.term)
    this.#take(hosts ? 'host' : plays ? 'guest' : 'watcher')
    if (!hosts) this.followHost(device.contacts[reign.host], device.now)
    this.proceed(position, device)
    if (hosts && !reign.isOver) this.#host(position, this.#roster, device)
  }

  override wakeAt(now: number): number | null {
    const times = [super.wakeAt(now), this.#election?.wakeAt, this.#bench.wakeAt]
    const at = Math.min(...times.map((time) => time ?? Infinity))
    return at === Infinity ? null : at
  }

  startsNext(): boolean {
    const { seat } = this.options
    return seat !== null && this.#asking()[0] === seat && this.#rematchAwaits()?.length === 0
  }

  wholeBoard(): Board | null {
    return this.#latest?.isOver ? null : (this.position?.board ?? null)
  }

  protected storeOf(): PartyStore {
    return this.store
  }

  protected override playsHere(seat: Seat): boolean {
    return seat === this.options.seat && this.#role !== 'watcher'
  }

  protected queues(): Queues {
    const bots = this.#bots()
    return bySeat((seat) => {
      if (bots.includes(seat)) return this.store.botQueue(seat)
      return this.seats.includes(seat) ? this.store.inputs(seat).queue : []
    })
  }

  protected sendForBot(seat: Seat, input: Json): void {
    const queue = this.withInput(this.store.botQueue(seat), seat, input)
    if (queue) this.store.setBotQueue(seat, queue)
  }

  protected summary({ board }: Published): Board {
    return board
  }

  protected obstacle(device: DeviceState): Obstacle | null {
    const { seat } = this.options
    const { voters, present } = this.#assembly
    if (seat && voters.includes(seat) && !present.includes(seat))
      return { pauseCause: device.shown ? 'catching-up' : 'you', awaited: [] }
    const led = this.#isLed()
    const away = led ? (this.#roster?.awaited ?? []) : voters.filter((each) => !present.includes(each))
    const awaited = away.filter((each) => each !== seat)
    if (awaited.length > 0) {
      const inReach = awaited.every((each) => device.contacts[each])
      return { pauseCause: inReach ? 'partner-hidden' : 'partner-unreachable', awaited }
    }
    const waits = !led || away.length > 0 || !this.#roster
    return waits ? { pauseCause: 'catching-up', awaited: [] } : this.pause()
  }

  protected dealings(_device: DeviceState, obstacle: Obstacle | null): Dealings {
    const { seat, createBot } = this.options
    const { present, statuses, term } = this.#assembly
    const isStranded = seat && (!isMajority(this.#assembly, present) || statuses[seat].gaveUpAt === term + 1)
    const waits = obstacle?.pauseCause === 'partner-hidden' || obstacle?.pauseCause === 'partner-unreachable'
    return {
      // With no bot such a seat enters nothing, and a game of turns will wait for it.
      ...(createBot ? { bots: this.#bots() } : { bots: [], ...(!obstacle && { awaited: this.#bots() }) }),
      tally: NO_TALLY,
      overall: NO_TALLY,
      refused: false,
      rematchAwaits: this.#rematchAwaits(),
      canFinishAgainstBot: Boolean(waits && isStranded && createBot && this.wholeBoard()),
    }
  }

  /** Follows the latest term that has a board. Until there is one, every device shows the same first state. */
  #read(now: number): void {
    const { game, seat } = this.options
    const decided = this.store.decidedTerm()
    const term = decided ?? this.store.latestTerm(this.#assembly.term) ?? 0
    if (term !== this.store.term) {
      this.#take(null)
      this.changeHost()
      this.store = this.store.inTerm(term, seat ?? undefined)
      this.#latest = this.#referee = null
    }
    const board = this.store.board()
    if (board && board.tick !== this.#latest?.board.tick) {
      const state = game.decode(board)
      this.#latest = { board, whole: state, state, host: board.host, isOver: game.outcome(state) !== null }
      this.#tickedAt = now
    }
    const isHeldBack = this.#latest?.isOver && decided === null && this.position
    if (!isHeldBack) this.position = this.#latest ?? this.position ?? this.#opening()
  }

  #opening(): Published {
    const { game } = this.options
    const state = game.setup(this.setup)
    const board = { tick: 0, taken: bySeat(() => 0), ...game.encode(state), scores: game.scores(state) }
    return { board, whole: state, state }
  }

  /** Null while the latest term has no board. */
  #reign(): (Published & Reign) | null {
    return this.store.term === this.#assembly.term ? this.#latest : null
  }

  #isLed(): boolean {
    const [assembly, reign] = [this.#assembly, this.#reign()]
    if (!reign) return false
    if (reign.host === this.options.seat) return this.#election?.hosts(assembly, reign) ?? false
    return (
      assembly.present.includes(reign.host) && assembly.statuses[reign.host].gaveUpAt !== assembly.term + 1
    )
  }

  /** Returns whether that has decided the match. */
  #vote(): boolean {
    const [election, assembly, reign] = [this.#election, this.#assembly, this.#reign()]
    const { game, seat } = this.options
    if (!election || !seat) return false
    const { term, voters, ballots } = assembly
    election.advance(assembly, reign)
    if (!reign && election.hasWon(assembly)) {
      const next = this.store.inTerm(term, seat)
      if (this.#latest) next.goOnFrom(this.store, this.#latest.board)
      else void next.publish(this.#opening().board, null, [])
    }
    const holders = voters.filter((each) => ballots[each]?.vote?.term === term && ballots[each].hasResult)
    const outcome = reign && isMajority(assembly, holders) && outcomeOf(game, reign.state, this.seats.length)
    if (outcome) this.store.decide(outcome)
    return Boolean(outcome)
  }

  /** Play goes straight on with fewer. One who is back gets a new run, whose countdown lets them find their place. */
  #callRoster({ board, state }: Published): void {
    const { game, seat } = this.options
    const before = this.store.roster()
    const roster = this.#bench.roster(
      this.#assembly,
      board.tick,
      before,
      (each) => !!game.isDone?.(state, each),
    )
    this.#roster = roster
    const plain = (of: Roster | null): string => JSON.stringify([of?.people, of?.resting, of?.awaited])
    if (plain(before) === plain(roster)) return
    const { pace } = this
    const guests = activeIn(roster).filter((each) => each !== seat)
    if (pace instanceof HostPace && guests.every((each) => pace.guests.includes(each))) pace.guests = guests
    else this.#take(null)
    this.store.setRoster(roster)
  }

  /** Null stops play on this device. */
  #take(role: Role | null): void {
    if (role === this.#role) return
    const { game, seat, newId, wake } = this.options
    const { store, setup } = this
    this.halt()
    this.#bench.halt()
    this.#role = role
    if (role === 'host')
      this.#referee ??= new Referee({
        setup,
        game,
        store,
        privateStore: store,
        queues: () => this.queues(),
        wake,
      })
    const guests = this.#roster ? activeIn(this.#roster).filter((each) => each !== seat) : []
    if (!role || !game.tickMs)
      this.pace = new TurnPace((board) => role === 'host' && !!this.#referee?.hasInputAfter(board))
    else if (role === 'host') this.pace = new HostPace(store, guests, newId)
    else this.pace = role === 'guest' && seat ? new GuestPace(store, seat) : new WatchPace(store)
  }

  #host(position: Published, roster: Roster, { now }: DeviceState): void {
    const { game, wake } = this.options
    const { board, state } = position
    const { pace } = this
    if (pace.stepDue(board)) return this.#referee?.step(board, state)
    // Like a person, a bot answers what the screen shows, since its input is for the tick after that.
    const bots = this.#bots()
    const shown = bots.length > 0 ? this.show(position, now, this.queues()) : null
    if (shown) for (const seat of bots) this.askBot(seat, shown.tick, () => shown.state)
    if (!(pace instanceof HostPace)) return
    const tickMs = game.tickMs?.(state) ?? 0
    if (!this.#bench.banLaggard(this.#assembly, roster, board.tick, tickMs, pace.unconfirmed(board))) return
    this.#take(null)
    wake()
  }

  #bots(): Seat[] {
    const people = this.#roster?.people ?? this.#assembly.voters
    return this.seats.filter((seat) => !people.includes(seat))
  }

  #asking(): Seat[] {
    return this.#assembly.present.filter((seat) => this.store.request(seat) === 'open')
  }

  /** Without a majority, both sides of a cut could start a rematch, and one would lose theirs. */
  #rematchAwaits(): Seat[] | null {
    const { voters, present } = this.#assembly
    const lacksPlayer = !this.options.createBot && voters.length < this.seats.length
    if (lacksPlayer || !isMajority(this.#assembly, present)) return null
    const asking = this.#asking()
    return present.filter((seat) => seat !== this.options.seat && !asking.includes(seat))
  }
}
