import type { BoardView } from '../../match/view.ts'
import { cueIf, type Cue, type GameKit } from '../kit/kit.ts'
import { chooseTurn } from './bot/bot.ts'
import { BOTH_CRASHED, FILLED, ON_POINTS, OVERTAKEN, snakeGame } from './rules/rules.ts'
import {
  FASTER,
  isOut,
  levelOf,
  LEVELS,
  type SnakeInput,
  type SnakeOptions,
  type SnakeState,
} from './rules/state.ts'
import { SnakeBoard } from './ui/board.tsx'
import { shownHeading } from './ui/steering.ts'
import { words } from './words.ts'

type View = Pick<BoardView<SnakeState>, 'state'>

export function snakeCues({ state: before }: View, { state }: View): Cue[] {
  const living = ({ snakes }: SnakeState): number => snakes.filter(({ alive }) => alive).length
  return [
    ...cueIf(levelOf(state) > levelOf(before), 'level', levelOf(state)),
    ...cueIf(living(state) < living(before), 'hit'),
  ]
}

export const snakeKit: GameKit<SnakeState, SnakeInput, SnakeOptions> = {
  game: snakeGame,
  createBot: () => chooseTurn,
  howTo: words.howTo,
  lineups: ['alone', 'bot', 'shared-device'],
  optionFields: [
    {
      key: 'level',
      label: words.startingLevel,
      choices: LEVELS.map((level) => ({ value: level, label: String(level) })),
      initial: 3,
    },
    {
      key: 'wrap',
      label: words.edges,
      choices: [
        { value: false, label: words.fence },
        { value: true, label: words.wrap },
      ],
      initial: false,
    },
    {
      key: 'playOn',
      label: words.afterCrash,
      choices: [
        { value: false, label: words.lastWins },
        { value: true, label: words.playOn },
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
    keyHint: words.keys,
    shownHeading,
  },
  longBoard: true,
  Board: SnakeBoard,
  isOut,
  cues: snakeCues,
  finalScore: ({ scores, seat, state }) =>
    seat && scores[seat] > 0 ? { category: state.wrap ? 'wrap' : 'fence', value: scores[seat] } : null,
  describeOutcome({ reason }, { snakes: [first, second, third] }) {
    if (reason === FILLED) return words.filled
    if (reason === BOTH_CRASHED) return third ? words.lastCrashed : words.bothCrashed
    if (reason === OVERTAKEN) return words.overtaken
    if (reason === ON_POINTS) return third ? words.allOnPoints : words.onPoints
    return first && !second ? words.crashed(first.colours.length) : words.lastMoving
  },
}
