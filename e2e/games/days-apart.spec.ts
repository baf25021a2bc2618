import type { Locator } from '@playwright/test'
import type { Device } from '../harness/device.ts'
import { openPaired, startMaze } from '../harness/pairing.ts'
import { button } from '../harness/sheet.ts'
import { expect, testWithMailbox as test } from '../harness/test.ts'

const stones = ({ board }: Device): Locator => board.locator('.gomoku-stone')

async function place(device: Device, name: string): Promise<void> {
  await expect(button(device, 'Hint')).toBeEnabled()
  await button(device, `${name}, free`).click()
}

async function close({ page }: Device): Promise<void> {
  await expect(page.getByTestId('away-note')).toHaveAttribute('data-state', 'sent')
  await page.goto('about:blank')
}

async function comeBack(device: Device, origin: string, news: string): Promise<void> {
  await device.open(origin)
  await device.page.getByTestId('partner').getByRole('link', { name: news }).click()
}

test('gomoku is played to its end with no two pages open together', async ({ server, newDevice }) => {
  const [ann, ben] = [await newDevice(), await newDevice()]
  const turn = (device: Device) => comeBack(device, server.origin, 'Gomoku: your turn')
  await openPaired(ann, ben, server.origin)
  await ben.page.goto('about:blank')
  await expect(ann.linkStatus).toHaveAttribute('data-path', 'none')
  await ann.page.getByTestId('pick-gomoku').click()
  await ann.page.getByTestId('seat-A').click()
  await place(ann, 'H8')
  await close(ann)

  await turn(ben)
  await expect(ben.board).toHaveAttribute('data-seat', 'B')
  await place(ben, 'A1')
  await button(ben, 'Take back').click()
  await close(ben)

  await turn(ann)
  await button(ann, 'Allow').click()
  await close(ann)

  await turn(ben)
  await expect(stones(ben)).toHaveCount(1)
  await place(ben, 'H9')
  await close(ben)

  await turn(ann)
  await button(ann, 'Resign').click()
  await button(ann, 'Give up').click()
  await expect(ann.page.getByText('Ben wins')).toBeVisible()
  await close(ann)

  await comeBack(ben, server.origin, 'Gomoku: see how it ended')
  await expect(ben.page.getByText('You win')).toBeVisible()
  await ben.page.goBack()
  await expect(ben.page.getByTestId('partner')).not.toContainText('Gomoku')
  await ben.page.getByTestId('history').click()
  await expect(ben.page.getByTestId('kept-match')).toHaveText([/Gomoku · Won.*Against Ann/])
  await ben.page.getByTestId('kept-match').click()
  await expect(ben.page.getByRole('slider')).toHaveAttribute('max', '6')
})

test('another game does not replace it @slow', async ({ server, newDevice }) => {
  const [ann, ben] = [await newDevice(), await newDevice()]
  await openPaired(ann, ben, server.origin)
  await ann.page.getByTestId('pick-gomoku').click()
  await ann.page.getByTestId('seat-A').click()
  await place(ann, 'H8')
  await expect(stones(ben)).toHaveCount(1)
  await button(ann, 'Leave').click()
  await expect(ann.page.getByTestId('turn-game')).toContainText('Ben’s turn')

  await startMaze(ann, ben, 0)
  await expect(ben.board).toHaveAttribute('data-game', 'maze')
  await button(ben, 'Leave').click()
  await button(ben, 'Leave and forfeit').click()
  await ben.page.getByRole('button', { name: /^Your turn/ }).click()
  await expect(stones(ben)).toHaveCount(1)
})
