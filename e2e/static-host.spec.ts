import { startStaticHost } from './harness/other-servers.ts'
import { startSolo } from './harness/start-game.ts'
import { expect, test } from './harness/test.ts'

test('from a folder of a static host, every game starts offline after one visit', async ({ newDevice }) => {
  const site = await startStaticHost({ servers: [] })
  const device = await newDevice()
  const { page } = device
  const missing: string[] = []
  page.context().on('response', (response) => {
    if (response.status() >= 400) missing.push(response.url())
  })
  try {
    await device.open(site.url)
    expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).scope)).toBe(site.url)
    const manifestUrl = await page
      .locator('link[rel=manifest]')
      .evaluate((link: HTMLLinkElement) => link.href)
    const manifest = await (await page.request.get(manifestUrl)).json()
    for (const address of [manifest.start_url, manifest.scope])
      expect(new URL(address, manifestUrl).href).toBe(site.url)
  } finally {
    await site.stop()
  }

  await page.context().setOffline(true)
  for (const game of ['maze', 'snake', 'gomoku', 'hide', 'puzzle']) {
    await page.goto('about:blank')
    expect((await page.goto(site.url))?.fromServiceWorker()).toBe(true)
    await startSolo(device, game, {})
    await expect(device.board).toHaveAttribute('data-game', game)
  }
  // Par comes from a worker, which has to be cached too.
  await expect(page.getByText(/^Par \d+/)).toBeVisible()
  expect(missing).toEqual([])
})
