import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { effort } from '../../testing/effort.ts'
import { RoomSimulation } from './testing/room-simulation.ts'

const SEEDS = effort({ quick: 4, full: 16, thorough: 300 })
const STEPS = 40

beforeEach(() => {
  vi.useFakeTimers()
  vi.spyOn(console, 'warn').mockImplementation(() => {})
})
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

const tally: Record<string, number> = {}

test.each(Array.from({ length: SEEDS }, (_, at) => at + 1))(
  "no room or note is lost but by its user's act, and every wait ends, in seed %i",
  { timeout: 300_000 },
  async (seed) => {
    vi.clearAllTimers()
    const simulation = new RoomSimulation(seed)
    await simulation.run(STEPS).catch((cause) => {
      throw new Error(simulation.log.join('\n'), { cause })
    })
    for (const [kind, count] of Object.entries(simulation.work)) tally[kind] = (tally[kind] ?? 0) + count
  },
)

test('those seeds did each kind of thing', () => {
  expect(Object.entries(tally).filter(([, count]) => count < SEEDS / 4)).toEqual([])
  expect(tally.joined).toBeGreaterThan(3 * SEEDS)
})
