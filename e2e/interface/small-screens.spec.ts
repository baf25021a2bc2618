// What the tour of the screens does not reach, and what must be large rather than merely fit.
import { audit, lengthenResult, resize, SHORT } from '../harness/audit.ts'
import { openPaired } from '../harness/pairing.ts'
import { button } from '../harness/sheet.ts'
import { startSolo, startTogether } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

const LAYOUT_ONLY = { axe: false }

test.use({ serviceWorkers: 'block', contextOptions: { reducedMotion: 'reduce' } })

test('gomoku’s board fills a short screen, and has its coordinates on its lines @slow', async ({ phone }) => {
  const { page, board } = phone
  await startSolo(phone, 'gomoku', {})
  await phone.waitForPhase('playing')
  for (const size of SHORT) {
    await resize(page, size)
    const point = (await button(phone, 'C12, free').boundingBox())!
    const letter = (await board.getByText('C', { exact: true }).boundingBox())!
    const number = (await board.getByText('12', { exact: true }).boundingBox())!
    expect(15 * point.width).toBeGreaterThan(0.88 * Math.min(size.width, size.height))
    expect(letter.x + letter.width / 2).toBeCloseTo(point.x + point.width / 2, 0)
    expect(number.y + number.height / 2).toBeCloseTo(point.y + point.height / 2, 0)
  }
})

test('the longest line of hide and seek fits, and does not move the board @slow', async ({ phone }) => {
  const { page, board } = phone
  await startSolo(phone, 'hide', { seconds: '60' })
  await phone.waitForPhase('playing')
  await page.keyboard.press('Escape')
  await phone.waitForPhase('paused')
  await resize(page, SHORT[2])
  const before = await board.boundingBox()
  // A real sighting would take a search of the garden.
  await page.locator('.hide-status').evaluate((status) => {
    status.textContent = 'There! Catch them!'
    status.dataset.alarm = 'true'
  })
  expect(await board.boundingBox()).toEqual(before)
  await audit(page, 'hide-alarm', LAYOUT_ONLY)
})

for (const [game, options] of [
  ['hide', { seconds: '60' }],
  ['snake', { wrap: 'true', level: '1' }],
] as const) {
  test(`paired ${game} fits with the picker, a request, a pause, the chat and a result @slow`, async ({
    server,
    newDevice,
  }) => {
    const [host, guest] = [await newDevice(), await newDevice()]
    const { page } = host
    await openPaired(host, guest, server.origin)
    await startTogether(host, guest, game, options)
    await guest.page.keyboard.press('r')
    await expect(button(host, 'Agree')).toBeVisible()
    await audit(page, `paired-${game}-request`, LAYOUT_ONLY)
    await guest.page.keyboard.press('Escape')
    await host.waitForPhase('paused')
    await audit(page, `paired-${game}-paused`, LAYOUT_ONLY)
    await page.getByTestId('open-chat').click()
    await button(host, 'React').click()
    await audit(page, `paired-${game}-chat`, LAYOUT_ONLY)
    await page.locator('.sheet-bar .icon-button').click()
    await button(guest, 'Leave').click()
    await button(guest, 'Leave and forfeit').click()
    await host.waitForPhase('over')
    await lengthenResult(page)
    await audit(page, `paired-${game}-result`, LAYOUT_ONLY)
  })
}

test('Escape and a tap outside close the reaction picker, and pause nothing @slow', async ({
  server,
  newDevice,
}) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  const { page, board } = host
  const [opener, choice] = [button(host, 'React'), button(host, 'Wow')]
  await openPaired(host, guest, server.origin)
  await startTogether(host, guest, 'puzzle', {})
  await expect(choice).toBeHidden()

  await opener.tap()
  await expect(choice).toBeVisible()
  await host.linkStatus.tap()
  await expect(choice).toBeHidden()

  await opener.press('Enter')
  await page.keyboard.press('Tab')
  await expect(button(host, 'Nice')).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(opener).toBeFocused()
  await expect(board).toHaveAttribute('data-phase', 'playing')

  // Safari leaves the focus on the board when a button is tapped.
  await opener.tap()
  await board.press('Escape')
  await expect(choice).toBeHidden()
  await expect(board).toHaveAttribute('data-phase', 'playing')
  await page.keyboard.press('Escape')
  await expect(board).toHaveAttribute('data-phase', 'paused')
})
