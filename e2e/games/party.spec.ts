// Rooms of more than two: parties, watchers, and winner stays on.
import type { Device } from '../harness/device.ts'
import { expectNoTickUndone, type Frame } from '../harness/frames.ts'
import { addRoundTrip, shownPing } from '../harness/network.ts'
import { openRoom } from '../harness/pairing.ts'
import { button, say } from '../harness/sheet.ts'
import { startParty } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

const MAZE_TICK_MS = 160

// Five phones share one processor, so each paints and stores as little as it can.
test.use({
  serviceWorkers: 'block',
  viewport: { width: 320, height: 480 },
  contextOptions: { reducedMotion: 'reduce' },
})

type Five = [Device, Device, Device, Device, Device]

async function five(newDevice: () => Promise<Device>): Promise<Five> {
  return [await newDevice(), await newDevice(), await newDevice(), await newDevice(), await newDevice()]
}

const framesSince = ({ frames }: Device, since: number): Frame[] => frames.filter(({ at }) => at >= since)

function playsOn(device: Device, ticks: number, since = Date.now()): Promise<Frame> {
  return device
    .waitForPhase('playing', since)
    .then(({ tick, at }) => device.waitForFrame('play to go on', (frame) => frame.tick >= tick + ticks, at))
}

/** Each device kept its seat, all showed one board at each tick, and all give each seat the same place. */
async function expectOneMatch(devices: Device[], since: number): Promise<void> {
  const places: string[][] = []
  for (const { page } of devices) {
    const rows = page.locator('.places li')
    await expect(rows).toHaveCount(4, { timeout: 60_000 })
    places.push(
      await rows.evaluateAll((all) => all.map((row) => `${row.className} ${row.firstChild?.textContent}`)),
    )
  }
  expect(places).toEqual(devices.map(() => places[0]))

  const shown = devices.map((device) => framesSince(device, since))
  expect(shown.map((frames) => [...new Set(frames.map(({ seat }) => seat))].join())).toEqual([
    'A',
    'B',
    'C',
    'D',
    'watch',
  ])
  const grids = new Map(shown.flat().map(({ tick, grid }) => [tick, grid]))
  expect(shown.flat().filter(({ tick, grid }) => grid !== grids.get(tick))).toEqual([])
  const ticksOfAll = [...grids.keys()].filter((tick) =>
    shown.every((frames) => frames.some((frame) => frame.tick === tick)),
  )
  expect(ticksOfAll.length, 'Ticks that all showed').toBeGreaterThan(3)
}

/** Runs in the page. The link's status tells of one peer, and this of all. */
function countDirectLinks(): void {
  const peers = new Set<RTCPeerConnection>()
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration?: RTCConfiguration) {
      super(configuration)
      peers.add(this)
    }
  }
  Reflect.set(
    window,
    'directLinks',
    () => [...peers].filter((peer) => peer.connectionState === 'connected').length,
  )
}

for (const path of ['direct', 'relay'] as const) {
  test(`four and a watcher play the maze through a reload of each, then snake (${path}) @slow`, async ({
    server,
    newDevice,
  }) => {
    test.slow()
    const all = await five(newDevice)
    const [ann, ben, cat, dan, eve] = all
    const players = [ann, ben, cat, dan]
    for (const { page } of all) await page.addInitScript(countDirectLinks)
    await openRoom(all, server.origin, path)
    for (const { page } of all)
      await expect.poll(() => page.evaluate('directLinks()')).toBe(path === 'direct' ? 4 : 0)

    // Monsters catch those who stand still, but a reload lets only a few ticks pass.
    await startParty(players, 'maze', { mode: 'classic', monsters: '4', start: 'fair' })
    for (const reloaded of [[ben], [ann], [cat, eve], [dan]]) {
      const since = Date.now()
      await Promise.all(reloaded.map(({ page }) => page.reload()))
      await reloaded[0]!.waitToSee(reloaded[0]!.boardIn('playing'), 45_000)
      await playsOn(reloaded[0]!, 1, since)
    }
    await expectOneMatch(all, 0)
    for (const player of players) expectNoTickUndone(player)

    for (const player of players) await button(player, 'Change game').click()
    const since = Date.now()
    await startParty(players, 'snake', { level: '3' })
    await expectOneMatch(all, since)

    await button(ann, 'Rematch').click()
    await expect(ann.page.getByText('Waiting for Ben, Cat and Dan…')).toBeVisible()
    await expect(dan.page.getByText('Ann wants a rematch')).toBeVisible()

    await button(eve, 'Back to the room').click()
    await expect(eve.page.getByTestId('standings').locator('td:last-child')).toHaveText(['2', '2', '2', '2'])
    await eve.page.reload()
    await expect(eve.page.getByTestId('standings')).toBeVisible()
    for (const device of [ann, eve]) await device.open(`${server.origin}/#/history`)
    await expect(eve.page.getByText('No matches yet')).toBeVisible()
    await expect(ann.page.getByTestId('kept-match')).toHaveText([
      /Snake.*Ben, Cat and Dan/,
      /Ben, Cat and Dan/,
    ])
    await ann.page.getByTestId('kept-match').last().getByRole('link').click()
    await expect(ann.page.locator('.score small')).toHaveText(['You', 'Ben', 'Cat', 'Dan'])
  })
}

test('a frozen and a slow watcher cost no tick, and a closed host is replaced within 8 s @slow @alone', async ({
  server,
  newDevice,
}) => {
  const all = await five(newDevice)
  const [ann, ben, cat, frozen, slow] = all
  await addRoundTrip(slow.page, 2000)
  await openRoom(all, server.origin)
  await startParty([ann, ben, cat], 'maze', { monsters: '0' })
  for (const watcher of [frozen, slow]) await watcher.waitForPhase('playing')

  const debug = await frozen.page.context().newCDPSession(frozen.page)
  await debug.send('Debugger.enable')
  await Promise.all([
    new Promise((paused) => debug.once('Debugger.paused', paused)),
    debug.send('Debugger.pause'),
  ])
  // For longer than any wait after which a silent device counts as gone.
  const first = await playsOn(ann, 1)
  const last = await playsOn(ann, 40)
  expect(frozen.lastFrame.tick).toBeLessThanOrEqual(first.tick)
  // One frame may be drawn late, but a lost tick makes all later ones late.
  const lateness = framesSince(ann, first.at).map(({ at, tick }) => at - tick * MAZE_TICK_MS)
  const lostMs = Math.min(...lateness.slice(-10)) - Math.min(...lateness.slice(0, 10))
  console.log(`The players lost ${lostMs} ms in ${last.tick - first.tick} ticks`)
  expect(lostMs).toBeLessThan(MAZE_TICK_MS)
  for (const player of [ann, ben, cat])
    expect(framesSince(player, first.at).filter(({ phase }) => phase !== 'playing')).toEqual([])
  await expect.poll(() => shownPing(slow.page)).toBeGreaterThan(800)
  await debug.send('Debugger.resume')
  for (const watcher of [frozen, slow])
    await watcher.waitForFrame('the present', ({ tick }) => tick > last.tick)

  const closedAt = Date.now()
  await ann.page.close()
  for (const player of [ben, cat]) {
    const stopped = await player.waitForPhase('paused', closedAt)
    const { at } = await player.waitForFrame(
      'a new tick',
      ({ tick, phase }) => phase === 'playing' && tick > stopped.tick,
      stopped.at,
    )
    console.log(`Playing again ${at - closedAt} ms after the host was closed`)
    expect(at - closedAt).toBeLessThan(8000)
  }
  await expect(ben.page.locator('[aria-live]').getByText('The computer is playing for Ann')).toBeAttached()

  await button(cat, 'Leave').click()
  await button(cat, 'Leave for good').click()
  await cat.page.getByTestId('who-plays').click()
  await expect(cat.board).toHaveAttribute('data-seat', 'watch')
})

test('a watcher sees nobody in hide and seek until the reveal, and takes on the winner, as in gomoku @slow', async ({
  server,
  newDevice,
}) => {
  const [ann, ben, cat] = [await newDevice(), await newDevice(), await newDevice()]
  await openRoom([ann, ben, cat], server.origin)
  await startParty([ann, ben], 'hide', { map: 'classic', role: 'seeker', seconds: '10' })
  await cat.waitForPhase('playing')
  const look = async () => [
    await cat.board.screenshot(),
    await cat.board.ariaSnapshot(),
    await cat.page.locator('.scores').innerText(),
  ]
  const before = await look()
  const clock = await cat.page.locator('.game-info').innerText()
  expect(clock).toMatch(/\d/)

  await ann.page.keyboard.press('e')
  await Promise.all([
    ann.page.keyboard.press('ArrowUp', { delay: 100 }),
    ben.page.keyboard.press('ArrowLeft', { delay: 100 }),
  ])
  await expect(ann.page.getByRole('img', { name: 'You are in row 5, column 1.' })).toBeVisible()
  await expect(ben.page.getByRole('img', { name: 'You are in row 6, column 9.' })).toBeVisible()
  await expect(cat.page.locator('.game-info')).not.toHaveText(clock, { useInnerText: true })
  expect(await look()).toEqual(before)
  await say(cat, 'Go on!')
  await cat.page.keyboard.press('Escape')

  const reveal = await cat.waitForPhase('over')
  const hidden = new Set(cat.frames.filter(({ phase }) => phase !== 'over').map(({ grid }) => grid))
  expect([hidden.size, hidden.has(reveal.grid)]).toEqual([1, false])
  await expect(ben.page.getByText('Winner stays on: the others can take you on')).toBeVisible()
  await button(cat, 'Take on Ben').click()
  for (const [device, seat] of [
    [cat, 'A'],
    [ben, 'B'],
    [ann, 'watch'],
  ] as const)
    await expect(device.board).toHaveAttribute('data-seat', seat)

  await button(cat, 'Leave').click()
  await button(cat, 'Leave and forfeit').click()
  await button(ben, 'Change game').click()
  await startParty([cat, ben], 'gomoku', {})
  await button(cat, 'H8, free').dblclick()
  await expect(ann.page.getByRole('button', { name: /^H8, (?!free)/ })).toBeVisible()
  await button(ben, 'Resign').click()
  await ben.page.locator('.gomoku-actions button').first().click()
  await button(ann, 'Take on Cat').click()
  for (const [device, seat] of [
    [ann, 'B'],
    [cat, 'A'],
    [ben, 'watch'],
  ] as const)
    await expect(device.board).toHaveAttribute('data-seat', seat)
  await expect(ben.page.locator('.score small')).toHaveText(['Cat', 'Ann'])
})
