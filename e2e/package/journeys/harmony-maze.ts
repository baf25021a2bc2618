import type { Page } from '@playwright/test'
import { expect, type Visit } from '../examples.ts'

const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).click()

/** Two browsers pair, one starts the other's page, and they play to the end through a reload of each. */
export async function journey(visit: Visit): Promise<void> {
  const first = await visit()
  await press(first, 'Add a device')
  const second = await visit(await first.getByLabel('Open this link').inputValue())

  const expectSeats = async (a: Page, b: Page) => {
    await expect(a.getByRole('heading', { name: 'You are A' })).toBeVisible()
    await expect(b.getByRole('heading', { name: 'You are B' })).toBeVisible()
  }
  const expectGame = async (scoreA: number, scoreB: number, status = 'Steer with the arrows') => {
    for (const page of [first, second]) {
      await expect(page.getByLabel("A's score")).toHaveText(String(scoreA))
      await expect(page.getByLabel("B's score")).toHaveText(String(scoreB))
      await expect(page.locator('#status')).toHaveText(status)
    }
  }

  await press(first, /^Play as A/)
  await expectSeats(first, second)
  await expectGame(0, 0)

  // Each runs until a wall stops it. The monster sleeps until ten pellets are eaten.
  await press(first, 'Right')
  await expectGame(5, 0)
  await press(second, 'Down')
  await expectGame(5, 4)
  for (const page of [first, second]) {
    await page.reload()
    await expectSeats(first, second)
    await expectGame(5, 4)
  }
  await first.keyboard.press('ArrowDown')
  await expectGame(7, 4, 'A wins')
  const [here, there] = await Promise.all([first, second].map((page) => page.getByLabel('Maze').innerHTML()))
  expect(here).toBe(there)

  // The next game, with the seats swapped, keeps nothing of this one.
  await press(first, 'Leave')
  await expect(second.locator('#status')).toHaveText('The other player has left')
  await press(first, /^Play as B/)
  await expectSeats(second, first)
  await expectGame(0, 0)
  await first.keyboard.press('s')
  await expectGame(0, 4)

  await second.goto('about:blank')
  await expect(first.locator('#status')).toHaveText('Paused until the other device is back')
}
