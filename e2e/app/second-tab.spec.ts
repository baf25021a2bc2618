import { Device } from '../harness/device.ts'
import { openPaired, startMaze } from '../harness/pairing.ts'
import { startSolo } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

async function duplicate({ page }: Device): Promise<Device> {
  const tab = await Device.create(page.context())
  await tab.open(page.url())
  return tab
}

test('a second tab offers to take the seat, and the first can take it back', async ({
  server,
  newDevice,
}) => {
  const [first, guest] = [await newDevice(), await newDevice()]
  await openPaired(first, guest, server.origin)
  await startMaze(first, guest, 0)
  const second = await duplicate(first)
  await expect(second.page.getByText('Open in another tab')).toBeVisible()
  expect(second.frames).toEqual([])

  for (const [taker, loser, button] of [
    [second, first, 'Play here'],
    [first, second, 'Take it back'],
  ] as const) {
    const since = Date.now()
    await taker.page.getByRole('button', { name: button }).click()
    await expect(loser.page.getByText('Moved to another tab')).toBeVisible()
    await expect(loser.board).toHaveCount(0)
    const { tick } = loser.lastFrame
    const resumed = await taker.waitForPhase('playing', since)
    expect(resumed.tick).toBeGreaterThanOrEqual(tick)
    await guest.waitForFrame('play to go on', (frame) => frame.tick > resumed.tick)
  }

  await first.page.reload()
  await expect(first.board).toBeVisible()
  expect(second.faults).toEqual([])
})

test('a frozen tab loses its solo match to a new one, and yields when it wakes @slow', async ({
  phone: first,
}) => {
  await startSolo(first, 'maze', { monsters: '0' })
  await first.waitForPhase('playing')
  const address = first.page.url()
  const second = await Device.create(first.page.context())
  const devtools = await first.page.context().newCDPSession(first.page)
  await devtools.send('Debugger.enable')
  await Promise.all([
    new Promise((resolve) => devtools.once('Debugger.paused', resolve)),
    // A browser freezes a tab between tasks. `Debugger.pause` could stop it half way through a write.
    devtools.send('Runtime.evaluate', { expression: 'setTimeout(() => { debugger })' }),
  ])
  await second.open(address)
  const resumed = await second.waitForPhase('playing')

  await devtools.send('Debugger.resume')
  await expect(first.page.getByText('Moved to another tab')).toBeVisible()
  await expect(first.board).toHaveCount(0)
  const { tick } = second.lastFrame
  await second.waitForFrame('play to go on', (frame) => frame.tick > tick + 3)
  const ticks = second.frames.filter(({ at }) => at >= resumed.at).map((frame) => frame.tick)
  expect(ticks).toEqual(ticks.toSorted((a, b) => a - b))
})
