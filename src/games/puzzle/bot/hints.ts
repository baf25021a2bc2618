import { encodeTiles } from '../rules/encoding.ts'
import { push, sizeOf, type Tiles } from '../rules/tiles.ts'
import { LARGEST_EXACT_SIZE, type Job, type Solve } from './solver.ts'

/** How long a hint waits for a shortest solution before it settles for a quick one. */
export const HINT_WAIT_MS = 200

interface Advice {
  readonly tile: number
  readonly movesLeft: number
  readonly shortest: boolean
}

/**
 * Gives one match's hints. A fresh plan at every move could lead in circles, so it remembers each board on
 * each plan and keeps the shortest way on from it. A hint therefore always leads to fewer moves left.
 */
export class HintPlanner {
  readonly #solve: Solve
  readonly #advice = new Map<string, Advice>()
  #searching = false

  constructor(solve: Solve) {
    this.#solve = solve
  }

  /** The length of a shortest solution, which can take seconds to find. Null where it is out of reach. */
  async par(tiles: Tiles): Promise<number | null> {
    if (sizeOf(tiles) > LARGEST_EXACT_SIZE) return null
    return (await this.#learn({ kind: 'shortest', tiles }))?.length ?? null
  }

  /** The tile to slide next. Null for a solved board, and if the solver cannot be run. */
  async hint(tiles: Tiles): Promise<number | null> {
    const key = encodeTiles(tiles)
    const known = this.#advice.get(key)
    const search = known?.shortest ? null : this.#search(tiles)
    if (known) return known.tile
    const timeout = new Promise((resolve) => setTimeout(resolve, HINT_WAIT_MS))
    await Promise.all([this.#learn({ kind: 'quick', tiles }), Promise.race([search, timeout])])
    return this.#advice.get(key)?.tile ?? null
  }

  async #search(tiles: Tiles): Promise<void> {
    if (this.#searching || sizeOf(tiles) > LARGEST_EXACT_SIZE) return
    this.#searching = true
    await this.#learn({ kind: 'shortest-if-easy', tiles })
    this.#searching = false
  }

  async #learn(job: Job): Promise<readonly number[] | null> {
    const moves = await this.#solve(job)
    if (!moves) return null
    let { tiles } = job
    for (const [done, tile] of moves.entries()) {
      const key = encodeTiles(tiles)
      const advice = { tile, movesLeft: moves.length - done, shortest: job.kind !== 'quick' }
      if (advice.shortest || advice.movesLeft < (this.#advice.get(key)?.movesLeft ?? Infinity))
        this.#advice.set(key, advice)
      tiles = push(tiles, tile)
    }
    return moves
  }
}

/** A worker that answers in order. If it fails, its jobs get null and the next job starts another. */
function createWorkerQueue(): Solve {
  let worker: Worker | null = null
  const waiting: ((moves: readonly number[] | null) => void)[] = []

  function start(): Worker {
    const started = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })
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
const [quickQueue, searchQueue] = [createWorkerQueue(), createWorkerQueue()]

export const solveInWorker: Solve = (job) => (job.kind === 'quick' ? quickQueue : searchQueue)(job)
