// The apps in examples/, as someone builds and uses a copy of one.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { chromium, type Page } from '@playwright/test'
import { expect } from 'vitest'
import { findOrInstallChromium } from '../../scripts/browser.mjs'
import { ROOT } from '../../scripts/paths.mjs'
import { run, whileServing } from './outside.ts'

/** Its build also checks its types. Resolves to the copy's folder. */
export async function buildExample(name: string, parent: string, tarball: string): Promise<string> {
  const folder = join(parent, name)
  cpSync(join(ROOT, 'examples', name), folder, { recursive: true })
  await run(folder, 'npm', 'install', tarball)
  await run(folder, 'npm', 'run', 'build')
  return folder
}

/** Serves a built example on loopback. Each `visit` is another device, none of which may log an error. */
export function inBrowser(
  folder: string,
  use: (visit: (url?: string) => Promise<Page>) => Promise<void>,
): Promise<void> {
  return whileServing(folder, ['npm', 'start', '--'], async (origin) => {
    const browser = await chromium.launch({ executablePath: findOrInstallChromium() })
    const errors: string[] = []
    try {
      await use(async (url = origin) => {
        const page = await browser.newPage()
        page.on('pageerror', (error) => errors.push(error.message))
        await page.goto(url)
        return page
      })
      expect(errors).toEqual([])
    } finally {
      await browser.close()
    }
  })
}
