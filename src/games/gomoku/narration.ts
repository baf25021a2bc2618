import type { BySeat } from '../../match/game.ts'
import { pointName } from './cursor.ts'
import { SPOKEN } from './spoken-words.ts'
import { ownerOf, type GomokuState } from './state.ts'
import { TEXT } from './text.ts'

/** The stones that went and came between two boards, for those who cannot see them. */
export function tellMoves(before: GomokuState, after: GomokuState, names: BySeat<string>): string {
  const differs = before.stones.findIndex((cell, index) => cell !== after.stones[index])
  const kept = differs < 0 ? before.stones.length : differs
  const gone = before.stones.slice(kept).map((cell) => pointName(before.size, cell))
  const played = after.stones
    .slice(kept)
    .map((cell, index) => TEXT.played(names[ownerOf(after, kept + index)], pointName(after.size, cell)))
  return [...(gone.length > 0 ? [SPOKEN.takenBack(gone)] : []), ...played].join(' ')
}
