import type { GameKit } from '../kit/kit.ts'
import { SnakeBoard } from './board.tsx'
import { chooseTurn } from './bot.ts'
import { snakeCues } from './cues.ts'
import { BOTH_CRASHED, FILLED, ON_POINTS, snakeGame } from './rules.ts'
import { FASTER, LEVELS, snakeOf, type SnakeInput, type SnakeOptions, type SnakeState } from './state.ts'
import { shownHeading } from './steering.ts'
import { TEXT } from './text.ts'

export const snakeKit: GameKit<SnakeState, SnakeInput, SnakeOptions> = {
  game: snakeGame,
  createBot: () => chooseTurn,
  howTo: TEXT.howTo,
  lineups: ['alone', 'bot', 'shared-device'],
  optionFields: [
    {
      key: 'level',
      label: TEXT.startingLevel,
      choices: LEVELS.map((level) => ({ value: level, label: String(level) })),
      initial: 3,
    },
    {
      key: 'wrap',
      label: TEXT.edges,
      choices: [
        { value: false, label: TEXT.fence },
        { value: true, label: TEXT.wrap },
      ],
      initial: false,
    },
    {
      key: 'playOn',
      label: TEXT.afterCrash,
      choices: [
        { value: false, label: TEXT.duelEnds },
        { value: true, label: TEXT.playOn },
      ],
      initial: false,
      offered: (lineup) => lineup !== 'alone',
    },
  ],
  controls: {
    pad: true,
    swipe: true,
    repeat: false,
    actionKeys: { KeyF: { action: FASTER, hand: 'left' } },
    faceButtons: { bottom: FASTER },
    keyHint: TEXT.keys,
    shownHeading,
  },
  longBoard: true,
  Board: SnakeBoard,
  isOut: (state, seat) => snakeOf(state, seat)?.alive === false,
  cues: snakeCues,
  finalScore: ({ scores, seat, state }) =>
    scores[seat] > 0 ? { category: state.wrap ? 'wrap' : 'fence', value: scores[seat] } : null,
  describeOutcome({ reason }, { snakes: [first, second] }) {
    if (reason === FILLED) return TEXT.filled
    if (reason === BOTH_CRASHED) return TEXT.bothCrashed
    if (reason === ON_POINTS) return TEXT.onPoints
    return first && !second ? TEXT.crashed(first.colours.length) : TEXT.lastMoving
  },
}
