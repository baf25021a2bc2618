import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { effort } from '../testing/effort.ts'
import { SyncSimulation } from './testing/sync-simulation.ts'

const SEEDS = effort({ quick: 40, full: 200, thorough: 10_000 })
const STEPS = 130
const SEEDS_PER_TALLY = 20

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }))
afterEach(() => vi.useRealTimers())

async function run(seed: number): Promise<SyncSimulation['work']> {
  vi.clearAllTimers()
  const simulation = new SyncSimulation(seed, (ms) => vi.advanceTimersByTime(ms))
  await simulation.run(STEPS).catch((cause: unknown) => {
    throw new Error(`Seed ${seed} failed`, { cause })
  })
  return simulation.work
}

const tally: Record<string, number> = {}
let seedsRun = 0

test.each(Array.from({ length: SEEDS / SEEDS_PER_TALLY }, (_, at) => at * SEEDS_PER_TALLY + 1))(
  `2 to 8 devices follow the model and converge, in ${SEEDS_PER_TALLY} seeds from %i`,
  async (first) => {
    for (let seed = first; seed < first + SEEDS_PER_TALLY; seed++) {
      const work = await run(seed)
      // Where generations are frequent, all of a run's data may cross as whole documents.
      expect(work.merges + work.generationsJoined, `exchanges of seed ${seed}`).toBeGreaterThan(0)
      for (const [kind, count] of Object.entries(work)) tally[kind] = (tally[kind] ?? 0) + count
    }
    // Over all seeds so far, since among many runs of 20 one is idle by chance.
    seedsRun += SEEDS_PER_TALLY
    for (const [kind, count] of Object.entries(tally))
      expect(count, kind).toBeGreaterThanOrEqual(seedsRun / 2)
    expect(tally.merges).toBeGreaterThan(20 * seedsRun)
  },
)
