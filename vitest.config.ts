import { availableParallelism } from 'node:os'
import { defaultExclude, defineConfig } from 'vitest/config'

/** These install the package, which needs a registry, or run many real processes. `npm run test:slow` runs them. */
const SLOW = ['e2e/package/**/*.test.ts', 'e2e/docs/hosting.test.ts', 'e2e/shell/*.test.ts']

export default defineConfig(({ mode }) => ({
  test: {
    // The default leaves a core idle, and the tests of real servers mostly wait.
    maxWorkers: availableParallelism() + 1,
    // A project does not inherit `--mode`, which src/testing/effort.ts reads.
    projects: [
      { mode, test: { name: 'unit', include: ['src/**/*.test.{ts,tsx}'], testTimeout: 60_000 } },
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
