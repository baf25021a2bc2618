import type {
  ByPair,
  BySeat,
  Game,
  Heading,
  Json,
  Outcome,
  PairSeat,
  PlayerCount,
  Seat,
  SomeSeats,
} from './game.ts'
import type { MatchError } from './errors.ts'
import type { Offer, Recording } from './records/schemas.ts'

/** The engine never gives `replay`: that is for a screen that shows a moment of a recording. */
type Phase = 'countdown' | 'playing' | 'paused' | 'over' | 'replay'

/** Who plays, when one device plays every seat. */
export type Lineup = 'alone' | 'bot' | 'shared-device'

/** A party is any match in a group other than two people in seats A and B: more seats, or bots beside people. */
export type AnyLineup = Lineup | 'two-devices' | 'party'

/** Whether people play on devices of their own, and others may watch. */
export function isShared(lineup: AnyLineup): boolean {
  return lineup === 'two-devices' || lineup === 'party'
}

export type PauseCause = 'you' | 'partner' | 'partner-hidden' | 'partner-unreachable' | 'catching-up'

/** The outcome's reason when a player left a match for two in progress. */
export const FORFEIT = 'forfeit'

/** The reason when a player went on against the bot while the other was away, or all left. It counts for nobody. */
export const ABANDONED = 'abandoned'

export interface Tally extends ByPair<number> {
  readonly draws: number
}

/** What a game draws. Every change makes a new object. */
export interface BoardView<State = unknown, Input extends Json = Json> {
  /** Of the match. */
  readonly id: string
  readonly game: Game<State>
  readonly options: Json
  readonly lineup: AnyLineup
  /** Those in play. */
  readonly seats: readonly Seat[]
  /** This device's seat, or null if it watches. With two players on one device it is A. */
  readonly seat: Seat | null
  readonly phase: Phase

  /** `tick`, `grid` and `scores` are as the host last published them. */
  readonly tick: number
  readonly grid: string
  readonly scores: BySeat<number>
  /** The tick of `state`. Between devices it runs ahead of `tick` while play goes on. */
  readonly shownTick: number
  /** As far as this device may know it. Ahead of `tick` it is a guess, which a later view may correct. */
  readonly state: State
  /** The state to animate from. Null after a load and at the start. */
  readonly previous: State | null
  /** When `shownTick` came on screen, on the `performance.now()` scale. */
  readonly arrivedAt: number
  /** This device's inputs that `state` does not include yet, oldest first. */
  readonly pending: BySeat<readonly Input[]>
  /** What the match was started with, such as a photo. A player is not ready until it has come. */
  readonly attachment: Uint8Array | null
  readonly outcome: Outcome | null
}

/** What goes on round the board. It stays the same object from tick to tick, until something in it changes. */
export interface SessionView {
  /** The people's ids, or the seats' letters when one device plays by itself. A party's own bots have none. */
  readonly players: SomeSeats<string>
  /** The seats that a bot is playing now, for good or while their players are away. */
  readonly bots: readonly Seat[]
  /** Such a game never pauses, and either player may move while the other is away. */
  readonly daysApart: boolean

  /** Null unless the match is paused. */
  readonly pauseCause: PauseCause | null
  /** Whom a `partner…` cause is about: who paused, or who is away. In a party with no bot, also whom nobody plays for. */
  readonly awaited: readonly Seat[]
  /** 3, 2 or 1 during the countdown. */
  readonly countdown: number | null
  /** The latest that each seat at this device has asked for. */
  readonly headings: BySeat<Heading | null>

  /** As `Date.now()` gave it on the device that ended the match, if that is known. */
  readonly endedAt: number | null
  /** This game's results between these two players, the present match included once it is over. A party has none. */
  readonly tally: Tally
  /** The same for all games together. */
  readonly overall: Tally
  /** Once the match is over, unless it was too long. In a game with secrets it may reach the guest later. */
  readonly recording: Recording | null
  /** Who has asked for a rematch or a restart. It begins when everyone has asked whom `rematchAwaits` names. */
  readonly rematch: BySeat<boolean>
  /** Whether the rival has refused this device's latest request. A party has no restart, and so no refusal. */
  readonly refused: boolean
  /** The other players who have yet to ask. Null if too few are at the table, so that a request would go unanswered. */
  readonly rematchAwaits: readonly Seat[] | null
  /** Whether the match waits for people who are away, and this device has bots and all of the state. */
  readonly canFinishAgainstBot: boolean
  /** Who has left the match. */
  readonly left: BySeat<boolean>
}

/** The latest match as one device shows it. */
export interface MatchView<State = unknown, Input extends Json = Json> {
  readonly board: BoardView<State, Input>
  readonly session: SessionView
}

/** Whether this device has a seat in the match, and has not left it. */
export function isSeated(view: MatchView | null): boolean {
  return !!view?.board.seat && !view.session.left[view.board.seat]
}

export interface GameChoice {
  readonly game: string
  readonly options: Json
  /** Too large for the options, and of no concern to the rules. */
  readonly attachment?: Uint8Array | null
  /** How many seats, bots included. The default is as few as hold those who have sat down, and at least two. */
  readonly players?: PlayerCount
}

/** The unfinished match between devices that a table holds, whoever plays it. */
export interface Occupancy {
  readonly id: string
  readonly game: string
  /** The people who have not left it. */
  readonly players: SomeSeats<string>
  /** Whether enough of them have it on their screens for play to go on. */
  readonly attended: boolean
  /** Where this device's person plays it, if they do. */
  readonly ours: 'here' | 'elsewhere' | null
}

/** A person's row in a room's table. A point is a seat that they finished ahead of. */
export interface Standing {
  readonly person: string
  readonly played: number
  readonly won: number
  readonly points: number
}

/** What the screen of one match can do. A watcher's calls do nothing. */
export interface SeatControls {
  /** Ignored for a seat that a bot or another device plays, and while the match is paused or over. */
  send: (seat: Seat, input: Json) => void
  pause: () => void
  resume: () => void
  /** Asks for a new match with the same options, after a match or, outside a party, during it. */
  rematch: () => void
  /** Withdraws this device's request, and refuses the rival's. */
  declineRematch: () => void
  /** Leaving a two-device match in progress forfeits it. In a party a bot plays the seat from then on. */
  leave: () => void
  /** Leaves the shared match, and plays on from its board on this device alone. For two it ends with no result. */
  finishAgainstBot: () => void
  /** A player counts as present only while their device shows the match. It starts out not shown. */
  setShown: (shown: boolean) => void
}

export interface SeatingControls {
  /** The same object until it changes. */
  offers: () => BySeat<Offer | null>
  subscribe: (listener: () => void) => () => void
  /** With no choice, this device goes along with the others'. */
  sit: (seat: Seat, choice: GameChoice | null) => void
  stand: () => void
}

/** All that a screen needs from the match engine. */
export interface MatchControls extends SeatControls {
  /** Null until there is a match with a board. With no seat in it, this device watches. */
  view: () => MatchView | null
  /** Why the stored match cannot be shown, if it cannot. Starting a new match clears it. */
  fault: () => MatchError | null
  /** The same object until it changes. */
  occupancy: () => Occupancy | null
  /** Of all live matches between devices, the latest included. The same array until it changes. */
  standings: () => readonly Standing[]
  subscribe: (listener: () => void) => () => void
  readonly seating: SeatingControls

  /** Starts a match that this device plays by itself. */
  startHere: (choice: GameChoice & { lineup: Lineup }) => void
  /**
   * Takes a seat, gives the rival the other, and starts a match on both devices, in place of any other. The rival is
   * a person or one of their devices, and need not be named in a room of two.
   */
  takeSeat: (choice: GameChoice & { seat: PairSeat; rival?: string }) => void
  /**
   * Starts a match between those who have sat down, in place of any other. Bots play the empty seats, and a seat
   * beyond `players` is left out.
   */
  startSeated: (choice: GameChoice) => void
  /** Moves this person's seat here from another of their devices. */
  takeOver: () => void
  /** Resolves when all that was written is on disk, or has failed to get there. */
  close: () => Promise<void>
}
