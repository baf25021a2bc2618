import type { BrowserContext, Page } from '@playwright/test'
import { createSecret } from '../../src/entries/index.ts'
import { loadLibrary, openStore } from '../harness/bundle.ts'
import { expect, test } from '../harness/test.ts'

declare const underTest: typeof import('../pages/library.ts')

test('a copy of a browser profile is listed as a device of its own, and a second tab is not @slow', async ({
  server,
  browser,
}) => {
  const options = { secret: createSecret(), servers: [`${server.origin.replace('http', 'ws')}/signal`] }
  async function openTab(context: BrowserContext, deviceName: string): Promise<Page> {
    const tab = await context.newPage()
    await loadLibrary(tab, server.origin)
    await openStore(tab, { ...options, deviceName })
    return tab
  }
  const listedBy = (tab: Page): Promise<string[]> =>
    tab.evaluate(() => underTest.group.peers().map(({ name, path }) => `${name} ${path}`))

  const [other, first] = [await browser.newContext(), await browser.newContext()]
  const observer = await openTab(other, 'observer')
  const phone = await openTab(first, 'phone')
  await openTab(first, 'phone')
  await expect.poll(() => listedBy(observer)).toEqual(['phone direct'])

  const copied = await browser.newContext({ storageState: await first.storageState({ indexedDB: true }) })
  await openTab(copied, 'copy')
  await openTab(copied, 'copy')
  await expect.poll(() => listedBy(observer)).toEqual(['phone direct', 'copy direct'])
  await expect.poll(() => listedBy(phone)).toEqual(['observer direct', 'copy direct'])
  const [id, copyId] = await observer.evaluate(() => underTest.group.peers().map((peer) => peer.id))
  expect(copyId).toBe(`${id}-2`)
  for (const context of [other, first, copied]) await context.close()
})
