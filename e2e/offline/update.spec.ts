import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { Device } from '../harness/device.ts'
import { startSolo } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

const updateWaits = ({ page }: Device) =>
  page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null)

test('an update waits until no tab is playing, and the match outlasts it @slow', async ({
  server,
  newDevice,
}) => {
  let release = 1
  const passOn = async (request: IncomingMessage, response: ServerResponse) => {
    const file = await fetch(`${server.origin}${request.url}`)
    response.writeHead(file.status, { 'Content-Type': file.headers.get('Content-Type') ?? 'text/plain' })
    response.write(Buffer.from(await file.arrayBuffer()))
    response.end(request.url === '/sw.js' ? `\n// Release ${release}` : '')
  }
  const host = createServer(
    (request, response) => void passOn(request, response).catch(() => response.destroy()),
  ).listen(0, '127.0.0.1')
  await once(host, 'listening')
  const origin = `http://127.0.0.1:${(host.address() as AddressInfo).port}`

  try {
    const player = await newDevice()
    const { page } = player
    await player.open(origin)
    await page.waitForFunction(() => navigator.serviceWorker.controller)
    await page.reload()
    await startSolo(player, 'maze', { monsters: '0' })
    const playing = await player.waitForPhase('playing')
    let loads = 0
    page.on('load', () => loads++)

    release = 2
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update())
    await expect.poll(() => updateWaits(player)).toBe(true)
    const idleTab = await Device.create(page.context())
    await idleTab.open(origin)
    await expect(idleTab.page.getByTestId('invite')).toBeVisible()
    const { tick } = player.lastFrame
    await player.waitForFrame('play to go on', (frame) => frame.tick > tick + 10)
    expect([loads, await updateWaits(player)]).toEqual([0, true])
    expect(player.frames.filter(({ at, phase }) => at > playing.at && phase !== 'playing')).toEqual([])

    await page.getByRole('button', { name: 'Leave' }).click()
    await expect.poll(() => loads).toBe(1)
    expect(await updateWaits(player)).toBe(false)
    await page.getByRole('link', { name: /^Continue/ }).click()
    expect((await player.waitForPhase('countdown')).tick).toBeGreaterThan(tick)
  } finally {
    host.close().closeAllConnections()
  }
})
