import { cueIf, type Cue, type GameKit } from '../kit/kit.ts'
import { createPuzzleBot } from './bot/bot.ts'
import { finalScore, GAVE_UP, puzzle, SAME_MOMENT, shownState, type PuzzleView } from './rules/rules.ts'
import {
  DEFAULT_SIZE,
  playerAt,
  SIZES,
  TICK_MS,
  type PuzzleInput,
  type PuzzleOptions,
  type PuzzleState,
} from './rules/state.ts'
import { PuzzleBoard } from './ui/board.tsx'
import { PicturePicker } from './ui/picker.tsx'
import { PICTURES } from './ui/pictures.ts'
import { words } from './words.ts'

type View = Pick<PuzzleView, 'state' | 'pending' | 'seat'>

export function puzzleCues(before: View, after: View): Cue[] {
  const moves = (view: View): number => (view.seat ? playerAt(shownState(view), view.seat).moves : 0)
  return cueIf(moves(after) > moves(before), 'slide', moves(after))
}

export const puzzleKit: GameKit<PuzzleState, PuzzleInput, PuzzleOptions> = {
  game: puzzle,
  howTo: words.howTo,
  lineups: ['alone'],
  optionFields: [
    {
      key: 'size',
      label: words.size,
      choices: SIZES.map((size) => ({ value: size, label: words.square(size) })),
      initial: DEFAULT_SIZE,
    },
  ],
  Picker: PicturePicker,
  pickerValues: { picture: [...PICTURES.keys()] },
  controls: {
    // The tiles are the on-screen controls.
    pad: false,
    swipe: true,
    repeat: false,
    actionKeys: {
      KeyH: { action: 'hint', hand: 'right' },
      KeyN: { action: 'numbers', hand: 'right' },
      KeyP: { action: 'next-picture', hand: 'right' },
    },
    faceButtons: { top: 'hint', left: 'numbers', right: 'next-picture' },
    keyHint: words.keys,
  },
  Board: PuzzleBoard,
  cues: puzzleCues,
  createBot: createPuzzleBot,
  finalScore,
  describeSeat: (view, seat) => words.moves(playerAt(shownState(view), seat).moves),
  describeOutcome({ winner, reason }, state) {
    if (reason === GAVE_UP) return words.gaveUp
    if (!winner) return words.deadHeat
    if (reason === SAME_MOMENT) return words.fewerMoves
    const { moves, assisted, solvedAt = state.ticks } = playerAt(state, winner)
    return words.solved(solvedAt * TICK_MS, moves) + (assisted ? words.withHelp : '')
  },
}
