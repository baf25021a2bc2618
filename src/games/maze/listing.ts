import { anyKit, type GameListing, type Score } from '../kit/kit.ts'
import cover from './cover.svg'
import { words } from './words.ts'

/** The category is a mode and a number of monsters, such as `arcade-4`. */
export function describeScore({ category, value }: Score): string {
  const [mode, monsters] = category.split('-')
  return (mode === 'arcade' ? words.arcadeScore : words.classicScore)(value, Number(monsters))
}

export const mazeListing: GameListing = {
  id: 'maze',
  title: words.title,
  tagline: words.tagline,
  cover,
  better: 'higher',
  describeScore,
  load: async () => anyKit((await import('./kit.ts')).mazeKit),
}
