// What a game gives the app, what the app gives a game's board, and the colours and sounds that they share.
import type { ComponentType, ReactNode } from 'react'
import type { BySeat, Heading, Json, Outcome, Playable, Seat } from '../../match/game.ts'
import type { AnyLineup, BoardView, Lineup } from '../../match/view.ts'

/** The players' colours, in every game and round it. Shapes differ too: a circle, a square, a diamond and a hexagon. */
export const SEAT_COLOURS: BySeat<string> = { A: '#ffb930', B: '#35d6c4', C: '#ff8fd0', D: '#8fb4ff' }

/** For the faces and labels on a board. */
export const INK = '#1b1233'
export const WHITE = '#fffdf7'

/** What a key, a swipe, a pad button or a gamepad asks for. The heading is as the player sees the screen. */
export type Command = { readonly seat: Seat } & (
  | { readonly heading: Heading; readonly action?: undefined }
  | { readonly action: string; readonly heading?: undefined }
)

/** A gamepad's four buttons under the right thumb. */
export type FaceButton = 'bottom' | 'right' | 'left' | 'top'

export interface Controls {
  /** Whether there is an on-screen direction pad, and whether swipes give headings. */
  readonly pad: boolean
  readonly swipe: boolean
  /** Whether a held direction key or pad button repeats. */
  readonly repeat: boolean
  /** By `KeyboardEvent.code`. With two players on one device, the hand decides whose action it is. */
  readonly actionKeys: Readonly<Record<string, { readonly action: string; readonly hand: 'left' | 'right' }>>
  /** The action of each gamepad button that has one. */
  readonly faceButtons?: Readonly<Partial<Record<FaceButton, string>>>
  /** One line for players with a keyboard. */
  readonly keyHint: string
  /** The same for a game played days apart, which has no pause. */
  readonly keyHintApart?: string
  /**
   * For a board that turns with the screen: where one of its headings points, so that the pad lights that way.
   * A turn of the screen then pauses the match.
   */
  readonly shownHeading?: (heading: Heading, portrait: boolean) => Heading
}

export interface BoardProps<State, Input extends Json> {
  readonly view: BoardView<State, Input>
  readonly names: BySeat<string>
  /** Whether the game is played days apart, where an answer may be long in coming. */
  readonly daysApart: boolean
  readonly send: (seat: Seat, input: Input) => void
  /** Subscribes to the players' commands, and returns a function that stops the calls. */
  readonly onCommand: (listener: (command: Command) => void) => () => void
  /** Shows its children in one line above the board: the time, the speed, whose turn it is. */
  readonly Info: ComponentType<{ readonly children: ReactNode }>
  /** Shows its children, which are buttons, in a row by the pad. */
  readonly Actions: ComponentType<{ readonly children: ReactNode }>
}

export type OptionValue = string | number | boolean

/** A `<select>` with the test id `option-<key>`, which sets that key of the game's options. */
export interface OptionField {
  readonly key: string
  readonly label: string
  readonly choices: readonly { readonly value: OptionValue; readonly label: string }[]
  readonly initial: OptionValue
  /** Whether it is offered. One that is not keeps its last value. The default is always. */
  readonly offered?: (lineup: AnyLineup, options: Readonly<Record<string, OptionValue>>) => boolean
}

export interface PickerProps {
  readonly options: Readonly<Record<string, OptionValue>>
  readonly attachment: Uint8Array | null
  /** Whether the player may bring a file of their own. With a stranger they may not. */
  readonly ownFiles: boolean
  readonly onChange: (options: Readonly<Record<string, OptionValue>>, attachment: Uint8Array | null) => void
  /** Holds back the start of a match while a choice is still being prepared. */
  readonly onBusy: (busy: boolean) => void
}

/** What a game may ask to be heard and felt. The app gives each its notes and its vibration. */
export type GameSound = 'place' | 'rival-place' | 'slide' | 'undo' | 'power' | 'level' | 'hit' | 'alert'

export interface Cue<Sound = GameSound> {
  readonly sound: Sound
  /**
   * Tells this event from the match's others of the same sound. A screen that draws ahead can show an event, take it
   * back and show it again, and it is heard only the first time.
   */
  readonly event?: string | number
}

export function cueIf<Sound extends string>(
  happened: boolean,
  sound: Sound,
  event?: string | number,
): Cue<Sound>[] {
  return happened ? [{ sound, ...(event !== undefined && { event }) }] : []
}

/** A final score, which may be a personal best. Scores compare only within a category, such as one size of board. */
export interface Score {
  readonly category: string
  readonly value: number
}

/** A game's rules with all that it takes to show them. The app loads it on demand. */
export interface GameKit<
  State = unknown,
  Input extends Json = Json,
  Options extends Json = Json,
> extends Playable<State, Input, Options> {
  readonly howTo: string
  /** The ways to play on one device; the first is the default. A bot takes seat B. */
  readonly lineups: readonly [Lineup, ...Lineup[]]
  readonly optionFields: readonly OptionField[]
  /** Shown under the option fields, for choices that a `<select>` cannot offer. */
  readonly Picker?: ComponentType<PickerProps>
  /** For each option that the picker sets, the values that need no attachment. These are remembered. */
  readonly pickerValues?: Readonly<Record<string, readonly OptionValue[]>>
  readonly controls: Controls
  /** Whether the board is about twice as long as it is wide, and lies along the screen. */
  readonly longBoard?: boolean
  /** Fills the box that it is given. */
  readonly Board: ComponentType<BoardProps<State, Input>>
  /** A word or two to show under a player's name in place of the score. */
  describeSeat?(view: BoardView<State, Input>, seat: Seat): string
  /** Whether a player has dropped out for good. The app marks their score and announces it. */
  isOut?(state: State, seat: Seat): boolean
  /** The game's own sounds between two successive views. The app adds the countdown, points and the result. */
  cues?(before: BoardView<State, Input>, after: BoardView<State, Input>): readonly Cue[]
  /** A few words on how the match ended, such as "Every pellet eaten". */
  describeOutcome(outcome: Outcome, state: State): string
  /** What this device's player achieved in a match that the rules have ended, if it can be a personal best. */
  finalScore(view: BoardView<State, Input>): Score | null
}

/** What the home screen knows of a game without loading it. */
export interface GameListing {
  readonly id: string
  readonly title: string
  readonly tagline: string
  /** The URL of a 4:3 picture. */
  readonly cover: string
  /** Which values make the better score. */
  readonly better: 'higher' | 'lower'
  /** A few words, such as "132 pellets". */
  describeScore(score: Score): string
  load(): Promise<GameKit>
}

/** The list of games holds kits of many state types. The engine only hands a kit its own game's states. */
export function anyKit<State, Input extends Json, Options extends Json>(
  kit: GameKit<State, Input, Options>,
): GameKit {
  return kit as unknown as GameKit
}
