import type { Page } from '@playwright/test'
import { audit } from '../harness/audit.ts'
import { layoutFaults } from '../harness/layout-faults.ts'
import { button, openTab, say } from '../harness/sheet.ts'
import { expect, test } from '../harness/test.ts'

const TELEVISION = { width: 1920, height: 1080 }
const LEAST_FONT_PIXELS = 24

/** Runs in the page. */
function smallestFont(): number {
  const hasWords = ({ childNodes }: Element) =>
    [...childNodes].some((node) => node instanceof Text && node.data.trim())
  const shown = [...document.querySelectorAll('#app *')].filter(
    (element) => hasWords(element) && element.checkVisibility() && !element.closest('.spoken'),
  )
  return Math.min(...shown.map((element) => parseFloat(getComputedStyle(element).fontSize)))
}

async function expectToReadFromAfar(page: Page): Promise<void> {
  expect(await page.evaluate(layoutFaults)).toEqual([])
  expect(await page.evaluate(smallestFont)).toBeGreaterThanOrEqual(LEAST_FONT_PIXELS)
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(TELEVISION.height)
}

test('a big screen lets phones in by one code, shows their match, and takes no seat @slow', async ({
  server,
  newDevice,
}) => {
  const [screen, ann, ben] = [await newDevice(), await newDevice(), await newDevice()]
  const { page } = screen
  const link = page.getByTestId('invite-link')
  await page.setViewportSize(TELEVISION)
  await screen.open(server.origin)
  await page.getByTestId('big-screen').click()
  const code = await link.inputValue()
  expect((await page.getByRole('img', { name: 'QR code' }).boundingBox())!.width).toBeGreaterThan(800)
  await page.reload()
  await expect(link).toHaveValue(code)

  await Promise.all([ann.open(code), ben.open(code)])
  await expect(page.locator('.joined [data-here="true"]')).toHaveCount(2)
  await expect(ann.page.locator('.company li')).toHaveText([/you/, /Here/, 'Big screen'])
  await ann.page.getByTestId('option-monsters').selectOption('0')
  await ann.page.getByTestId('seat-A').click()
  await expect(screen.boardIn('playing')).toHaveAttribute('data-seat', 'watch')
  await expect(ben.board).toHaveAttribute('data-seat', 'B')
  expect((await screen.board.boundingBox())!.height).toBeGreaterThan(1000)
  await expectToReadFromAfar(page)

  await page.reload()
  await expect(screen.boardIn('playing')).toHaveAttribute('data-seat', 'watch')
  await button(screen, 'Show the code').click()
  await expect(link).not.toHaveValue(code)
  await button(screen, 'Show the match').click()
  await say(ben, 'Hello, sofa')
  await expect(page.getByTestId('said')).toContainText('Hello, sofa')
  await ben.page.keyboard.press('Escape')

  await button(ben, 'Leave').click()
  await expect(page.getByText('paused the game')).toBeVisible()
  await expectToReadFromAfar(page)
  await audit(page, 'big-screen-match')
  await page.clock.install()
  await button(ben, 'Leave and forfeit').click()
  await expect(page.getByTestId('outcome')).toContainText('wins')
  await expectToReadFromAfar(page)

  // Ann stays on her result, so only time brings the code back.
  await page.clock.fastForward(15_000)
  await expect(page.getByTestId('standings').locator('tbody tr')).toHaveCount(2)
  await expectToReadFromAfar(page)
  await audit(page, 'big-screen-code')

  const last = await link.inputValue()
  await page.getByTestId('play-here').click()
  await expect(page.getByTestId('start')).toBeVisible()
  await expect(ben.page.getByTestId('start')).toBeVisible()
  await ann.open(last)
  await expect(ann.page.getByText('This invite has already been used')).toBeVisible()
  await openTab(screen, 'People')
  await page.getByTestId('use-as-screen').click()
  await expect(link).not.toHaveValue(last)
  await expect(ben.page.getByTestId('start')).toBeHidden()
})
