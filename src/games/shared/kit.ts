import type { ComponentType } from 'react'
import type { Game, Heading, Json, Outcome, Seat } from '../../match/game.ts'
import type { Lineup, MatchView } from '../../match/view.ts'

/** What a key, a swipe or a pad button asks for. The heading is as the player sees the screen. */
export interface Command {
  readonly seat: Seat
  readonly heading: Heading
}

export interface BoardProps<State, Input> {
  readonly view: MatchView<State>
  readonly send: (seat: Seat, input: Input) => void
  /** Subscribes to the players' commands, and returns a function that stops the calls. */
  readonly onCommand: (listener: (command: Command) => void) => () => void
}

/** A `<select>` with the test id `option-<key>`, which sets that key of the game's options. */
export interface OptionField {
  readonly key: string
  readonly label: string
  readonly choices: readonly { readonly value: string | number | boolean; readonly label: string }[]
  readonly initial: string | number | boolean
}

/** A game's rules with all that it takes to show them. The app loads it on demand. */
export interface GameKit<State = unknown, Input extends Json = Json, Options extends Json = Json> {
  readonly game: Game<State, Input, Options>
  readonly howTo: string
  /** The ways to play on one device; the first is the default. */
  readonly lineups: readonly [Lineup, ...Lineup[]]
  readonly optionFields: readonly OptionField[]
  /** Fills the box that it is given. */
  readonly Board: ComponentType<BoardProps<State, Input>>
  /** A few words on how the match ended, such as "Every pellet eaten". */
  describeOutcome(outcome: Outcome, state: State): string
}

/** What the home screen knows of a game without loading it. */
export interface GameListing {
  readonly id: string
  readonly title: string
  readonly tagline: string
  /** The URL of a 4:3 picture. */
  readonly cover: string
  load(): Promise<GameKit>
}

/** The list of games holds kits of many state types. The engine only hands a kit its own game's states. */
export function anyKit<State, Input extends Json, Options extends Json>(
  kit: GameKit<State, Input, Options>,
): GameKit {
  return kit as unknown as GameKit
}
