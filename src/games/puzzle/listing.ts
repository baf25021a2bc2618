import { anyKit, type GameListing } from '../kit/kit.ts'
import cover from './cover.svg'
import { TEXT } from './text.ts'

export const puzzleListing: GameListing = {
  id: 'puzzle',
  title: TEXT.title,
  tagline: TEXT.tagline,
  cover,
  better: 'lower',
  describeScore: ({ value, category }) => TEXT.best(value, category),
  load: async () => anyKit((await import('./kit.ts')).puzzleKit),
}
