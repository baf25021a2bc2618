import { expectOneHistory } from '../harness/frames.ts'
import { CORNER, cellOf, countMonsters, waitForPlayerAt } from '../harness/maze.ts'
import { pair, startMaze } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'

test('the pairing screen shows both device names', async ({ server, newDevice }) => {
  const [alice, bob] = [await newDevice(), await newDevice()]
  const devices = { 'Kitchen tablet': alice, 'Phone of Bob': bob }
  for (const [name, device] of Object.entries(devices)) {
    await device.open(server.origin)
    const field = device.page.getByRole('textbox', { name: 'Your name' })
    await field.fill(name)
    await field.press('Enter')
  }

  await pair(alice, bob, server.origin)

  for (const { page } of [alice, bob]) {
    for (const name of Object.keys(devices)) await expect(page.getByText(name, { exact: true })).toBeVisible()
  }
})

test('steering on either device moves its own player and no other', async ({ server, newDevice }) => {
  const [inviter, joiner] = [await newDevice(), await newDevice()]
  await pair(inviter, joiner, server.origin)
  // Who invited has no bearing on who hosts.
  const [host, guest] = [joiner, inviter]
  await startMaze(host, guest, 0)
  expect([host.lastFrame.seat, guest.lastFrame.seat]).toEqual(['A', 'B'])

  await guest.steer('Up')
  await waitForPlayerAt('B', CORNER.topRight, host, guest)
  expect(cellOf('A', host.lastFrame)).toEqual(CORNER.bottomLeft)
  expect(host.lastFrame).toMatchObject({ scoreA: 0 })
  expect(host.lastFrame.scoreB).toBeGreaterThan(0)

  await host.steer('Up')
  await waitForPlayerAt('A', CORNER.topLeft, host, guest)
  expect(cellOf('B', guest.lastFrame)).toEqual(CORNER.topRight)
  expect(guest.lastFrame.scoreA).toBeGreaterThan(0)

  expectOneHistory(host, guest)
  expect(new Set(guest.frames.map(countMonsters))).toEqual(new Set([0]))
})

for (const monsters of [2, 4] as const) {
  test(`two devices play to a result and a rematch with ${monsters} monsters`, async ({
    server,
    newDevice,
  }) => {
    const [host, guest] = [await newDevice(), await newDevice()]
    const both = [host, guest]
    await pair(host, guest, server.origin)
    await startMaze(host, guest, monsters)

    // Other runs can leave the monsters stuck behind a wall for good. These end the match however late they start.
    await Promise.all([host.steer('Right'), guest.steer('Left')])
    await Promise.all(both.map((device) => device.waitForPhase('over')))

    expect(guest.lastFrame.tick).toBe(host.lastFrame.tick)
    expectOneHistory(host, guest)
    for (const device of both) {
      expect(new Set(device.frames.map(countMonsters))).toEqual(new Set([monsters]))
      expect(device.lastFrame.path).toBe('direct')
    }

    for (const device of both) await device.page.getByRole('button', { name: 'Rematch' }).click()
    for (const device of both) {
      const fresh = await device.waitForPhase('countdown')
      expect(fresh).toMatchObject({ grid: device.frames[0]?.grid, scoreA: 0, scoreB: 0 })
    }
  })
}

test('both press seat A at once and end in opposite seats of one match', async ({ server, newDevice }) => {
  const [alice, bob] = [await newDevice(), await newDevice()]
  const both = [alice, bob]
  await pair(alice, bob, server.origin)
  for (const { page } of both) await page.getByTestId('option-monsters').selectOption('0')

  // Each page blocks until the same instant and then presses, so neither can have heard of the other's press.
  const buttons = await Promise.all(both.map(({ page }) => page.getByTestId('seat-A').elementHandle()))
  const instant = Date.now() + 500
  const pressAt = (button: HTMLElement, time: number) => {
    while (Date.now() < time);
    button.click()
  }
  await Promise.all(buttons.map((button) => button.evaluate(pressAt, instant)))

  await Promise.all(both.map((device) => device.waitForPhase('playing')))
  const [host, guest] = alice.lastFrame.seat === 'A' ? [alice, bob] : [bob, alice]
  expect([host.lastFrame.seat, guest.lastFrame.seat]).toEqual(['A', 'B'])

  await Promise.all([host.steer('Up'), guest.steer('Up')])
  await waitForPlayerAt('A', CORNER.topLeft, host, guest)
  await waitForPlayerAt('B', CORNER.topRight, host, guest)
  expectOneHistory(host, guest)
})
