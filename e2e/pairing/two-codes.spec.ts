import type { Locator } from '@playwright/test'
import { readOffer, writeOffer } from '../../src/pairing/offline/offline-code.ts'
import { cameraUses, fitCamera, pointCamera, type CameraKind } from '../harness/camera.ts'
import type { Device } from '../harness/device.ts'
import { button } from '../harness/sheet.ts'
import { expect, test } from '../harness/test.ts'

const qrCode = ({ page }: Device): Locator => page.getByRole('img', { name: 'QR code for the other device' })
const codeText = ({ page }: Device): Promise<string> => page.getByLabel('send the code as text').inputValue()
const stones = ({ board }: Device): Locator => board.locator('.gomoku-stone')

async function open(device: Device, origin: string, camera: CameraKind): Promise<void> {
  await fitCamera(device, camera)
  await device.open(`${origin}/#/offline`)
  await expect(button(device, 'Show a code')).toBeVisible()
}

async function stopClock({ page }: Device): Promise<void> {
  await page.clock.pauseAt(Date.now() + 3_600_000)
}

async function expectLinked(...devices: Device[]): Promise<void> {
  for (const device of devices) await expect(device.linkStatus).toHaveAttribute('data-path', 'direct')
}

async function scanBothCodes(first: Device, second: Device): Promise<void> {
  await button(first, 'Show a code').click()
  await button(second, 'Scan a code').click()
  await expect(qrCode(first)).toBeVisible()
  await pointCamera(second, first)
  await expect(qrCode(second)).toBeVisible()
  await pointCamera(first, second)
  await button(first, 'Next: scan their reply').click()
  await expectLinked(first, second)
}

async function paste(device: Device, text: string): Promise<void> {
  await device.page.getByLabel('Paste the other device’s code').fill(text)
  await button(device, 'Use this code').click()
}

async function place(device: Device, name: string): Promise<void> {
  const point = device.page.locator(`[aria-label^="${name},"]`)
  await expect(button(device, 'Hint')).toBeEnabled()
  await point.click()
  await expect(point).not.toHaveAccessibleName(/free/)
}

test('with no server, two scans start a match and two more resume it', async ({ server, newDevice }) => {
  test.slow()
  const [host, guest] = [await newDevice(), await newDevice()]
  for (const device of [host, guest]) {
    await fitCamera(device, 'working')
    await device.open(server.origin)
    await device.page.evaluate(() => navigator.serviceWorker.ready)
  }
  await server.stop()
  for (const { page } of [host, guest]) {
    expect((await page.reload())?.fromServiceWorker()).toBe(true)
    await page.goto(`${server.origin}/#/offline`)
  }

  await scanBothCodes(host, guest)
  for (const device of [host, guest]) expect(await cameraUses(device)).toEqual([false])
  await host.page.getByTestId('pick-gomoku').click()
  await host.page.getByTestId('seat-A').click()
  await place(host, 'D8')
  await place(guest, 'D9')
  await expect(stones(host)).toHaveCount(2)

  await host.page.reload()
  await expect(guest.linkStatus).not.toHaveAttribute('data-path', 'direct')
  for (const { page } of [host, guest]) await page.goto(`${server.origin}/#/offline`)
  await scanBothCodes(guest, host)
  for (const column of 'EFG') {
    await place(host, `${column}8`)
    await place(guest, `${column}9`)
  }
  await place(host, 'H8')
  await expect(host.page.getByText('You win')).toBeVisible()
  for (const device of [host, guest]) await expect(stones(device)).toHaveCount(9)
})

test('pasted codes pair, even if one device names no address', async ({ server, newDevice }) => {
  const [first, second] = [await newDevice(), await newDevice()]
  for (const device of [first, second]) await open(device, server.origin, 'denied')
  await button(first, 'Show a code').click()
  const { description, invite } = readOffer(await codeText(first))
  // As on a phone that hosts the hotspot.
  const offer = writeOffer({ description: { ...description, addresses: [] }, invite })

  await button(second, 'Scan a code').click()
  await paste(second, offer.slice(0, -5))
  await expect(second.page.getByText('The end of that code is missing')).toBeVisible()
  await paste(second, `Here it is: ${offer} See you`)
  await button(first, 'Next: scan their reply').click()
  await paste(first, await codeText(second))
  await expectLinked(first, second)
})

test('when no link forms, both devices say what to try within 10 s @slow', async ({ server, newDevice }) => {
  const [first, second] = [await newDevice(), await newDevice()]
  for (const device of [first, second]) {
    await device.page.clock.install()
    await open(device, server.origin, 'denied')
  }
  await button(first, 'Show a code').click()
  await second.page.goto(server.origin)
  await second.page.goto(`${server.origin}/#/offline/${await codeText(first)}`)
  const reply = await codeText(second)
  await second.page.clock.runFor(10_000)
  await expect(second.page.getByText(/same Wi-Fi or hotspot.*swap who hosts/)).toBeVisible()
  await second.page.setViewportSize({ width: 740, height: 360 })
  await expect(qrCode(second)).toBeInViewport({ ratio: 0.99 })
  await button(second, 'Start again').click()

  await stopClock(first)
  await button(first, 'Next: scan their reply').click()
  await paste(first, reply)
  await expect(first.page.getByText('Connecting…')).toBeVisible()
  await first.page.clock.runFor(10_000)
  await expect(first.page.getByRole('alert')).toContainText(/can’t reach.*same Wi-Fi.*swap who hosts/)
})

for (const [description, camera, cause] of [
  ['is denied', 'denied', 'not allowed'],
  ['is missing', 'missing', 'no camera'],
  ['gives no frames', 'frozen', 'no picture'],
  ['gives only flat frames', 'working', 'no picture'],
] as const) {
  test(`a camera that ${description} offers pasting within 3 s @slow`, async ({ server, newDevice }) => {
    const device = await newDevice()
    const { page } = device
    await page.clock.install()
    await open(device, server.origin, camera)
    await stopClock(device)
    await button(device, 'Scan a code').click()
    await expect(page.getByTestId('scanner')).toBeVisible()
    if (camera === 'working') {
      await page.clock.runFor(200)
      await expect(page.locator('video')).toHaveJSProperty('videoWidth', 720)
    }
    await page.clock.runFor(2800)
    await expect(page.getByRole('alert')).toContainText(cause)
    await expect(page.getByLabel('Paste the other device’s code')).toBeVisible()
  })
}
