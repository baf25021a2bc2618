import type { Feat } from '../kit/kit.ts'
import type { MazeState, Mode } from './state.ts'
import { TEXT } from './text.ts'

/** Scores compare only within one mode and one number of monsters. */
export function featOf({ arcade, monsters }: MazeState, score: number): Feat | null {
  if (score === 0) return null
  const mode: Mode = arcade ? 'arcade' : 'classic'
  return { category: `${mode}-${monsters.length}`, value: score }
}

export function describeFeat({ category, value }: Feat): string {
  const [mode, monsters] = category.split('-')
  return (mode === 'arcade' ? TEXT.arcadeFeat : TEXT.classicFeat)(value, Number(monsters))
}
