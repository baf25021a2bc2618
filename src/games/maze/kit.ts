import type { Heading } from '../../match/game.ts'
import type { GameKit } from '../kit/kit.ts'
import { MazeBoard } from './board.tsx'
import { chooseHeading } from './bot.ts'
import { mazeCues } from './cues.ts'
import { finalScoreOf } from './feat.ts'
import { CLEARED, maze } from './rules.ts'
import {
  DEFAULT_MODE,
  DEFAULT_MONSTERS,
  isOut,
  MODES,
  MONSTER_COUNTS,
  type MazeOptions,
  type MazeState,
} from './state.ts'
import { TEXT } from './text.ts'

export const mazeKit: GameKit<MazeState, Heading, MazeOptions> = {
  game: maze,
  howTo: TEXT.howTo,
  lineups: ['alone', 'shared-device'],
  optionFields: [
    {
      key: 'mode',
      label: TEXT.mode,
      choices: MODES.map((mode) => ({ value: mode, label: TEXT.modeChoices[mode] })),
      initial: DEFAULT_MODE,
    },
    {
      key: 'monsters',
      label: TEXT.monsters,
      choices: MONSTER_COUNTS.map((count) => ({ value: count, label: String(count) })),
      initial: DEFAULT_MONSTERS,
    },
  ],
  controls: { pad: true, swipe: true, repeat: false, actionKeys: {}, keyHint: TEXT.keys },
  Board: MazeBoard,
  isOut,
  cues: mazeCues,
  createBot: () => chooseHeading,
  finalScore: ({ state, scores, seat }) => finalScoreOf(state, scores[seat]),
  describeOutcome({ reason }, state) {
    if (reason === CLEARED) return state.arcade ? TEXT.allCleared : TEXT.cleared
    if (state.arcade) return TEXT.outOfLives(state.arcade.level)
    return state.players.length === 1 ? TEXT.caught : TEXT.bothCaught
  },
}
