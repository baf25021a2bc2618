import { chooseMove, type Question } from './choose-move.ts'

/** Leaves the rest of the second for starting the worker on a slow phone. */
const THINKING_MS = 800

const now = (): number => performance.now()

addEventListener('message', ({ data }: MessageEvent<Question>) => {
  postMessage(chooseMove(data, { at: now() + THINKING_MS, now }))
})
