import type { GameKit } from '../kit/kit.ts'
import { GomokuBoard } from './board.tsx'
import { createGomokuBot } from './bot.ts'
import { gomokuCues } from './cues.ts'
import { FIVE, FULL, gomoku } from './rules.ts'
import {
  LEVELS,
  seatToMove,
  SIZES,
  stonesOf,
  type GomokuInput,
  type GomokuOptions,
  type GomokuState,
} from './state.ts'
import { TEXT } from './text.ts'
import { thinkInWorker } from './thinker.ts'

export const gomokuKit: GameKit<GomokuState, GomokuInput, GomokuOptions> = {
  game: gomoku,
  createBot: () => createGomokuBot(thinkInWorker),
  howTo: TEXT.howTo,
  lineups: ['bot', 'shared-device'],
  optionFields: [
    {
      key: 'level',
      label: TEXT.level,
      choices: LEVELS.map((level) => ({ value: level, label: TEXT.levels[level] })),
      initial: 'medium',
      offered: (lineup) => lineup === 'bot',
    },
    {
      key: 'size',
      label: TEXT.size,
      choices: SIZES.map((size) => ({ value: size, label: TEXT.sizeChoice(size) })),
      initial: 15,
    },
  ],
  controls: {
    pad: false,
    swipe: false,
    repeat: true,
    actionKeys: {
      Enter: { action: 'place', hand: 'right' },
      NumpadEnter: { action: 'place', hand: 'right' },
      KeyH: { action: 'hint', hand: 'right' },
      KeyU: { action: 'take-back', hand: 'right' },
    },
    faceButtons: { bottom: 'place', top: 'hint', left: 'take-back', right: 'refuse' },
    keyHint: TEXT.keys,
  },
  Board: GomokuBoard,
  cues: gomokuCues,
  describeSeat({ state, outcome }, seat) {
    if (outcome) return TEXT.stones(stonesOf(state, seat).length)
    return seatToMove(state) === seat ? TEXT.toMove : TEXT.waiting
  },
  describeOutcome: ({ reason }) =>
    reason === FIVE ? TEXT.five : reason === FULL ? TEXT.full : TEXT.resigned,
  finalScore({ state, outcome, seat, lineup }) {
    if (outcome?.winner !== seat || outcome.reason !== FIVE || state.aided.includes(seat)) return null
    return { category: lineup === 'bot' ? state.level : 'partner', value: stonesOf(state, seat).length }
  },
}
