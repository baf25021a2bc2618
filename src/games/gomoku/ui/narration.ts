// The board in words: the names of points, the log of moves and the status line.
import { otherSeat, type ByPair, type PairSeat } from '../../../match/game.ts'
import type { BoardView } from '../../../match/view.ts'
import type { Cell } from '../../kit/grid.ts'
import { ownerOf, seatToMove, type GomokuState } from '../rules/state.ts'
import { words } from '../words.ts'

/** Such as H8: columns are lettered from the left, and rows numbered from the bottom. */
export function pointName(size: number, cell: Cell): string {
  return `${words.column(cell % size)}${size - Math.floor(cell / size)}`
}

/** The stones that went and came between two boards, for those who cannot see them. */
export function tellMoves(before: GomokuState, after: GomokuState, names: ByPair<string>): string {
  const differs = before.stones.findIndex((cell, index) => cell !== after.stones[index])
  const kept = differs < 0 ? before.stones.length : differs
  const gone = before.stones.slice(kept).map((cell) => pointName(before.size, cell))
  const played = after.stones
    .slice(kept)
    .map((cell, index) => words.played(names[ownerOf(after, kept + index)], pointName(after.size, cell)))
  return [...(gone.length > 0 ? [words.spoken.takenBack(gone)] : []), ...played].join(' ')
}

export type Hint = Cell | 'seeking' | 'failed' | null

interface Situation {
  readonly state: GomokuState
  readonly lineup: BoardView['lineup']
  /** Whose controls are on screen. A watcher has none. */
  readonly seat: PairSeat | null
  readonly names: ByPair<string>
  readonly hint: Hint
  /** A point that one more tap would take. */
  readonly tapped: Cell | null
  readonly resigning: boolean
}

/** The one thing that the viewer most needs to know while a match goes on. */
export function statusOf({ state, lineup, seat, names, hint, tapped, resigning }: Situation): string {
  if (!seat)
    return state.asking ? words.asksTakeback(names[state.asking]) : words.turnOf(names[seatToMove(state)])
  const rival = otherSeat(seat)
  if (state.asking === rival) return words.asksTakeback(names[rival])
  if (resigning) return lineup === 'shared-device' ? words.confirmResignOf(names[seat]) : words.confirmResign
  if (state.asking) return words.awaitingConsent(names[rival])
  if (tapped !== null) return words.tapAgain(pointName(state.size, tapped))
  if (hint === 'seeking') return words.seekingHint
  if (hint === 'failed') return words.hintFailed
  if (hint !== null) return words.hintAt(pointName(state.size, hint))
  if (state.refused === seat) return words.refused
  if (lineup === 'shared-device') return words.turnOf(names[seat])
  if (seatToMove(state) === seat) return words.yourTurn
  return lineup === 'bot' ? words.thinking(names[rival]) : words.turnOf(names[rival])
}
