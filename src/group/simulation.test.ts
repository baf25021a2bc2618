import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { effort } from '../testing/effort.ts'
import { MailboxSimulation } from './testing/mailbox-simulation.ts'

const SEEDS = effort({ quick: 8, full: 40, thorough: 1000 })
const SEEDS_PER_TALLY = 8
const STEPS = 90

const ALWAYS = ['deliveries', 'crashes', 'lostRequests', 'generationsFounded', 'generationsJoined']
const EXPECTED = {
  sound: ALWAYS,
  faults: [
    ...ALWAYS,
    'lostLogs',
    'expiries',
    'rollbacks',
    'truncations',
    'repeats',
    'corruptions',
    'lostStores',
  ],
  removals: [...ALWAYS, 'removals'],
}

beforeEach(() => {
  vi.useFakeTimers()
  vi.spyOn(console, 'warn').mockImplementation(() => {})
})
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

const firsts = Array.from({ length: SEEDS / SEEDS_PER_TALLY }, (_, at) => at * SEEDS_PER_TALLY + 1)

test.each(firsts.flatMap((first) => Object.keys(EXPECTED).map((scenario) => [scenario, first])))(
  `devices lose no delivered write and converge through the mailbox (%s, ${SEEDS_PER_TALLY} seeds from %i)`,
  async (scenario, first) => {
    const done = new Set()
    for (let seed = first; seed < first + SEEDS_PER_TALLY; seed++) {
      vi.clearAllTimers()
      const simulation = new MailboxSimulation(seed, scenario)
      await simulation.run(STEPS).catch((cause) => {
        throw new Error(`Seed ${seed} failed`, { cause })
      })
      for (const kind of Object.keys(simulation.work)) done.add(kind)
    }
    expect([...done]).toEqual(expect.arrayContaining(EXPECTED[scenario]))
  },
)
