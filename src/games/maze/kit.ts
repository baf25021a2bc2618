import type { Heading } from '../../match/game.ts'
import { FORFEIT } from '../../match/view.ts'
import type { GameKit } from '../shared/kit.ts'
import { MazeBoard } from './board.tsx'
import { CLEARED, maze } from './rules.ts'
import { DEFAULT_MONSTERS, MONSTER_COUNTS, type MazeOptions, type MazeState } from './state.ts'
import { TEXT } from './text.ts'

export const mazeKit: GameKit<MazeState, Heading, MazeOptions> = {
  game: maze,
  howTo: TEXT.howTo,
  lineups: ['alone'],
  optionFields: [
    {
      key: 'monsters',
      label: TEXT.monsters,
      choices: MONSTER_COUNTS.map((count) => ({ value: count, label: String(count) })),
      initial: DEFAULT_MONSTERS,
    },
  ],
  controls: { pad: true, swipe: true, repeat: false, actionKeys: {}, keyHint: TEXT.keys },
  Board: MazeBoard,
  feat: ({ scores, seat }) => ({ category: 'classic', value: scores[seat] }),
  describeOutcome({ reason }, state) {
    if (reason === FORFEIT) return TEXT.leftEarly
    if (reason === CLEARED) return TEXT.cleared
    return state.players.length === 1 ? TEXT.caught : TEXT.bothCaught
  },
}
