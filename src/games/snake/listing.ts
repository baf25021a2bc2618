import { anyKit, type GameListing } from '../kit/kit.ts'
import cover from './cover.svg'
import { words } from './words.ts'

export const snakeListing: GameListing = {
  id: 'snake',
  title: words.title,
  tagline: words.tagline,
  cover,
  better: 'higher',
  describeScore: ({ category, value }) =>
    category === 'wrap' ? words.wrappedPoints(value) : words.points(value),
  load: async () => anyKit((await import('./kit.ts')).snakeKit),
}
