import type { BySeat, Game, Heading, Json, Outcome, Seat } from './game.ts'
import type { Offer, Recording } from './records/schemas.ts'

/** The engine never gives `replay`: that is for a screen that shows a moment of a recording. */
type Phase = 'countdown' | 'playing' | 'paused' | 'over' | 'replay'

/** Who plays, when one device plays every seat. */
export type Lineup = 'alone' | 'bot' | 'shared-device'

export type PauseCause = 'you' | 'partner' | 'partner-hidden' | 'partner-unreachable' | 'catching-up'

/** The outcome's reason when a player left a match in progress. */
export const FORFEIT = 'forfeit'

/** The reason when a player went on against the bot because the other was away. It counts for nobody. */
export const ABANDONED = 'abandoned'

export interface Tally extends BySeat<number> {
  readonly draws: number
}

/** The latest match as one device shows it. Every change makes a new object. */
export interface MatchView<State = unknown, Input extends Json = Json> {
  readonly id: string
  readonly game: Game<State>
  readonly options: Json
  readonly round: number
  readonly lineup: Lineup | 'two-devices'
  /** This device's seat. With two players on one device it is A. */
  readonly seat: Seat
  /** The people's ids, or the seats' letters when one device plays by itself. */
  readonly players: BySeat<string>
  /** Such a game never pauses, and either player may move while the other is away. */
  readonly daysApart: boolean

  readonly phase: Phase
  readonly pauseCause: PauseCause | null
  /** 3, 2 or 1 during the countdown. */
  readonly countdown: number | null

  /** `tick`, `grid`, `scores` and `headings` are as last read from the store. */
  readonly tick: number
  readonly grid: string
  readonly scores: BySeat<number>
  readonly headings: BySeat<Heading | null>
  /** The tick of `state`. Between two devices it runs ahead of `tick` while play goes on. */
  readonly shownTick: number
  /** As far as this device's seat may know it. Ahead of `tick` it is a guess, which a later view may correct. */
  readonly state: State
  /** The state to animate from. Null after a load and at the start. */
  readonly previous: State | null
  /** When `shownTick` came on screen, on the `performance.now()` scale. */
  readonly arrivedAt: number
  /** This device's inputs that `state` does not include yet, oldest first. */
  readonly pending: BySeat<readonly Input[]>
  /** What the match was started with, such as a photo. The match waits until it has reached both devices. */
  readonly attachment: Uint8Array | null

  readonly outcome: Outcome | null
  /** As `Date.now()` gave it on the device that ended the match, if that is known. */
  readonly endedAt: number | null
  /** This game's results between these players, the present match included once it is over. */
  readonly tally: Tally
  /** The same for all games together. */
  readonly overall: Tally
  /** Once the match is over, unless it was too long. In a game with secrets it may reach the guest later. */
  readonly recording: Recording | null
  /** Who has asked for a rematch or a restart. It begins when every device has asked. */
  readonly rematch: BySeat<boolean>
  /** Whether the rival has refused this device's latest request. */
  readonly refused: boolean
  /** Whether the rival does not have the match on their screen, so that a request would go unanswered. */
  readonly rivalAway: boolean
  /** Whether the partner is away, and this device has a bot and all of the state. */
  readonly canFinishAgainstBot: boolean
  /** Who has left the match. */
  readonly left: BySeat<boolean>
}

export interface GameChoice {
  readonly game: string
  readonly options: Json
  /** Too large for the options, and of no concern to the rules. */
  readonly attachment?: Uint8Array | null
}

/** The unfinished match between two devices that a table holds, whoever plays it. */
export interface Occupancy {
  readonly id: string
  readonly game: string
  readonly players: BySeat<string>
  /** Whether both players have it on their screens. */
  readonly attended: boolean
  /** Where this device's person plays it, if they do. */
  readonly ours: 'here' | 'elsewhere' | null
}

/** What the screen of one match can do. */
export interface SeatControls {
  /** Ignored for a seat that a bot or another device plays, and while the match is paused or over. */
  send: (seat: Seat, input: Json) => void
  pause: () => void
  resume: () => void
  /** Asks for a new match with the same options, during a match or after it. */
  rematch: () => void
  /** Withdraws this device's request, and refuses the rival's. */
  declineRematch: () => void
  /** Leaving a two-device match in progress forfeits it. */
  leave: () => void
  /** Ends the shared match with no result, and plays on from its board on this device alone. */
  finishAgainstBot: () => void
  /** A match runs only while every device shows it. It starts out not shown. */
  setShown: (shown: boolean) => void
}

export interface SeatingControls {
  /** The same object until it changes. */
  offers: () => BySeat<Offer | null>
  subscribe: (listener: () => void) => () => void
  /** With no choice, this device goes along with the other seat's. */
  sit: (seat: Seat, choice: GameChoice | null) => void
  stand: () => void
}

/** All that a screen needs from the match engine. */
export interface MatchControls extends SeatControls {
  /** Null until this device has a seat in a match, and its board is there. */
  view: () => MatchView | null
  /** Why the stored match cannot be shown, if it cannot. Starting a new match clears it. */
  fault: () => Error | null
  /** The same object until it changes. */
  occupancy: () => Occupancy | null
  subscribe: (listener: () => void) => () => void
  readonly seating: SeatingControls

  /** Starts a match that this device plays by itself. */
  startHere: (choice: GameChoice & { lineup: Lineup }) => void
  /**
   * Takes a seat, gives the rival the other, and starts a match on both devices, in place of any other. The rival is
   * a person or one of their devices, and need not be named in a room of two.
   */
  takeSeat: (choice: GameChoice & { seat: Seat; rival?: string }) => void
  /** Moves this person's seat here from another of their devices. */
  takeOver: () => void
  /** Resolves when all that was written is on disk, or has failed to get there. */
  close: () => Promise<void>
}
