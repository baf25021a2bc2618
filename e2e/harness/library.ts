import type { Page } from '@playwright/test'
import type { GroupOptions } from '../../src/entries/index.ts'
import { openWithModule } from './bundle.ts'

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
