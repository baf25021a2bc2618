import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { build, type Rolldown } from 'vite'
import { ROOT } from '../../scripts/paths.mjs'
import type { GroupOptions } from '../../src/entries/index.ts'

declare const underTest: typeof import('../pages/library.ts')

const bundles = new Map<string, Promise<string>>()

async function bundle(entry: string, mode: string): Promise<string> {
  const [result] = (await build({
    configFile: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': JSON.stringify(mode) },
    build: { write: false, lib: { entry: join(ROOT, entry), formats: ['iife'], name: 'underTest' } },
  })) as Rolldown.RolldownOutput[]
  return result!.output[0].code
}

/** Opens a page of the server that is not the app, with the exports of a source file as the global `underTest`. */
export async function openWithModule(
  page: Page,
  origin: string,
  entry: string,
  mode = 'production',
): Promise<void> {
  if (!bundles.has(entry)) bundles.set(entry, bundle(entry, mode))
  await page.goto(`${origin}/healthz`)
  await page.addScriptTag({ content: await bundles.get(entry)! })
}

/** Loads a page with the library and no app. There, `underTest` holds the exports of pages/library.ts. */
export function loadLibrary(page: Page, origin: string): Promise<void> {
  return openWithModule(page, origin, 'e2e/pages/library.ts')
}

/** Joins the group and opens `underTest.store`. */
export function openStore(page: Page, options: GroupOptions): Promise<void> {
  return page.evaluate((given) => underTest.join(given).then(underTest.openStore), options)
}

/** Loads the page afresh and opens the store with no server, so it holds only what this device has. */
export async function openAlone(page: Page, origin: string, secret: string): Promise<void> {
  await loadLibrary(page, origin)
  await openStore(page, { secret })
}

export function keysIn(page: Page): Promise<string[]> {
  return page.evaluate(() => underTest.store.entries().map(([key]) => key))
}
