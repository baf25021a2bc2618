// The apps in examples/, as someone builds and uses a copy of one.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { chromium, expect as expectSoon, type Page } from '@playwright/test'
import { findOrInstallChromium } from '../../scripts/browser.mjs'
import { ROOT } from '../../scripts/paths.mjs'
import { run, whileServing } from './outside.ts'

export const expect = expectSoon.configure({ timeout: 15_000 })

/** Opens the example, or that address, on another device. */
export type Visit = (url?: string) => Promise<Page>

/** Its build also checks its types. Resolves to the copy's folder. */
export async function buildExample(name: string, parent: string, tarball: string): Promise<string> {
  const folder = join(parent, name)
  cpSync(join(ROOT, 'examples', name), folder, { recursive: true })
  await run(folder, 'npm', 'install', tarball)
  await run(folder, 'npm', 'run', 'build')
  return folder
}

/** Serves a built example on loopback. No page may throw an error. */
export function inBrowser(folder: string, use: (visit: Visit) => Promise<void>): Promise<void> {
  return whileServing(folder, ['npm', 'start', '--'], async (origin) => {
    const browser = await chromium.launch({ executablePath: findOrInstallChromium() })
    const errors: string[] = []
    try {
      await use(async (url = origin) => {
        const device = await browser.newContext({ viewport: { width: 360, height: 740 } })
        device.on('weberror', (failure) => errors.push(failure.error().message))
        const page = await device.newPage()
        await page.goto(url)
        return page
      })
      expect(errors).toEqual([])
    } finally {
      await browser.close()
    }
  })
}
