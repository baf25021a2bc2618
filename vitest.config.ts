import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['src/**/*.test.{ts,tsx}', 'e2e/docs/*.test.ts'],
    testTimeout: 60_000,
    // The default leaves one core idle, which on a small machine is half of them.
    maxWorkers: '100%',
  },
})
