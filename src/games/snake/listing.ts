import { anyKit, type GameListing } from '../kit/kit.ts'
import cover from './cover.svg'
import { TEXT } from './text.ts'

export const snakeListing: GameListing = {
  id: 'snake',
  title: TEXT.title,
  tagline: TEXT.tagline,
  cover,
  better: 'higher',
  describeScore: ({ category, value }) =>
    category === 'wrap' ? TEXT.wrappedPoints(value) : TEXT.points(value),
  load: async () => anyKit((await import('./kit.ts')).snakeKit),
}
