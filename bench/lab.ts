import { mkdtemp, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { type BrowserContext, chromium } from '@playwright/test'
import { startServer } from '../e2e/harness/server.ts'
import { ROOT } from '../scripts/paths.mjs'
import type { Measure, Row } from './measure.ts'

const LAUNCH = { executablePath: process.env.CHROMIUM_PATH }
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, locale: 'en-GB' }

export interface Outcome {
  readonly rows: Row[]
  readonly browserVersion: string
}

/** Each measure gets a new browser and server, so that none inherits another's garbage or sockets. */
export async function runInLab(measure: Measure): Promise<Outcome> {
  const browser = await chromium.launch(LAUNCH)
  const server = await startServer('127.0.0.1')
  // Not in the system's temporary folder, which is often in memory.
  const profiles = await mkdtemp(join(ROOT, '.builds', 'profiles-'))
  const contexts: BrowserContext[] = []
  const errors: Error[] = []

  function watched(context: BrowserContext): BrowserContext {
    contexts.push(context)
    return context.on('weberror', (thrown) => errors.push(thrown.error()))
  }

  try {
    const rows = await measure.run({
      browser,
      server,
      newDevice: async (options) => watched(await browser.newContext({ ...PHONE, ...options })).newPage(),
      async newProfile() {
        const folder = await mkdtemp(join(profiles, 'device-'))
        return watched(await chromium.launchPersistentContext(folder, { ...LAUNCH, ...PHONE }))
      },
    })
    if (errors[0]) throw new Error(`A page threw while measuring "${measure.name}"`, { cause: errors[0] })
    return { rows, browserVersion: browser.version() }
  } finally {
    await Promise.all(contexts.map((context) => context.close()))
    await browser.close()
    await server.stop()
    await rm(profiles, { recursive: true, force: true })
  }
}
