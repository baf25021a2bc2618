import type { Bot } from '../../match/game.ts'
import { seatToMove, type GomokuInput, type GomokuState } from './state.ts'
import { questionFor, type Think } from './thinker.ts'

/** The computer allows every takeback, which makes it a plain undo. */
export function createGomokuBot(think: Think): Bot<GomokuState, GomokuInput> {
  return async (state, seat, signal) => {
    const at = state.moveNumber
    if (state.asking) return { kind: 'allow', at }
    if (seatToMove(state) !== seat) return null
    return { kind: 'place', at, cell: await think(questionFor(state, seat, state.level), signal) }
  }
}
