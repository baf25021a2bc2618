import { encodeTiles } from './encoding.ts'
import { push, sizeOf, type Tiles } from './tiles.ts'
import type { Job, Solve } from './solver-jobs.ts'
import { LARGEST_EXACT_SIZE } from './solve-shortest.ts'

/** How long a hint waits for a shortest solution before it settles for a quick one. */
export const PATIENCE_MS = 200

interface Advice {
  readonly tile: number
  readonly movesLeft: number
  readonly shortest: boolean
}

/**
 * Gives one match's hints. A fresh plan at every move could lead in circles, so it remembers each board on
 * each plan and keeps the shortest way on from it. A hint therefore always leads to fewer moves left.
 */
export class Guide {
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
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))
    await Promise.all([this.#learn({ kind: 'quick', tiles }), Promise.race([search, patience])])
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
