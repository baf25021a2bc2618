import { expectOneHistory } from '../harness/frames.ts'
import { CORNER, waitForPlayerAt } from '../harness/maze.ts'
import { invite, pair, startMaze } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'

test.use({ serverHost: '0.0.0.0' })

test('pairing and play work on a plain-http LAN address', async ({ server, newDevice }) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await pair(host, guest, server.lanOrigin!)
  for (const { page } of [host, guest]) expect(await page.evaluate(() => isSecureContext)).toBe(false)

  await startMaze(host, guest, 0)
  await Promise.all([host.steer('Up'), guest.steer('Up')])
  await waitForPlayerAt('A', CORNER.topLeft, host, guest)
  await waitForPlayerAt('B', CORNER.topRight, host, guest)
  expectOneHistory(host, guest)
})

test('an invite made on localhost names the LAN address and pairs from there @slow', async ({
  server,
  newDevice,
}) => {
  const [laptop, phone] = [await newDevice(), await newDevice()]
  const link = await invite(laptop, server.origin)
  expect(new URL(link).origin).toBe(server.lanOrigin)

  await phone.open(link)
  for (const device of [laptop, phone]) await expect(device.linkStatus).toHaveAttribute('data-path', 'direct')
})
