import { anyKit, type GameListing } from '../kit/kit.ts'
import cover from './cover.svg'
import { words } from './words.ts'

export const hideListing: GameListing = {
  id: 'hide',
  title: words.title,
  tagline: words.tagline,
  cover,
  better: 'higher',
  describeScore: ({ category, value }) =>
    category === 'hider'
      ? words.hidScore(value / 1000)
      : words.foundScore(value / 1000, category.replace('seeker-', '')),
  load: async () => anyKit((await import('./kit.ts')).hideKit),
}
