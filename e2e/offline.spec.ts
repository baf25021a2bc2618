import { boardOf, expectNoTickUndone } from './harness/history.ts'
import { CORNER, waitForPlayerAt } from './harness/maze.ts'
import { startSolo } from './harness/start-game.ts'
import { expect, test } from './harness/test.ts'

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
