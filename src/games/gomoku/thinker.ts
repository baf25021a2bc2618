import { otherSeat, type Seat } from '../../match/game.ts'
import type { Cell } from '../kit/grid.ts'
import type { Question } from './choose-move.ts'
import { stonesOf, type GomokuState, type Level } from './state.ts'

/** Rejects once `signal` aborts. */
export type Think = (question: Question, signal: AbortSignal) => Promise<Cell>

export function questionFor(state: GomokuState, seat: Seat, level: Level): Question {
  const { size, seed } = state
  return { size, seed, level, own: stonesOf(state, seat), rival: stonesOf(state, otherSeat(seat)) }
}

/** A worker lives for one question, so none is left idle and an abandoned search stops at once. */
export const thinkInWorker: Think = (question, signal) =>
  new Promise((resolve, reject) => {
    signal.throwIfAborted()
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
    worker.postMessage(question)
  })
