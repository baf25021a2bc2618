import type { Page } from '@playwright/test'
import { expect, type Visit } from '../examples.ts'

const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).click()
const nameOf = (page: Page) => page.evaluate(() => localStorage.getItem('name'))

/** Two browsers pair, one starts the other's page, and they play to the end through a reload and a closed tab. */
export async function journey(visit: Visit): Promise<void> {
  let first = await visit()
  const origin = first.url()
  const addDevice = async () => {
    await press(first, 'Add a device')
    await expect(first.getByRole('button', { name: 'Add a device' })).toBeHidden()
    return visit(await first.getByLabel('Open this link').inputValue())
  }

  // A link that was cut short leaves a page that works.
  await first.goto(`${origin}#cut`)
  await expect(first.getByRole('alert')).toHaveText('That link did not work. Ask for a new one.')
  const second = await addDevice()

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
  // More tabs of A show the same game, and do not speed it up.
  const tabs = [await first.context().newPage(), await first.context().newPage()]
  for (const tab of tabs) await tab.goto(origin)
  for (const tab of tabs) await expectSeats(tab, second)
  const took = await first.evaluate(async () => {
    const began = Date.now()
    document.getElementById('right').click()
    while (document.getElementById('A_Score').textContent !== '5') await new Promise(requestAnimationFrame)
    return Date.now() - began
  })
  expect(took).toBeGreaterThanOrEqual(4 * 165)
  for (const tab of tabs) await tab.close()
  await expectGame(5, 0)
  await press(second, 'Down')
  await expectGame(5, 4)
  await second.reload()
  await first.close()
  first = await first.context().newPage()
  await first.goto(origin)
  await expectSeats(first, second)
  await expectGame(5, 4)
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

  // Both press A in the same moment, and one of them gets it.
  for (const page of [first, second]) await press(page, 'Leave')
  const moment = Date.now() + 500
  await Promise.all(
    [first, second].map((page) =>
      page.getByRole('button', { name: /^Play as A/ }).evaluate((button: HTMLElement, at) => {
        // Spinning keeps the page from hearing the other's press first.
        while (Date.now() < at);
        button.click()
      }, moment),
    ),
  )
  for (const page of [first, second]) await expect(page.getByLabel('Maze')).toBeVisible()
  await expectGame(0, 0)
  const seats = () => Promise.all([first, second].map((page) => page.locator('#seat').innerText()))
  await expect.poll(async () => (await seats()).toSorted()).toEqual(['You are A', 'You are B'])

  // A third device cannot take the board from them.
  await press(first, 'Leave')
  const third = await addDevice()
  await expect(third.getByRole('listitem')).toHaveCount(2)
  await first.getByRole('button', { name: `Play as A with ${await nameOf(second)}` }).click()
  await expectSeats(first, second)
  await press(third, `Play as A with ${await nameOf(first)}`)
  await expect(third.getByRole('alert')).toHaveText(/under way|busy/)
  await expectGame(0, 0)

  await second.goto('about:blank')
  await expect(first.locator('#status')).toHaveText('Paused: the other device is away')
  await expect(first.locator('#pad')).toHaveAttribute('inert')

  // A link to another group leaves that game behind.
  const stranger = await visit()
  await press(stranger, 'Add a device')
  await first.goto(await stranger.getByLabel('Open this link').inputValue())
  await expect(first.getByRole('listitem')).toContainText(await nameOf(stranger))
}
