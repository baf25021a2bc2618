import { anyKit, type GameListing } from '../kit/kit.ts'
import cover from './cover.svg'
import { words } from './words.ts'

export const puzzleListing: GameListing = {
  id: 'puzzle',
  title: words.title,
  tagline: words.tagline,
  cover,
  better: 'lower',
  describeScore: ({ value, category }) => words.best(value, category),
  load: async () => anyKit((await import('./kit.ts')).puzzleKit),
}
