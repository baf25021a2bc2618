import { inPair, otherSeat } from '../../match/game.ts'
import { cueIf, type Cue, type GameKit } from '../kit/kit.ts'
import { createGomokuBot, searchInWorker } from './bot/bot.ts'
import { FIVE, FULL, gomoku, shownState, type GomokuView } from './rules/rules.ts'
import {
  LEVELS,
  seatToMove,
  SIZES,
  stonesOf,
  type GomokuInput,
  type GomokuOptions,
  type GomokuState,
} from './rules/state.ts'
import { GomokuBoard } from './ui/board.tsx'
import { words } from './words.ts'

export function gomokuCues(before: GomokuView, after: GomokuView): Cue[] {
  const [was, state] = [shownState(before), shownState(after)]
  const { moveNumber, stones } = state
  const moved = moveNumber > was.moveNumber
  const stone = seatToMove(state) === after.seat ? 'rival-place' : 'place'
  return [
    ...cueIf(moved, stones.length > was.stones.length ? stone : 'undo', moveNumber),
    ...cueIf(
      after.seat !== null && state.asking === otherSeat(after.seat) && !was.asking,
      'alert',
      moveNumber,
    ),
  ]
}

export const gomokuKit: GameKit<GomokuState, GomokuInput, GomokuOptions> = {
  game: gomoku,
  createBot: () => createGomokuBot(searchInWorker),
  howTo: words.howTo,
  lineups: ['bot', 'shared-device'],
  optionFields: [
    {
      key: 'level',
      label: words.level,
      choices: LEVELS.map((level) => ({ value: level, label: words.levels[level] })),
      initial: 'medium',
      offered: (lineup) => lineup === 'bot',
    },
    {
      key: 'size',
      label: words.size,
      choices: SIZES.map((size) => ({ value: size, label: words.sizeChoice(size) })),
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
    keyHint: words.keys,
    keyHintApart: words.keysApart,
  },
  Board: GomokuBoard,
  cues: gomokuCues,
  describeSeat({ state, outcome }, seat) {
    if (outcome) return words.stones(stonesOf(state, inPair(seat)).length)
    return seatToMove(state) === seat ? words.toMove : words.waiting
  },
  describeOutcome: ({ reason }) =>
    reason === FIVE ? words.five : reason === FULL ? words.full : words.resigned,
  finalScore({ state, outcome, seat, lineup }) {
    if (!seat || outcome?.winner !== seat || outcome.reason !== FIVE) return null
    if (state.aided.includes(inPair(seat))) return null
    return {
      category: lineup === 'bot' ? state.level : 'partner',
      value: stonesOf(state, inPair(seat)).length,
    }
  },
}
