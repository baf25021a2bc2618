import { anyKit, type GameListing } from '../kit/kit.ts'
import cover from './cover.svg'
import { LEVELS } from './rules/state.ts'
import { words } from './words.ts'

export const gomokuListing: GameListing = {
  id: 'gomoku',
  title: words.title,
  tagline: words.tagline,
  cover,
  better: 'lower',
  describeScore: ({ category, value }) =>
    words.score(
      value,
      LEVELS.find((level) => level === category),
    ),
  load: async () => anyKit((await import('./kit.ts')).gomokuKit),
}
