import { anyKit, type GameListing } from '../kit/kit.ts'
import cover from './cover.svg'
import { LEVELS } from './state.ts'
import { TEXT } from './text.ts'

export const gomokuListing: GameListing = {
  id: 'gomoku',
  title: TEXT.title,
  tagline: TEXT.tagline,
  cover,
  better: 'lower',
  describeScore: ({ category, value }) =>
    TEXT.score(
      value,
      LEVELS.find((level) => level === category),
    ),
  load: async () => anyKit((await import('./kit.ts')).gomokuKit),
}
