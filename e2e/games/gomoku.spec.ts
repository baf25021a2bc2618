import type { Locator } from '@playwright/test'
import type { Device } from '../harness/device.ts'
import { openPaired } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'

const point = ({ page }: Device, name: string): Locator => page.locator(`[aria-label^="${name},"]`)
const action = ({ page }: Device, name: string): Locator => page.getByRole('button', { name, exact: true })
const stones = ({ board }: Device): Locator => board.locator('.gomoku-stone')
const status = ({ page }: Device): Locator => page.locator('.gomoku-status')

async function startAlone(device: Device, origin: string, choices: Record<string, string>): Promise<void> {
  await device.open(origin)
  await device.page.getByTestId('solo-gomoku').click()
  for (const [id, label] of Object.entries(choices)) await device.page.getByTestId(id).selectOption({ label })
  await device.page.getByTestId('start').click()
  await expect(device.board).toHaveAttribute('data-phase', 'playing')
}

async function place(device: Device, name: string): Promise<void> {
  await expect(action(device, 'Hint')).toBeEnabled()
  await point(device, name).click()
  await expect(point(device, name)).not.toHaveAccessibleName(/free/)
}

test('against the computer: hint, undo, a reload and a result', async ({ server, newDevice }) => {
  const device = await newDevice()
  const { page } = device
  await startAlone(device, server.origin, { 'option-level': 'Hard' })
  await page.keyboard.press('Enter')
  await expect(stones(device)).toHaveCount(2)
  await action(device, 'Hint').click()
  await expect(status(device)).toContainText(/Hint: [A-O]\d/)
  await page.reload()
  await expect(stones(device)).toHaveCount(2)
  await action(device, 'Undo').click()
  await expect(stones(device)).toHaveCount(0)

  for (const name of ['A1', 'O1', 'A15', 'O15', 'C1', 'M1', 'C15', 'M15']) {
    await expect(page.getByText(/Your turn|Five in a row/)).toBeVisible()
    if ((await device.board.getAttribute('data-phase')) === 'over') break
    await place(device, name)
  }
  await expect(page.getByText('Computer wins')).toBeVisible()
  await expect(page.getByRole('button', { name: /in the winning row/ })).toHaveCount(5)
  await expect.poll(() => page.workers().length).toBe(0)
})

test.describe(() => {
  // The stand-in worker below is a blob, which the app's own policy forbids.
  test.use({ bypassCSP: true })

  test('the page responds while the computer thinks @slow', async ({ server, newDevice }) => {
    const device = await newDevice()
    const { page } = device
    // The real search may end before a slow machine has looked, so this worker computes without end first.
    await page.addInitScript(() => {
      window.Worker = class extends Worker {
        constructor(url: string | URL, options?: WorkerOptions) {
          const source = `import '${String(url)}'; for (;;);`
          super(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })), options)
        }
      }
    })
    await startAlone(device, server.origin, { 'option-level': 'Hard' })
    await page.keyboard.press('Enter')
    await expect.poll(() => page.workers().length).toBe(1)
    await device.steer('Left')
    await expect(point(device, 'G8')).toHaveAttribute('data-cursor')
    await expect(status(device)).toContainText('Computer is thinking')
    await action(device, 'Undo').click()
    await expect(stones(device)).toHaveCount(0)
    await expect.poll(() => page.workers().length).toBe(0)
  })
})

test('on one device a finger aims first, and edge stones are not clipped @slow', async ({
  server,
  newDevice,
}) => {
  const device = await newDevice()
  await startAlone(device, server.origin, { lineup: 'Two on this device', 'option-size': '16 × 16' })
  for (const [placed, name] of ['A1', 'P16'].entries()) {
    await point(device, name).tap()
    await expect(status(device)).toContainText(`Tap ${name} again`)
    await expect(stones(device)).toHaveCount(placed)
    await point(device, name).tap()
    await expect(stones(device)).toHaveCount(placed + 1)
  }
  for (const [width, height] of [
    [360, 740],
    [740, 360],
  ] as const) {
    await device.page.setViewportSize({ width, height })
    for (const stone of await stones(device).all()) await expect(stone).toBeInViewport({ ratio: 0.99 })
  }
  await action(device, 'Undo').click()
  await expect(point(device, 'P16')).toHaveAccessibleName('P16, free')
  await action(device, 'Resign').click()
  await action(device, 'Give up').click()
  await expect(device.page.getByText('Player A wins')).toBeVisible()
})

test('two devices play to a result, with a takeback and a reload of each', async ({ server, newDevice }) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await openPaired(host, guest, server.origin)
  await host.page.getByTestId('pick-gomoku').click()
  await host.page.getByTestId('seat-A').click()

  await place(host, 'D8')
  await place(guest, 'A1')
  await action(guest, 'Take back').click()
  await expect(action(host, 'Allow')).toBeVisible()
  await host.page.reload()
  await expect(stones(host)).toHaveCount(2)
  await action(host, 'Allow').click()
  await expect(stones(guest)).toHaveCount(1)

  for (const [own, reply] of ['DE', 'EF', 'FG', 'GH']) {
    await place(guest, `${own}9`)
    await place(host, `${reply}8`)
    if (own === 'E') await guest.page.reload()
  }
  await expect(host.page.getByText('You win')).toBeVisible()
  for (const device of [host, guest]) {
    await expect(device.page.getByText('Five in a row')).toBeVisible()
    await expect(stones(device)).toHaveCount(9)
  }
})

test('a computer that cannot start gets a message, and the match keeps @slow', async ({
  server,
  newDevice,
}) => {
  const device = await newDevice()
  const { page } = device
  await startAlone(device, server.origin, { 'option-level': 'Easy' })
  await page.evaluate(() => Reflect.deleteProperty(window, 'Worker'))
  await page.keyboard.press('Enter')
  await expect(page.getByRole('alert')).toContainText('This match can’t be shown')
  await page.getByRole('button', { name: 'Try again' }).click()
  await expect(stones(device)).toHaveCount(2)
})
