import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { ROOT } from '../../scripts/paths.mjs'
import { invite, startMaze } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'

async function saveSideBySide(page: Page, name: string, screens: Buffer[]): Promise<void> {
  const images = screens.map((screen) => `<img src="data:image/png;base64,${screen.toString('base64')}">`)
  await page.setViewportSize({ width: 1400, height: 800 })
  await page.setContent(`
    <style>
      main { display: inline-flex; gap: 16px; padding: 16px; background: #7c76b4 }
      img { width: ${900 / screens.length}px; border-radius: 18px }
    </style>
    <main>${images.join('')}</main>`)
  await page.locator('main').screenshot({ path: join(ROOT, 'docs', 'images', `${name}.jpg`), quality: 85 })
}

test.use({ serverHost: '0.0.0.0' })

test('pairing and playing', async ({ newDevice, server, page }) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await host.page.emulateMedia({ colorScheme: 'light' })
  await guest.page.emulateMedia({ colorScheme: 'dark' })
  await host.open(server.origin)
  await expect(host.page.getByTestId('invite')).toBeVisible()
  const screens = [await host.page.screenshot({ animations: 'disabled' })]
  const link = await invite(host, server.origin)
  screens.push(await host.page.screenshot({ animations: 'disabled' }))
  await guest.open(link)
  await expect(guest.linkStatus).toHaveAttribute('data-path', 'direct')
  screens.push(await guest.page.screenshot({ animations: 'disabled' }))
  await startMaze(host, guest, 2)
  await Promise.all([host.steer('Right'), guest.steer('Up')])
  await guest.waitForFrame('a few pellets to be eaten', (frame) => frame.scoreB >= 4)
  screens.push(await guest.page.screenshot())
  await saveSideBySide(page, 'pairing', screens)
})

test('the five games', async ({ newDevice, server, page }) => {
  const screens: Buffer[] = []
  for (const game of ['maze', 'snake', 'gomoku', 'hide', 'puzzle']) {
    const device = await newDevice()
    await device.page.emulateMedia({ colorScheme: screens.length % 2 === 0 ? 'dark' : 'light' })
    await device.open(server.origin)
    await device.page.getByTestId(`solo-${game}`).click()
    if (game === 'maze') await device.page.getByTestId('option-mode').selectOption('arcade')
    await device.page.getByTestId('start').click()
    await device.waitForPhase('playing')
    if (game === 'gomoku') {
      for (const [move, index] of [112, 96, 124, 110].entries()) {
        await device.page.getByRole('button', { name: ', free' }).nth(index).click()
        await device.waitForFrame('the reply', ({ tick }) => tick >= 2 * (move + 1))
      }
    } else {
      await device.steer('Right')
      await device.waitForFrame('a few ticks', ({ tick }) => tick >= 4)
    }
    screens.push(await device.page.screenshot())
    await device.page.close()
  }
  await saveSideBySide(page, 'games', screens)
})
