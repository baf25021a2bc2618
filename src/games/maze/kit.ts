import type { Heading } from '../../match/game.ts'
import type { BoardView } from '../../match/view.ts'
import { cueIf, type Cue, type GameKit } from '../kit/kit.ts'
import { createMazeBot } from './bot/bot.ts'
import { layoutOf } from './rules/levels.ts'
import { CLEARED, finalScoreOf, maze } from './rules/rules.ts'
import {
  DEFAULT_MODE,
  DEFAULT_MONSTERS,
  freePlayers,
  isOut,
  MODES,
  MONSTER_COUNTS,
  STARTS,
  type MazeOptions,
  type MazeState,
} from './rules/state.ts'
import { MazeBoard } from './ui/board.tsx'
import { words } from './words.ts'

type View = Pick<BoardView<MazeState>, 'state'>

export function mazeCues({ state: before }: View, { state }: View): Cue[] {
  const { arcade } = state
  const caught = freePlayers(state).length < freePlayers(before).length
  if (!arcade) return cueIf(caught, 'hit')
  const { level } = arcade
  const powerCell = layoutOf(state).powerCells.find(
    (cell) => before.pellets.has(cell) && !state.pellets.has(cell),
  )
  return [
    ...cueIf(caught, 'hit'),
    ...cueIf(powerCell !== undefined, 'power', `${level} ${powerCell}`),
    ...cueIf(state.pellets.size === 0 && before.pellets.size > 0, 'level', level),
  ]
}

export const mazeKit: GameKit<MazeState, Heading, MazeOptions> = {
  game: maze,
  howTo: words.howTo,
  lineups: ['alone', 'shared-device'],
  optionFields: [
    {
      key: 'mode',
      label: words.mode,
      choices: MODES.map((mode) => ({ value: mode, label: words.modeChoices[mode] })),
      initial: DEFAULT_MODE,
    },
    {
      key: 'monsters',
      label: words.monsters,
      choices: MONSTER_COUNTS.map((count) => ({ value: count, label: String(count) })),
      initial: DEFAULT_MONSTERS,
    },
    {
      key: 'start',
      label: words.start,
      choices: STARTS.map((start) => ({ value: start, label: words.startChoices[start] })),
      initial: 'fair',
      offered: (_, { mode, monsters }) => mode === 'classic' && monsters !== 0,
    },
  ],
  controls: { pad: true, swipe: true, repeat: false, actionKeys: {}, keyHint: words.keys },
  Board: MazeBoard,
  isOut,
  cues: mazeCues,
  createBot: createMazeBot,
  finalScore: ({ state, scores, seat }) => seat && finalScoreOf(state, scores[seat]),
  describeOutcome({ reason }, state) {
    if (reason === CLEARED) return state.arcade ? words.allCleared : words.cleared
    if (state.arcade) return words.outOfLives(state.arcade.level)
    if (state.players.length > 2) return words.allCaught
    return state.players.length === 1 ? words.caught : words.bothCaught
  },
}
