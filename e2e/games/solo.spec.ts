import { Device } from '../harness/device.ts'
import { openPaired } from '../harness/pairing.ts'
import { button } from '../harness/sheet.ts'
import { startSolo } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

test('each game keeps its match and its choices, also for a second tab @slow', async ({ phone, server }) => {
  const { page, board } = phone
  await startSolo(phone, 'gomoku', { size: '16' }, 'shared-device')
  await button(phone, 'A1, free').click()
  await expect(board).toHaveAttribute('data-tick', '1')

  const tab = await Device.create(page.context())
  await tab.open(server.origin)
  await tab.page.getByTestId('solo-puzzle').click()
  await button(tab, 'Play here').click()
  await tab.page.getByTestId('start').click()
  await expect(tab.board).toHaveAttribute('data-game', 'puzzle')
  const { grid } = await tab.waitForPhase('countdown', 0)
  await button(phone, 'Take it back').click()
  await expect(button(phone, 'A1, Player A, last stone')).toBeVisible()
  expect(tab.faults).toEqual([])
  await tab.page.close()

  await button(phone, 'Leave').click()
  await expect(page.getByRole('link', { name: /^Continue/ })).toHaveText([/Gomoku/, /Puzzle/])
  await page.reload()
  await page.getByRole('link', { name: 'Continue Puzzle' }).click()
  await expect(board).toHaveAttribute('data-grid', grid)
  await button(phone, 'Leave').click()

  await page.getByTestId('solo-gomoku').click()
  await expect(page.getByTestId('option-size')).toHaveValue('16')
  await expect(page.getByTestId('lineup')).toHaveValue('shared-device')
  await expect(page.getByTestId('start')).toHaveText('Erase that match and start anew')
  await page.keyboard.press('Space')
  await expect(board).toHaveAttribute('data-tick', '1')
  await button(phone, 'Resign').click()
  await expect(page.getByText('Player B, give up?')).toBeVisible()
  await button(phone, 'Give up').click()
  await button(phone, 'Change game').click()
  await expect(page.getByRole('link', { name: /^Continue/ })).toHaveText([/Puzzle/])
})

test('a second tap on a game’s card does not erase its match @slow', async ({ phone }) => {
  const { page } = phone
  const erase = page.getByTestId('start')
  await page.emulateMedia({ reducedMotion: 'reduce' })
  await startSolo(phone, 'gomoku', {})
  await button(phone, 'Leave').click()
  // With animations stopped, the screen stays as it is in its first moment.
  const devTools = await page.context().newCDPSession(page)
  await devTools.send('Animation.setPlaybackRate', { playbackRate: 0 })
  await page.getByTestId('solo-gomoku').click()
  await expect(erase).toHaveCSS('pointer-events', 'none')
  await devTools.send('Animation.setPlaybackRate', { playbackRate: 1 })
  await expect(erase).toHaveCSS('pointer-events', 'auto')

  // The shadow of a button that stays in sight would cover the option under this one.
  await expect(button(phone, 'Continue your match')).toHaveCSS('box-shadow', 'none')
})

test("a room's lobby offers each game as it was last set up @slow", async ({ server, newDevice }) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  const { page } = host
  await openPaired(host, guest, server.origin)
  await page.getByTestId('option-monsters').selectOption('4')
  await page.getByTestId('pick-puzzle').click()
  await button(host, 'Fox').click()
  await page.reload()
  await expect(page.getByTestId('option-monsters')).toHaveValue('4')
  await page.getByTestId('pick-puzzle').click()
  await page.getByTestId('seat-A').click()
  await expect(guest.page.getByAltText('The finished picture: Fox')).toBeVisible()
})
