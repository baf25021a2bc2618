import type { Solve } from './solver-jobs.ts'

/** A worker that answers in order. If it fails, its jobs get null and the next job starts another. */
function createLane(): Solve {
  let worker: Worker | null = null
  const waiting: ((moves: readonly number[] | null) => void)[] = []

  function start(): Worker {
    const started = new Worker(new URL('./solver-worker.ts', import.meta.url), { type: 'module' })
    started.addEventListener('message', ({ data }: MessageEvent<number[] | null>) => waiting.shift()?.(data))
    started.addEventListener('error', () => {
      started.terminate()
      worker = null
      for (const answer of waiting.splice(0)) answer(null)
    })
    return started
  }

  return (job) =>
    new Promise((resolve) => {
      worker ??= start()
      waiting.push(resolve)
      worker.postMessage(job)
    })
}

// Both last as long as the page, so the tables are built once. A quick plan never waits behind a search.
const [quickLane, searchLane] = [createLane(), createLane()]

export const solveInWorker: Solve = (job) => (job.kind === 'quick' ? quickLane : searchLane)(job)
