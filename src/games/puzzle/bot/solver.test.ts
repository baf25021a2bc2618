import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { HEADINGS } from '../../kit/grid.ts'
import {
  isSolution,
  isSolved,
  push,
  pushLength,
  shuffledTiles,
  solvedTiles,
  tileGoing,
} from '../rules/tiles.ts'
import { HintPlanner, HINT_WAIT_MS } from './hints.ts'
import { solveQuickly } from './solve-quickly.ts'
import { runJob, solveShortest } from './solver.ts'

/** Boards with their true distances, by a plain search outwards from the goal. */
function nearestBoards(size: number, count: number): [number[], number][] {
  const found = new Map([[String(solvedTiles(size)), [solvedTiles(size), 0]]])
  for (const [tiles, distance] of found.values()) {
    if (found.size >= count) break
    for (const heading of HEADINGS) {
      const next = push(tiles, tileGoing(tiles, heading))
      if (!found.has(String(next))) found.set(String(next), [next, distance + 1])
    }
  }
  return [...found.values()]
}

describe('the solvers', () => {
  it.each([2, 3, 4])('finds solutions of size %i as short as an exhaustive search does', (size) => {
    const boards = nearestBoards(size, 100_000).filter((_, index) => index < 12 || index % 199 === 0)
    for (const [tiles, distance] of boards) {
      const moves = solveShortest(tiles)
      expect([isSolution(tiles, moves), moves.length], String(tiles)).toEqual([true, distance])
    }
  })

  it('needs 31 moves for the hardest 3 x 3, and gives up when its nodes run out', () => {
    expect(solveShortest([8, 6, 7, 2, 5, 4, 3, 0, 1])).toHaveLength(31)
    expect(solveShortest([8, 6, 7, 2, 5, 4, 3, 0, 1], 20)).toBeNull()
  })

  it.each([3, 4, 5])('solves any board of size %i quickly', (size) => {
    expect(solveQuickly(solvedTiles(size))).toEqual([])
    for (let seed = 0; seed < 60; seed++) {
      const shuffled = shuffledTiles(size, seed)
      const tiles = push(shuffled, shuffled[seed % shuffled.length])
      expect(isSolution(tiles, solveQuickly(tiles)), `seed ${seed}`).toBe(true)
    }
  })

  it.each([solveQuickly, solveShortest])('refuses an unsolvable board', (solve) => {
    expect(() => solve([2, 1, 3, 4, 5, 6, 7, 8, 0])).toThrow(/cannot be solved/)
  })
})

describe('hints', () => {
  beforeEach(() => void vi.useFakeTimers())
  afterEach(() => void vi.useRealTimers())

  /** The searching worker answers this late, as it does while it builds its tables. */
  const plannerWithDelay = (ms: number) =>
    new HintPlanner(async (job) => {
      if (job.kind !== 'quick') await new Promise((resolve) => setTimeout(resolve, ms))
      return runJob(job)
    })

  /** Every hint must be there within HINT_WAIT_MS. Returns the number of hints. */
  async function follow(
    planner: HintPlanner,
    start: number[],
    strayAt: readonly number[] = [],
  ): Promise<number> {
    let [tiles, hints] = [start, 0]
    for (; !isSolved(tiles) && hints < 600; hints++) {
      let hint = null
      void planner.hint(tiles).then((tile) => (hint = tile))
      await vi.advanceTimersByTimeAsync(HINT_WAIT_MS)
      expect(pushLength(tiles, hint), `hint ${hints} from ${String(start)}`).toBe(1)
      const stray = strayAt.includes(hints) && tiles.find((tile) => pushLength(tiles, tile) === 2)
      tiles = push(tiles, stray || hint)
    }
    expect(isSolved(tiles), String(start)).toBe(true)
    return hints
  }

  it.each([3, 4, 5].flatMap((size) => [0, 1500, 1e9].map((delay) => [size, delay])))(
    'end solved at size %i when a search takes %i ms, also after straying',
    async (size, delay) => {
      for (let seed = 0; seed < 4; seed++)
        await follow(plannerWithDelay(delay), shuffledTiles(size, seed), [3, 4, 11 + seed])
    },
  )

  it.each([3, 4])('make par at size %i once it is known', async (size) => {
    const [planner, tiles] = [plannerWithDelay(0), shuffledTiles(size, 1)]
    const par = planner.par(tiles)
    await vi.runAllTimersAsync()
    expect(await follow(planner, tiles)).toBe(await par)
  })

  it('end solved even if fresh plans would lead in circles', async () => {
    // The gap can go round a square of four cells either way, and twelve moves bring it back.
    const round = [6, 5, 8, 6, 5, 8, 6, 5, 8, 6, 5, 8]
    const start = round.slice(0, 5).reduce(push, solvedTiles(3))
    const next = push(start, round[4])
    const backAndRound = round.slice(4)
    expect(isSolution(next, backAndRound)).toBe(true)
    const planner = new HintPlanner(async ({ kind, tiles }) => {
      if (kind !== 'quick') return null
      return String(tiles) === String(next) ? backAndRound : solveShortest(tiles)
    })
    await follow(planner, start)
  })

  it('has no par for 5 x 5', async () => {
    expect(await plannerWithDelay(0).par(shuffledTiles(5, 1))).toBeNull()
  })
})
