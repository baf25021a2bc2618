import { chooseMove, type MoveRequest } from './choose-move.ts'

/** Leaves the rest of the second for starting the worker on a slow phone. */
const THINKING_MS = 800

const now = (): number => performance.now()

addEventListener('message', ({ data }: MessageEvent<MoveRequest>) => {
  postMessage(chooseMove(data, { at: now() + THINKING_MS, now }))
})
