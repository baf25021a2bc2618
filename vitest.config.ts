import { availableParallelism } from 'node:os'
import { defaultExclude, defineConfig } from 'vitest/config'
import { BaseSequencer, type TestSpecification } from 'vitest/node'

/** These install the package, which needs a registry, or run many real processes. `npm run test:slow` runs them. */
const SLOW = ['e2e/package/**/*.test.ts', 'e2e/docs/hosting.test.ts', 'e2e/shell/*.test.ts']

/** Vitest starts the largest files first. These are small and run for long, so they would end with cores idle. */
const LONG_RUNNING = /(simulation|latency|pacer|turns|gomoku\/match)\.test\.ts$/

class LongRunningFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (LONG_RUNNING.test(moduleId) ? 0 : 1)
    return (await super.sort(files)).sort((first, second) => rank(first) - rank(second))
  }
}

export default defineConfig(({ mode }) => ({
  test: {
    // The default leaves a core idle, and the tests of real servers mostly wait.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongRunningFirst },
    // A project does not inherit `--mode`, which src/testing/effort.ts reads.
    projects: [
      {
        mode,
        test: {
          name: 'unit',
          include: ['src/**/*.test.{ts,tsx}'],
          // Only a guard against hangs. With more seeds a test does more, and shares the cores with the slow project.
          testTimeout: mode === 'test' ? 60_000 : 300_000,
        },
      },
      {
        // The built package, as its users meet it.
        mode,
        test: {
          name: 'built',
          include: ['e2e/**/*.test.ts'],
          exclude: [...defaultExclude, ...SLOW],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'slow',
          include: SLOW,
          testTimeout: 300_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
}))
