import type { Device } from '../harness/device.ts'
import { openPaired, startMaze } from '../harness/pairing.ts'
import { button } from '../harness/sheet.ts'
import { startSolo } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

declare global {
  var broken: boolean | undefined
}

/** Runs in the page. Once `broken` is set, no sprite can be drawn, and no stone can be put into the page. */
function prepareFaults(): void {
  function failIn(owner: object, method: string, applies: (...args: unknown[]) => boolean): void {
    const real = Reflect.get(owner, method) as (...args: unknown[]) => unknown
    Reflect.set(owner, method, function (this: unknown, ...args: unknown[]) {
      if (globalThis.broken && applies(...args)) throw new Error(`${method} is broken`)
      return real.apply(this, args)
    })
  }
  failIn(CanvasRenderingContext2D.prototype, 'clearRect', () => true)
  failIn(Element.prototype, 'setAttribute', (_, value) => String(value).includes('last stone'))
}

function breakPage({ page }: Device): Promise<void> {
  return page.evaluate(() => void (globalThis.broken = true))
}

/** The page must have logged this error and no other. It is taken off the list that fails a test at its end. */
async function expectCrash(device: Device, error: RegExp): Promise<void> {
  await expect(device.page.getByRole('alert')).toContainText('Nothing is lost')
  await expect(button(device, 'Try again')).toBeFocused()
  await expect.poll(() => device.faults).toEqual([expect.stringMatching(error)])
  Reflect.set(device.faults, 'length', 0)
}

test('a board that throws shows a way home, where the match waits with its last move @slow', async ({
  phone,
}) => {
  const { page } = phone
  await page.addInitScript(prepareFaults)
  await page.reload()
  await startSolo(phone, 'gomoku', {}, 'shared-device')
  await button(phone, 'A1, free').click()
  await expect(phone.board).toHaveAttribute('data-tick', '1')
  await breakPage(phone)
  await button(phone, 'B2, free').click()
  await expectCrash(phone, /^Logged: Error: setAttribute is broken/)

  await button(phone, 'Go to the home screen').click()
  await page.getByRole('link', { name: /Continue Gomoku/ }).click()
  await expect(button(phone, 'A1, Player A')).toBeVisible()
  await expect(button(phone, 'B2, Player B, last stone')).toBeVisible()
})

test('a frame that throws stops the match on both phones, and it goes on after @slow', async ({
  server,
  newDevice,
}) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await host.page.addInitScript(prepareFaults)
  await openPaired(host, guest, server.origin)
  await startMaze(host, guest, 0)
  await host.steer('Up')
  await guest.waitForFrame('a pellet eaten', ({ scoreA }) => scoreA > 1)
  await breakPage(host)
  await expectCrash(host, /^Logged: Error: clearRect is broken/)
  const stopped = await guest.waitForPhase('paused')

  await button(host, 'Try again').click()
  await expect(host.board).toHaveAttribute('data-phase', 'playing')
  const resumed = await guest.waitForFrame('a later tick', ({ tick }) => tick > stopped.tick)
  expect(resumed.scoreA).toBeGreaterThanOrEqual(stopped.scoreA)
})

test.describe(() => {
  // It would answer from its cache.
  test.use({ serviceWorkers: 'block' })

  test('a game whose code cannot be fetched opens at the next try @slow', async ({ phone }) => {
    const { page } = phone
    await page.route('**/kit-*.js', (route) => route.abort())
    await page.getByTestId('solo-snake').click()
    await expectCrash(phone, /^Logged: TypeError: Failed to fetch dynamically imported module/)
    await page.unrouteAll()
    await button(phone, 'Try again').click()
    await expect(page.getByTestId('start')).toBeVisible()
  })
})
