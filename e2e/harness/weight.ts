import { gzipSync } from 'node:zlib'
import type { Page } from '@playwright/test'

export const HOME_SCREEN_LIMIT_BYTES = 120_000

export interface Script {
  readonly url: string
  readonly text: string
}

function isScript(url: string): boolean {
  return new URL(url).pathname.endsWith('.js')
}

/** Opens the home screen for the first time, and returns the scripts that the page, not its service worker, asked for. */
export async function loadHomeScreen(page: Page, open: () => Promise<unknown>): Promise<Script[]> {
  const urls = new Set<string>()
  page.on('request', (request) => urls.add(request.url()))
  await open()
  await page.getByTestId('invite').waitFor()
  // The worker is registered last, so by now the page has also asked for whatever it loads after rendering.
  await page.evaluate(() => navigator.serviceWorker.ready)
  return Promise.all(
    [...urls].filter(isScript).map(async (url) => ({ url, text: await (await fetch(url)).text() })),
  )
}

/** The scripts that the service worker holds. */
export async function cachedScripts(page: Page): Promise<Script[]> {
  const files = await page.evaluate(async () => {
    await navigator.serviceWorker.ready
    const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)))
    const responses = (await Promise.all(opened.map((cache) => cache.matchAll()))).flat()
    return Promise.all(
      responses.map(async (response) => ({ url: response.url, text: await response.text() })),
    )
  })
  return files.filter(({ url }) => isScript(url))
}

/** Each file is compressed by itself, as it would travel. */
export function gzippedBytes(scripts: readonly Script[]): number {
  return scripts.reduce((sum, { text }) => sum + gzipSync(text).length, 0)
}
