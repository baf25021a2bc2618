import type { Device, Direction } from '../harness/device.ts'
import { openPaired } from '../harness/pairing.ts'
import { startSolo, startTogether } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

const STEPS: Record<Direction, readonly [number, number]> = {
  Left: [0, -1],
  Up: [-1, 0],
  Right: [0, 1],
  Down: [1, 0],
}

function expectPlace({ page }: Device, row: number, column: number): Promise<void> {
  return expect(page.getByRole('img', { name: `You are in row ${row}, column ${column}.` })).toBeVisible()
}

/** Waits for each step before the next, so that no press is lost or taken for a key's repeat. */
async function walk(device: Device, [row, column]: [number, number], path: Direction[]): Promise<void> {
  for (const direction of path) {
    await device.page.keyboard.press(`Arrow${direction}`, { delay: 100 })
    await expectPlace(device, (row += STEPS[direction][0]), (column += STEPS[direction][1]))
  }
}

test('alone: a match against the bot ends in a replay, and the rematch swaps roles', async ({
  phone: device,
}) => {
  const { page } = device
  await device.useFakeClock()
  await startSolo(device, 'hide', { role: 'hider', seconds: '10' })
  await expect(page.getByText('Keep out of reach')).toBeVisible()

  await device.waitToSee(page.getByText(/Found after|Not caught in 10 s/), 40_000)
  expect(device.frames.some(({ phase, grid }) => phase === 'over' && !grid.includes('?'))).toBe(true)
  await expect(page.getByRole('button', { name: 'Skip replay' })).toBeVisible()
  await page.getByRole('button', { name: 'Rematch' }).click()
  await expect(page.getByText('Find the hider')).toBeVisible()
})

test('two devices: places and mines outlast a reload of each, and the host stays hidden @slow', async ({
  server,
  newDevice,
}) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await openPaired(host, guest, server.origin)
  await startTogether(host, guest, 'hide', { map: 'classic', seconds: '60' })

  await host.page.keyboard.press('e')
  await guest.page.getByRole('button', { name: 'Lay a mine, 3 left' }).click()
  await Promise.all([walk(host, [6, 1], ['Up', 'Right']), walk(guest, [6, 10], ['Left', 'Left'])])

  for (const reloaded of [guest, host]) {
    const since = Date.now()
    await reloaded.page.reload()
    for (const device of [host, guest]) {
      const countdown = await device.waitForPhase('countdown', since)
      await device.waitForPhase('playing', countdown.at)
      await expect(device.page.getByRole('button', { name: 'Lay a mine, 2 left' })).toBeVisible()
    }
    await Promise.all([expectPlace(host, 5, 2), expectPlace(guest, 6, 8)])
  }
  expect(guest.frames.filter(({ grid }) => grid.includes('S'))).toEqual([])

  await walk(host, [5, 2], ['Right', 'Right', 'Right', 'Right', 'Right', 'Down'])
  await expect(guest.page.getByText('Seen! Run!')).toBeVisible()
  await host.steer('Right')
  await expect(host.page.getByText('You win')).toBeVisible()
  for (const { page } of [host, guest]) {
    await expect(page.getByText(/Found after/)).toBeVisible()
    await expect(page.getByRole('button', { name: /replay/i })).toBeVisible()
  }
})
