import type { Locator } from '@playwright/test'
import type { Device, Direction } from '../harness/device.ts'
import { boardOf, expectNoTickUndone, expectOneHistory, type Frame } from '../harness/frames.ts'
import { cellOf, CORNER, countMonsters, waitForPlayerAt } from '../harness/maze.ts'
import { openPaired } from '../harness/pairing.ts'
import { startSolo, startTogether } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

type Seat = 'A' | 'B'

// A match lasts until every life is lost, which takes far longer when a slow machine makes a player miss turns.
test.describe.configure({ timeout: 240_000 })

function lives(device: Device, count: string): Locator {
  return device.page.getByRole('img', { name: new RegExp(`: ${count} li(fe|ves)$`) })
}

/** The turns from a start of the first Arcade maze to the sleeping monsters. Each is kept until it is possible. */
function turnsToMonsters(seat: Seat, frame: Frame): Direction[] {
  const [row, column] = cellOf(seat, frame) ?? []
  if (row === undefined) return []
  const inwards = seat === 'A' ? 'Right' : 'Left'
  const atStart = row === 13 && (column === 1 || column === 13)
  if (atStart || (row === 9 && column !== 7)) return [inwards, 'Up']
  return row < 9 ? [inwards] : []
}

/** Running at the monsters only saves time: they also find a player who misses a turn. */
async function runAtMonsters(
  device: Device,
  seat: Seat,
  done: () => boolean | Promise<boolean>,
): Promise<void> {
  let steeredAt = -Infinity
  async function steerOnce(): Promise<boolean> {
    const turns = turnsToMonsters(seat, device.lastFrame)
    const { tick } = device.lastFrame
    // Inputs queue, a step each, so pressing faster than they drain would delay the next turn.
    if (turns.length > 0 && tick > steeredAt + turns.length) {
      steeredAt = tick
      for (const turn of turns) await device.steer(turn)
    }
    return done()
  }
  await device.waitUntil('the monsters', steerOnce, 120_000)
}

function runToResult(device: Device, seat: Seat): Promise<void> {
  return runAtMonsters(device, seat, () => device.lastFrame.phase === 'over')
}

function expectFixedGrid(device: Device, monsters: number): void {
  expect(device.frames.filter(({ grid }) => !/^[0-5]{225}$/.test(grid))).toEqual([])
  expect(new Set(device.frames.map(countMonsters))).toEqual(new Set([monsters]))
}

test('Arcade alone keeps its lives over a reload, and ends with a personal best @slow', async ({
  phone: device,
}) => {
  const { page } = device
  await device.useFakeClock()
  await page.getByTestId('solo-maze').click()
  await expect(page.getByTestId('option-mode')).toHaveValue('classic')
  await page.getByTestId('option-mode').selectOption('arcade')
  await page.getByTestId('option-monsters').selectOption('4')
  await page.getByTestId('start').click()
  await expect(page.getByText('Level 1 of 5')).toBeVisible()
  await expect(lives(device, '3')).toBeVisible()
  await device.waitForPhase('playing')

  await runAtMonsters(device, 'A', () => lives(device, '2').isVisible())
  await page.getByRole('button', { name: 'Pause' }).click()
  const before = await device.waitForPhase('paused')
  await page.reload()
  await expect(lives(device, '2')).toBeVisible()
  expect(boardOf(device.lastFrame)).toEqual(boardOf(before))
  await page.getByRole('button', { name: 'Resume' }).click()

  await runToResult(device, 'A')
  await expect(page.getByText('Out of lives on level 1')).toBeVisible()
  expectFixedGrid(device, 4)
  await page.getByRole('button', { name: 'Change game' }).click()
  await expect(page.getByTestId('solo-maze')).toContainText(
    `${device.lastFrame.scoreA} points in Arcade, 4 monsters`,
  )
})

test('Arcade on two devices reaches one result, with a reload of each @slow', async ({
  server,
  newDevice,
}) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await openPaired(host, guest, server.origin)
  await startTogether(host, guest, 'maze', { mode: 'arcade', monsters: '4' })
  await Promise.all([host.steer('Right'), guest.steer('Left')])
  await guest.waitForFrame('both to score', ({ scoreA, scoreB }) => scoreA > 0 && scoreB > 0)

  for (const reloaded of [guest, host]) {
    const since = Date.now()
    await reloaded.page.reload()
    for (const device of [host, guest]) {
      const countdown = await device.waitForPhase('countdown', since)
      await device.waitForPhase('playing', countdown.at)
    }
  }

  // One at a time, or they would block each other in the middle.
  await runAtMonsters(host, 'A', () => lives(host, '0').first().isVisible())
  await runToResult(guest, 'B')
  await host.waitForPhase('over')
  expect(boardOf(guest.lastFrame)).toEqual(boardOf(host.lastFrame))
  expectOneHistory(host, guest)
  for (const device of [host, guest]) {
    await expect(device.page.getByText('Out of lives on level 1')).toBeVisible()
    await expect(lives(device, '0')).toHaveCount(2)
    expectFixedGrid(device, 4)
    expectNoTickUndone(device)
  }
})

test('two players on one device steer by their own keys and their own pads', async ({ phone: device }) => {
  const { page } = device
  await device.useFakeClock()
  await startSolo(device, 'maze', { monsters: '0' }, 'shared-device')
  await device.waitForPhase('playing')
  await expect(page.getByText('Swipe on your side')).toBeVisible()

  await page.keyboard.press('KeyW')
  await page.keyboard.press('ArrowLeft')
  await waitForPlayerAt('A', CORNER.topLeft, device)
  await waitForPlayerAt('B', CORNER.bottomLeft, device)

  const rightButtons = page.getByRole('button', { name: 'Right' })
  await rightButtons.first().tap()
  await waitForPlayerAt('A', [1, 8], device)
  expect(cellOf('B', device.lastFrame)).toEqual(CORNER.bottomLeft)
  await rightButtons.last().tap()
  await waitForPlayerAt('B', CORNER.bottomRight, device)
  expect(device.lastFrame).toMatchObject({ scoreA: 19, scoreB: 11 })
})
