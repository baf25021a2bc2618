import type { GenericSchema } from 'valibot'
import type { Json } from '../store/types.ts'

export type { Json }

export const SEATS = ['A', 'B'] as const
export type Seat = (typeof SEATS)[number]
export type BySeat<T> = Readonly<Record<Seat, T>>

export function bySeat<T>(make: (seat: Seat) => T): BySeat<T> {
  return { A: make('A'), B: make('B') }
}

export function otherSeat(seat: Seat): Seat {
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
  /** A 32-bit unsigned integer. Both devices know it, so nothing secret may follow from it. */
  readonly seed: number
  /** With one player, seat B is empty. */
  readonly players: 1 | 2
  /** 0 for the first match, and one more at each rematch. A restart keeps it. */
  readonly round: number
}

export interface Outcome {
  /** Null for a draw, and for a lone player who did not win. */
  readonly winner: Seat | null
  /** A short id, such as `caught`, that the game's screen puts into words. */
  readonly reason: string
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
export interface Game<State = unknown, Input extends Json = Json, Options extends Json = Json> {
  readonly id: string
  /** Options and inputs come from peers, so the engine checks them before the rules see them. */
  readonly options: GenericSchema<unknown, Options>
  readonly input: GenericSchema<unknown, Input>

  setup(setup: Setup<Options>): State
  /** `inputs` holds what each seat entered for this tick, oldest first. Illegal inputs are ignored. */
  step(state: State, inputs: BySeat<readonly Input[]>): State
  /**
   * Screens run `step` ahead of the host, before they know all of the rival's inputs. This gives what they show of
   * `guess`, without what must never be shown and then taken back, such as a capture. `shown` is on the screen
   * for the tick before; returning it waits for the host. No result is drawn ahead in any case.
   */
  maskPrediction?(shown: State, guess: State): State
  /** Milliseconds from this state to the next tick. A game without it has no clock, and steps at each input. */
  tickMs?(state: State): number
  /** Whom the game waits for. With this, no clock and no secrets, it can be played days apart. */
  toMove?(state: State): Seat
  /** How many of a seat's inputs one tick takes; the others wait for later ticks. The default is 1. */
  readonly inputsPerTick?: number
  /** The heading that an input asks for, which is shared as `player1_d` or `player2_d`. */
  heading?(input: Input): Heading | undefined

  /**
   * For a game with secrets: the state with all that `seat` may not know left out. The whole state and the host's
   * inputs then never leave the host, and screens, bots and the shared keys get only these views. To draw ahead,
   * `step` is given a view and that seat's inputs alone.
   */
  viewFor?(state: State, seat: Seat): State

  scores(state: State): BySeat<number>
  /** Null while the match goes on. */
  outcome(state: State): Outcome | null

  encode(state: State): Encoded
  /** Throws if the data is not a state of this game. */
  decode(encoded: Encoded): State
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
  /** Called once a match, and again after a reload, so a bot may remember things but must manage without. */
  createBot?(options: Options): Bot<State, Input>
}
