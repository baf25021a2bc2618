import { anyKit, type GameListing } from '../kit/kit.ts'
import cover from './cover.svg'
import { TEXT } from './text.ts'

export const hideListing: GameListing = {
  id: 'hide',
  title: TEXT.title,
  tagline: TEXT.tagline,
  cover,
  better: 'higher',
  describeScore: ({ category, value }) =>
    (category === 'hider' ? TEXT.hidScore : TEXT.foundScore)(value / 1000),
  load: async () => anyKit((await import('./kit.ts')).hideKit),
}
