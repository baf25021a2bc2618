import { boardOf, expectNoTickUndone } from '../harness/frames.ts'
import { CORNER, waitForPlayerAt } from '../harness/maze.ts'
import { startStaticHost } from '../harness/server.ts'
import { startSolo } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

test('with the network off, a reload starts the app and a solo match continues', async ({
  server,
  phone: device,
}) => {
  const { page } = device
  await page.evaluate(() => navigator.serviceWorker.ready)

  await startSolo(device, 'maze', { monsters: '0' })
  await device.waitForPhase('playing')
  await device.steer('Up')
  await waitForPlayerAt('A', CORNER.topLeft, device)
  const before = device.lastFrame
  expect(before.scoreA).toBeGreaterThan(0)

  // With the server gone as well, nothing can be fetched by a route that the emulation misses.
  await server.stop()
  await page.context().setOffline(true)
  const response = await page.reload()
  expect(response?.fromServiceWorker()).toBe(true)

  const countdown = await device.waitForPhase('countdown', before.at)
  expect(boardOf(countdown)).toEqual(boardOf(before))
  await device.waitForPhase('playing', countdown.at)
  await device.steer('Right')
  await waitForPlayerAt('A', [1, 8], device)
  expect(device.lastFrame.scoreA).toBeGreaterThan(before.scoreA)
  expectNoTickUndone(device)
})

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
