import { availableParallelism } from 'node:os'
import { defaultExclude, defineConfig } from 'vitest/config'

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
          exclude: [...defaultExclude, 'e2e/package/**'],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        // These pack and install the package, which needs a registry. `npm run test:slow` runs them.
        test: {
          name: 'install',
          include: ['e2e/package/**/*.test.ts'],
          testTimeout: 300_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
}))
