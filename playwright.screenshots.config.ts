import { defineConfig } from '@playwright/test'
import tests from './playwright.config.ts'

// `npm run screenshots` plays the real app and writes the pictures of the README and the docs.
export default defineConfig(tests, {
  testMatch: 'screenshots.ts',
  use: { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2 },
})
