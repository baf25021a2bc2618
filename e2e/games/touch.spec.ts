// Real touches, which go through the browser's gesture recognition as a finger's do.
import type { Locator } from '@playwright/test'
import type { Device } from '../harness/device.ts'
import { button } from '../harness/sheet.ts'
import { startSolo } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

interface Finger {
  /** Quick, and lifted while it still moves. */
  flick: (from: Locator, dx: number, dy: number) => Promise<void>
  tap: (target: Locator) => Promise<void>
}

/** Events carry their own times, so a busy machine cannot slow a flick down or delay the tap after it. */
async function fingerOn({ page }: Device): Promise<Finger> {
  const devtools = await page.context().newCDPSession(page)
  let timestamp = Date.now() / 1000

  async function stroke(target: Locator, dx: number, dy: number, steps: number): Promise<void> {
    const box = (await target.boundingBox())!
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]
    const send = (type: 'touchStart' | 'touchMove' | 'touchEnd', share?: number): Promise<unknown> =>
      devtools.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: share === undefined ? [] : [{ x: x + dx * share, y: y + dy * share }],
        timestamp: (timestamp += 0.012),
      })
    timestamp += 0.1
    await send('touchStart', 0)
    for (let step = 1; step <= steps; step++) await send('touchMove', step / steps)
    await send('touchEnd')
  }

  return { flick: (from, dx, dy) => stroke(from, dx, dy, 4), tap: (target) => stroke(target, 0, 0, 0) }
}

test('a tap just after a flick counts, wherever the flick began @slow', async ({ phone }) => {
  await startSolo(phone, 'maze', { monsters: '0' })
  const finger = await fingerOn(phone)
  for (const from of [phone.board, button(phone, 'Left')]) {
    await expect(phone.boardIn('playing')).toBeVisible()
    await finger.flick(from, 160, 0)
    await finger.tap(button(phone, 'Pause'))
    await expect(phone.boardIn('paused')).toBeVisible()
    await button(phone, 'Resume').click()
  }
  expect(phone.lastFrame.scoreA).toBeGreaterThan(0)
})

test('a swipe on a puzzle tile moves that tile or none @slow', async ({ phone }) => {
  await startSolo(phone, 'puzzle', { size: '3' })
  await expect(button(phone, 'Hint')).toBeEnabled()
  const finger = await fingerOn(phone)
  const cells = phone.page.getByRole('gridcell')
  const { grid } = phone.lastFrame
  // The gap is at the bottom right. The first tile is out of line with it, and the second is swiped across its line.
  await finger.flick(cells.nth(0), 0, 80)
  await finger.flick(cells.nth(6), 0, 80)
  await finger.flick(cells.nth(6), 80, 0)
  await expect(phone.board).toHaveAttribute('data-grid', `${grid.slice(0, 6)}0${grid.slice(6, 8)}`)
  await expect(phone.board).toHaveAttribute('data-score-a', '2')
})
