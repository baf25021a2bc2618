import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { Json } from '../store/types.ts'

export type { Json }

export const SEATS = ['A', 'B', 'C', 'D'] as const
export type Seat = (typeof SEATS)[number]
export type BySeat<T> = Readonly<Record<Seat, T>>
export type SomeSeats<T> = Partial<BySeat<T>>

export function bySeat<T>(make: (seat: Seat) => T): BySeat<T> {
  return { A: make('A'), B: make('B'), C: make('C'), D: make('D') }
}

/** Has a key for each of those seats, and for no other. */
export function forSeats<T>(seats: readonly Seat[], make: (seat: Seat) => T): SomeSeats<T> {
  return Object.fromEntries(seats.map((seat) => [seat, make(seat)]))
}

export const PLAYER_COUNTS = [1, 2, 3, 4] as const
export type PlayerCount = (typeof PLAYER_COUNTS)[number]

export function seatsOf(players: number): Seat[] {
  return SEATS.slice(0, players)
}

/** The seats of a game for two. */
export const PAIR = ['A', 'B'] as const
export type PairSeat = (typeof PAIR)[number]
export type ByPair<T> = Readonly<Record<PairSeat, T>>

export function byPair<T>(make: (seat: PairSeat) => T): ByPair<T> {
  return { A: make('A'), B: make('B') }
}

/** For a seat of a match that is known to have two. */
export function inPair(seat: Seat): PairSeat {
  return seat === 'B' ? 'B' : 'A'
}

export function otherSeat(seat: Seat): PairSeat {
  return seat === 'A' ? 'B' : 'A'
}

export const LEFT = 1
export const UP = 2
export const RIGHT = 3
export const DOWN = 4
export type Heading = typeof LEFT | typeof UP | typeof RIGHT | typeof DOWN

/** Everything that a match's first state depends on. */
export interface Setup<Options> {
  readonly options: Options
  /** A 32-bit unsigned integer. Every device knows it, so nothing secret may follow from it. */
  readonly seed: number
  /** How many seats are in play, from A on. */
  readonly players: PlayerCount
  /** 0 for the first match, and one more at each rematch. A restart keeps it. */
  readonly round: number
}

export interface Outcome {
  /** Null for a draw, and for a lone player who did not win. */
  readonly winner: Seat | null
  /** A short id, such as `caught`, that the game's screen puts into words. */
  readonly reason: string
  /** With three or four players. If the rules give none, the winner is first and the others follow by score. */
  readonly places?: SomeSeats<number>
}

/** Places from 1. `compare` is negative if its first seat did better, and equals share a place: 1, 2, 2, 4. */
export function placesBy(seats: readonly Seat[], compare: (a: Seat, b: Seat) => number): SomeSeats<number> {
  return forSeats(seats, (seat) => 1 + seats.filter((other) => compare(other, seat) < 0).length)
}

/** The one seat in first place, or null if several share it. */
export function winnerOf(places: SomeSeats<number>): Seat | null {
  const [first, second] = SEATS.filter((seat) => places[seat] === 1)
  return first && !second ? first : null
}

/** A state as the store holds it. Both parts travel at every tick, so `rest` does not repeat the grid. */
export interface Encoded {
  /** The `array` key: a character a cell, row by row. */
  readonly grid: string
  readonly rest: Json
}

/**
 * The rules of a game. Every function is pure and uses integers only, and any chance comes from a generator
 * inside the state, so that every device computes the same match from the same setup and inputs.
 */
export interface Rules<State = unknown, Input extends Json = Json, Options extends Json = Json> {
  /** At most 64 characters. */
  readonly id: string
  /** How many seats a match may have, people and bots together. */
  readonly players: { readonly min: PlayerCount; readonly max: PlayerCount }
  /** Options and inputs come from peers, so the engine checks them before the rules see them. */
  readonly input: StandardSchemaV1<unknown, Input>
  /** Without it the options are null. */
  readonly options?: StandardSchemaV1<unknown, Options>
  /** Checks a state that a peer or storage gives, in a game with no `decode`. */
  readonly state?: StandardSchemaV1<unknown, State>

  setup(setup: Setup<Options>): State
  /** `inputs` holds what each seat entered for this tick, oldest first. Illegal inputs are ignored. */
  step(state: State, inputs: BySeat<readonly Input[]>): State
  /** Null while the match goes on. */
  outcome(state: State): Outcome | null
  /** Integers. A seat that is left out has 0. */
  scores?(state: State): SomeSeats<number>
  /** Whether a seat has nothing more to enter, being out or finished. Among more than two, nobody then waits for it. */
  isDone?(state: State, seat: Seat): boolean

  /** Milliseconds from this state to the next tick. A game without it has no clock, and steps at each input. */
  tickMs?(state: State): number
  /** How many of a seat's inputs one tick takes; the others wait for later ticks. The default is 1. */
  readonly inputsPerTick?: number
  /**
   * Screens run `step` ahead of the host, before they know all of the rivals' inputs. This gives what they show of
   * `guess`, without what must never be shown and then taken back, such as a capture. `shown` is on the screen
   * for the tick before; returning it waits for the host. No result is drawn ahead in any case.
   */
  maskPrediction?(shown: State, guess: State): State
  /** The heading that an input asks for, which is shared as `player1_d` to `player4_d`. */
  heading?(input: Input): Heading | undefined

  /**
   * For a game with secrets, which has at most two players: the state with all that `seat` may not know left out.
   * The whole state and the host's inputs then never leave the host, and screens, bots and the shared keys get only
   * these views. To draw ahead, `step` is given a view and that seat's inputs alone.
   */
  viewFor?(state: State, seat: PairSeat): State
  /**
   * What a watcher of such a game is shown, made from seat B's view. It must hold nothing that either player may not
   * know. Without it a watcher has no board until the rules have ended the match.
   */
  viewForWatcher?(view: State, setup: Setup<Options>): State

  /** Both or neither. A state that is plain JSON needs neither. */
  encode?(state: State): Encoded
  /** Throws if the data is not a state of this game. */
  decode?(encoded: Encoded): State
}

/** Rules that `defineGame` has checked and completed. */
export interface Game<State = unknown, Input extends Json = Json, Options extends Json = Json> extends Rules<
  State,
  Input,
  Options
> {
  readonly options: StandardSchemaV1<unknown, Options>
  scores(state: State): SomeSeats<number>
  encode(state: State): Encoded
  decode(encoded: Encoded): State
}

/** A game for two with no clock and no secrets, which can be played days apart. */
export interface GameOfTurns<
  State = unknown,
  Input extends Json = Json,
  Options extends Json = Json,
> extends Game<State, Input, Options> {
  /** Whom the game waits for. */
  toMove(state: State): PairSeat
}

/**
 * Plays a seat. It is shown each new state, as far as that seat may know it, and answers with an input or null.
 * `signal` aborts when the answer is no longer wanted.
 */
export type Bot<State = unknown, Input extends Json = Json> = (
  state: State,
  seat: Seat,
  signal: AbortSignal,
) => Input | null | Promise<Input | null>

/** What the engine needs in order to run a game. */
export interface Playable<State = unknown, Input extends Json = Json, Options extends Json = Json> {
  readonly game: Game<State, Input, Options>
  /** Called for each seat that a bot plays, and again after a reload, so a bot may remember things but must manage without. */
  createBot?(options: Options): Bot<State, Input>
}
