import { defineConfig } from 'vitest/config'

// Apart from the unit tests, because these build and install the package, which needs a registry and minutes.
export default defineConfig({
  test: { include: ['e2e/{package,release-1}/*.test.ts'], testTimeout: 300_000, hookTimeout: 600_000 },
})
