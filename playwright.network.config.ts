import { defineConfig } from '@playwright/test'
import tests from './playwright.config.ts'

// `npm run test:network` runs the network tests that are too long for `npm run test:slow`.
export default defineConfig(tests, { testMatch: '*.network.ts', timeout: 30 * 60_000 })
