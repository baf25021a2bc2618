import { openWithModule } from '../harness/bundle.ts'
import { expectMatchToEnd, pair, startMaze } from '../harness/pairing.ts'
import { startStaticHost, startStockSignalling } from '../harness/server.ts'
import { expect, test } from '../harness/test.ts'

declare const underTest: typeof import('../pages/stock-client.ts')

test("a match completes from a static host, through y-webrtc's own server @slow", async ({ newDevice }) => {
  const signalling = await startStockSignalling()
  const site = await startStaticHost({ servers: [signalling.url] })
  try {
    const [host, guest] = [await newDevice(), await newDevice()]
    for (const device of [host, guest]) device.allowedServers.add(signalling.url)
    await pair(host, guest, site.url)
    await startMaze(host, guest, 2)
    await expectMatchToEnd(host, guest)
  } finally {
    await Promise.all([signalling.stop(), site.stop()])
  }
})

test('two stock y-webrtc clients sync through our server @slow', async ({
  server: { origin },
  page: alice,
  browser,
}) => {
  const pages = { alice, bob: await browser.newPage() }
  for (const [name, page] of Object.entries(pages)) {
    await openWithModule(page, origin, 'e2e/pages/stock-client.ts')
    await page.evaluate(
      ([key, url]) => {
        underTest.notes.set(key, `from ${key}`)
        underTest.join(url)
      },
      [name, `${origin.replace('http', 'ws')}/signal`] as const,
    )
  }
  for (const page of Object.values(pages)) {
    await expect
      .poll(() => page.evaluate(() => underTest.notes.toJSON()))
      .toEqual({ alice: 'from alice', bob: 'from bob' })
  }
  await pages.bob.close()
})
