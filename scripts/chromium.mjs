import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from '@playwright/test'
import { fail, run, tool } from './tools.mjs'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']

/** The path of a Chromium: `CHROMIUM_PATH`, else one on PATH, else Playwright's own, downloaded once. */
export function findOrInstallChromium() {
  const chosen = process.env.CHROMIUM_PATH
  if (chosen)
    return existsSync(chosen) ? chosen : fail(`CHROMIUM_PATH names ${chosen}, which does not exist.`)

  const folders = (process.env.PATH ?? '').split(delimiter)
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)))
  const found = [...onPath, chromium.executablePath()].find((path) => existsSync(path))
  if (found) return found

  console.log('No Chromium on PATH, so Playwright will download one. Set CHROMIUM_PATH to use your own.')
  run(tool('playwright', 'install', '--no-shell', 'chromium'))
  return chromium.executablePath()
}
