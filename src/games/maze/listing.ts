import { anyKit, type GameListing } from '../shared/kit.ts'
import cover from './cover.svg'
import { TEXT } from './text.ts'

export const mazeListing: GameListing = {
  id: 'maze',
  title: TEXT.title,
  tagline: TEXT.tagline,
  cover,
  better: 'higher',
  describeFeat: ({ value }) => TEXT.pellets(value),
  load: async () => anyKit((await import('./kit.ts')).mazeKit),
}
