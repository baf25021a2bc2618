import { inPair, otherSeat, type Bot, type PairSeat } from '../../../match/game.ts'
import type { Cell } from '../../kit/grid.ts'
import { seatToMove, stonesOf, type GomokuInput, type GomokuState, type Level } from '../rules/state.ts'
import type { MoveRequest } from './choose-move.ts'

/** Rejects once `signal` aborts. */
type Search = (request: MoveRequest, signal: AbortSignal) => Promise<Cell>

export function moveRequestFor(state: GomokuState, seat: PairSeat, level: Level): MoveRequest {
  const { size, seed } = state
  return { size, seed, level, own: stonesOf(state, seat), rival: stonesOf(state, otherSeat(seat)) }
}

/** A worker lives for one request, so none is left idle and an abandoned search stops at once. */
export const searchInWorker: Search = (request, signal) =>
  new Promise((resolve, reject) => {
    if (signal.aborted) throw signal.reason
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })
    function end(): void {
      worker.terminate()
      signal.removeEventListener('abort', abandon)
    }
    function abandon(): void {
      end()
      reject(signal.reason)
    }
    signal.addEventListener('abort', abandon)
    worker.addEventListener('message', ({ data }: MessageEvent<Cell>) => {
      end()
      resolve(data)
    })
    worker.addEventListener('error', ({ message }) => {
      end()
      reject(new Error(`The computer player stopped: ${message || 'its script did not load'}`))
    })
    worker.postMessage(request)
  })

/** The computer allows every takeback, which makes it a plain undo. */
export function createGomokuBot(search: Search): Bot<GomokuState, GomokuInput> {
  return async (state, seat, signal) => {
    const at = state.moveNumber
    if (state.asking) return { kind: 'allow', at }
    if (seatToMove(state) !== seat) return null
    return { kind: 'place', at, cell: await search(moveRequestFor(state, inPair(seat), state.level), signal) }
  }
}
