import { existsSync } from 'node:fs'
import { chromium } from '@playwright/test'
import { fail, findOnPath, run, tool } from './tools.mjs'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']

/** The path of a Chromium: `CHROMIUM_PATH`, else one on PATH, else Playwright's own, downloaded once. */
export function findOrInstallChromium() {
  const chosen = process.env.CHROMIUM_PATH
  if (chosen)
    return existsSync(chosen) ? chosen : fail(`CHROMIUM_PATH names ${chosen}, which does not exist.`)

  const found = findOnPath(...NAMES) ?? chromium.executablePath()
  if (existsSync(found)) return found

  console.log('No Chromium on PATH, so Playwright will download one. Set CHROMIUM_PATH to use your own.')
  run(tool('playwright', 'install', '--no-shell', 'chromium'))
  return chromium.executablePath()
}
