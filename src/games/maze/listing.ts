import { anyKit, type GameListing } from '../kit/kit.ts'
import cover from './cover.svg'
import { describeScore } from './feat.ts'
import { TEXT } from './text.ts'

export const mazeListing: GameListing = {
  id: 'maze',
  title: TEXT.title,
  tagline: TEXT.tagline,
  cover,
  better: 'higher',
  describeScore,
  load: async () => anyKit((await import('./kit.ts')).mazeKit),
}
