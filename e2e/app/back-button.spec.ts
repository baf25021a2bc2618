import type { Device } from '../harness/device.ts'
import { invite, pair } from '../harness/pairing.ts'
import { button, openTab } from '../harness/sheet.ts'
import { startSolo, startTogether } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

/** Waits until the history has its spare entry, or has given it up. That takes less time than a finger does. */
function settled({ page }: Device, spare: boolean): Promise<void> {
  return expect.poll(() => page.evaluate(() => history.state !== null)).toBe(spare)
}

async function back(device: Device, spare: boolean): Promise<void> {
  await settled(device, spare)
  await device.page.goBack()
}

async function expectHomeThenExit(device: Device): Promise<void> {
  await expect(device.page.getByTestId('invite')).toBeVisible()
  await back(device, false)
  await expect(device.page).toHaveURL('about:blank')
}

test('from a solo match it goes home with the match kept, and Leave adds no entry @slow', async ({
  phone,
}) => {
  const { page, board } = phone
  await startSolo(phone, 'gomoku', {}, 'shared-device')
  await button(phone, 'H8, free').click()
  await expect(board).toHaveAttribute('data-tick', '1')
  await back(phone, false)
  await page.getByRole('link', { name: /Continue Gomoku/ }).click()
  await expect(button(phone, 'H8, Player A, last stone')).toBeVisible()
  await page.reload()
  await button(phone, 'Leave').click()
  await expectHomeThenExit(phone)
})

test('with a partner it closes the sheet, then the question, and then sets the match aside @slow', async ({
  server,
  newDevice,
}) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  const question = host.page.getByRole('dialog', { name: 'Leave this match?' })
  await pair(host, guest, server.origin)
  await startTogether(guest, host, 'maze', { monsters: '0' })
  const sheet = await openTab(host, 'Chat')
  await back(host, true)
  await expect(sheet).toBeHidden()

  await settled(host, false)
  await button(host, 'Leave').click()
  await expect(question).toBeVisible()
  await expect(guest.page.getByText(/paused the game/)).toBeVisible()
  await back(host, true)
  await expect(question).toBeHidden()

  await settled(host, false)
  await host.page.reload()
  await expect(button(host, 'Resume')).toBeVisible()
  await back(host, false)
  await expect(guest.linkStatus).toHaveAttribute('data-path', 'none')
  await expect(guest.board).toHaveAttribute('data-phase', 'paused')

  await host.page.getByTestId('partner').getByRole('link').click()
  await button(host, 'Leave').click()
  await button(host, 'Leave and forfeit').click()
  await expect(guest.page.getByText('You win')).toBeVisible()
  await expect(host.page.getByTestId('seat-A')).toBeVisible()
  await back(host, false)
  await expectHomeThenExit(host)
})

test('a dialog leaves no entry behind, however it goes @slow', async ({ server, newDevice }) => {
  const [phone, partner] = [await newDevice(), await newDevice()]
  const { page } = phone
  const edit = page.getByRole('button', { name: /^Rename or forget/ })
  await pair(phone, partner, server.origin)
  await back(phone, false)

  await edit.click()
  await button(phone, 'Forget…').click()
  await back(phone, true)
  await expect(page.getByRole('dialog')).toBeHidden()
  await expect(edit).toBeFocused()
  await edit.click()
  await button(phone, 'Done').click()
  await settled(phone, false)

  await edit.click()
  await settled(phone, true)
  await page.reload()
  await expect(edit).toBeVisible()
  await page.evaluate(() => history.back())
  await expect(page).toHaveURL('about:blank')
})

test('pairing from a dialog leaves neither the dialog nor the invite behind @slow', async ({
  server,
  newDevice,
}) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await invite(host, server.origin)
  const code = await host.page.getByTestId('invite-code').innerText()
  await guest.open(`${server.origin}/#/enter`)
  await guest.page.getByLabel('Six-digit code or link').fill(code)
  await button(guest, 'Join').click()
  await button(host, 'Yes, pair').click()
  await expect(host.page.getByTestId('seat-A')).toBeVisible()
  await back(host, false)
  await expectHomeThenExit(host)
})
