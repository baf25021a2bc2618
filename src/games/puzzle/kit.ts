import type { GameKit } from '../kit/kit.ts'
import { PuzzleBoard } from './board.tsx'
import { createPuzzleBot } from './bot.ts'
import { puzzleCues } from './cues.ts'
import { PicturePicker } from './picker.tsx'
import './puzzle.css'
import { finalScore, puzzle, SAME_MOMENT, shownState } from './rules.ts'
import {
  DEFAULT_SIZE,
  playerAt,
  SIZES,
  TICK_MS,
  type PuzzleInput,
  type PuzzleOptions,
  type PuzzleState,
} from './state.ts'
import { TEXT } from './text.ts'

export const puzzleKit: GameKit<PuzzleState, PuzzleInput, PuzzleOptions> = {
  game: puzzle,
  howTo: TEXT.howTo,
  lineups: ['alone'],
  optionFields: [
    {
      key: 'size',
      label: TEXT.size,
      choices: SIZES.map((size) => ({ value: size, label: TEXT.square(size) })),
      initial: DEFAULT_SIZE,
    },
  ],
  Picker: PicturePicker,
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
    keyHint: TEXT.keys,
  },
  Board: PuzzleBoard,
  cues: puzzleCues,
  createBot: createPuzzleBot,
  finalScore,
  describeSeat: (view, seat) => TEXT.moves(playerAt(shownState(view), seat).moves),
  describeOutcome({ winner, reason }, state) {
    if (!winner) return TEXT.deadHeat
    if (reason === SAME_MOMENT) return TEXT.fewerMoves
    const { moves, assisted } = playerAt(state, winner)
    return TEXT.solved(state.ticks * TICK_MS, moves) + (assisted ? TEXT.withHelp : '')
  },
}
