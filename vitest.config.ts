import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: { include: ['src/**/*.test.{ts,tsx}'], exclude: ['src/scenarios/package/**'], testTimeout: 60_000 },
})
