import type { Score } from '../kit/kit.ts'
import type { MazeState, Mode } from './state.ts'
import { TEXT } from './text.ts'

/** Scores compare only within one mode and one number of monsters. */
export function finalScoreOf({ arcade, monsters }: MazeState, score: number): Score | null {
  if (score === 0) return null
  const mode: Mode = arcade ? 'arcade' : 'classic'
  return { category: `${mode}-${monsters.length}`, value: score }
}

export function describeScore({ category, value }: Score): string {
  const [mode, monsters] = category.split('-')
  return (mode === 'arcade' ? TEXT.arcadeScore : TEXT.classicScore)(value, Number(monsters))
}
