import { defineConfig } from '@playwright/test'
import { CHROMIUM_WRAPPER, TEST_RESULTS_DIR } from './scripts/paths.mjs'

// Start it with `npm run test:e2e`, which builds the app, finds Chromium and makes the private network.
export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  outputDir: TEST_RESULTS_DIR,
  // Safe for any choice of tests. `npm test` and `test:slow` give a second worker to those not tagged @alone.
  workers: 1,
  fullyParallel: true,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    locale: 'en-GB',
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.platform === 'win32' ? process.env.CHROMIUM_PATH : CHROMIUM_WRAPPER,
    },
  },
})
