import type { Browser, Page } from '@playwright/test'
import { createSecret } from '../../src/entries/index.ts'
import { openWithModule } from '../harness/bundle.ts'
import { expect, test } from '../harness/test.ts'
import { installCensus } from './census.ts'

declare const underTest: typeof import('../pages/reconnects.ts')

const JOINS = 200
const RECONNECTS = 1000
const ONE_OF_EACH = { peerConnections: 1, sockets: 1 }

async function openPage(browser: Browser, origin: string): Promise<Page> {
  const page = await browser.newPage()
  await page.addInitScript(installCensus)
  await openWithModule(page, origin, 'e2e/pages/reconnects.ts')
  return page
}

async function joinAtOnce(pages: readonly Page[]): Promise<void> {
  const secret = createSecret()
  await Promise.all(pages.map((page) => page.evaluate((given) => underTest.join(given), secret)))
}

test(`${JOINS} simultaneous joins give one link each`, async ({ browser, server }) => {
  const pages = [await openPage(browser, server.origin), await openPage(browser, server.origin)]
  for (let joins = 1; joins <= JOINS; joins++) {
    await joinAtOnce(pages)
    for (const page of pages) {
      expect(await page.evaluate(() => underTest.count())).toMatchObject({
        peers: 1,
        open: ONE_OF_EACH,
        peerConnectionsMade: joins,
      })
    }
    for (const page of pages) await page.evaluate(() => underTest.leave())
  }
  for (const page of pages) await page.close()
})

test(`after ${RECONNECTS} reconnects a page still connects, and holds nothing dead`, async ({
  browser,
  server,
}) => {
  const [flaky, steady] = [await openPage(browser, server.origin), await openPage(browser, server.origin)]
  await joinAtOnce([flaky, steady])
  for (let done = 0; done < RECONNECTS; done++) await flaky.evaluate(() => underTest.reconnect())

  await flaky.evaluate(() => underTest.store.put('still', 'here'))
  await expect.poll(() => steady.evaluate(() => underTest.store.get('still'))).toBe('here')
  for (const page of [flaky, steady]) {
    const countAfterCollection = () => page.requestGC().then(() => page.evaluate(() => underTest.count()))
    await expect
      .poll(countAfterCollection, { timeout: 60_000 })
      .toMatchObject({ peers: 1, open: ONE_OF_EACH, held: ONE_OF_EACH })
    expect((await countAfterCollection()).peerConnectionsMade).toBeGreaterThan(RECONNECTS)
  }
  for (const page of [flaky, steady]) await page.close()
})
