import { openPaired, startMaze } from '../harness/pairing.ts'
import { startSolo } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

test('the status tells their absence from our outage, each with a next step @slow', async ({
  server,
  newDevice,
}) => {
  const [alice, bob] = [await newDevice(), await newDevice()]
  await openPaired(alice, bob, server.origin)
  await expect(alice.linkStatus).toHaveText(/^Direct \d+ ms$/)
  await bob.page.close()
  await expect(alice.linkStatus).toHaveText('Partner away')
  await server.stop()
  await expect(alice.linkStatus).toHaveText('Reconnecting…')
  await expect(alice.page.getByTestId('no-path')).toContainText('can’t reach the server')
  await alice.page.getByRole('link', { name: 'Use two QR codes' }).click()
  await expect(alice.page).toHaveURL(/#\/offline$/)
})

test('when the partner stays away, seat B finishes against the computer and leaves for the lobby @slow', async ({
  server,
  newDevice,
}) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  const { page } = guest
  await openPaired(host, guest, server.origin)
  await startMaze(host, guest, 0)
  await host.page.close()
  await expect(page.getByTestId('no-path')).toContainText('is offline')
  await expect(page.getByRole('button', { name: 'Keep waiting' })).toBeVisible()
  await page.getByRole('button', { name: 'Leave match' }).click()
  await page.getByRole('button', { name: 'Stay' }).click()

  await page.getByRole('button', { name: 'Finish against the computer' }).click()
  await guest.waitForPhase('playing')
  await expect(guest.board).toHaveAttribute('data-seat', 'B')
  await expect(page.getByText('Computer', { exact: true })).toBeVisible()
  await page.getByRole('button', { name: 'Pause' }).click()
  await expect(page.getByRole('button', { name: 'Resume' })).toBeVisible()
  await expect(page.getByRole('button', { name: 'Restart' })).toHaveCount(0)
  await page.getByRole('button', { name: 'Leave' }).click()
  await expect(page.getByTestId('seat-A')).toBeVisible()
})

test('devices of different versions both say which must update @slow', async ({ server, newDevice }) => {
  const [older, newer] = [await newDevice(), await newDevice()]
  await openPaired(older, newer, server.origin)
  // Its greetings leave one version up and arrive one down, just as the next release would see them.
  await newer.page.addInitScript(() => {
    const { parse, stringify } = JSON
    const shift = (value, by) =>
      value?.dials === undefined ? value : { ...value, version: value.version + by }
    JSON.stringify = (value, ...rest) => stringify(shift(value, 1), ...rest)
    JSON.parse = (...args) => shift(parse(...args), -1)
  })
  await newer.page.reload()
  await expect(older.page.getByTestId('no-path')).toContainText('This device must update')
  await expect(newer.page.getByTestId('no-path')).toContainText('their Tandem is older')
  await older.page.getByRole('button', { name: 'Update now' }).click()
  await expect(older.page.getByTestId('invite')).toBeVisible()
})

test('a reload does not wait for the configuration, and later links use its new credentials @slow', async ({
  server,
  newDevice,
}) => {
  const [alice, bob] = [await newDevice(), await newDevice()]
  const { page } = alice
  await openPaired(alice, bob, server.origin)
  // Even from the home screen he would link at once, before the configuration has come.
  await bob.page.goto('about:blank')
  const iceServers = [{ urls: `turn:${new URL(server.origin).host}`, username: 'new', credential: 'new' }]
  await page.addInitScript((fresh) => {
    const realFetch = fetch
    const config = new Promise((resolve) => (window.answerConfig = resolve))
    window.fetch = async (url, options) => {
      if (!new Request(url).url.endsWith('config.json')) return realFetch(url, options)
      await config
      return Response.json({ servers: ['signal'], iceServers: fresh })
    }
    window.RTCPeerConnection = class extends RTCPeerConnection {
      constructor(configuration) {
        super({ ...configuration, iceServers: [] })
        window.usedIceServers = configuration?.iceServers
      }
    }
  }, iceServers)
  await page.reload()
  await expect(page.getByTestId('no-path')).toContainText('is offline')
  await page.evaluate(() => window.answerConfig())
  await bob.open(server.origin)
  await expect(page.getByTestId('no-path')).toContainText('is on the home screen')
  await bob.page.getByRole('link', { name: /^Play with/ }).click()
  await expect(alice.linkStatus).toHaveAttribute('data-path', 'direct')
  expect(await page.evaluate(() => window.usedIceServers)).toEqual(iceServers)
})

test('R asks before it restarts a solo match @slow', async ({ phone }) => {
  await phone.useFakeClock()
  await startSolo(phone, 'maze', { monsters: '0' })
  const played = await phone.waitForFrame('some ticks', ({ tick }) => tick > 2)
  await phone.page.keyboard.press('r')
  const question = phone.page.getByRole('dialog', { name: 'Restart this match?' })
  await expect(question).toBeVisible()
  const asked = await phone.waitForPhase('paused', played.at)
  // Neither a second R nor the button with the focus erases anything.
  await phone.page.keyboard.press('r')
  await phone.page.keyboard.press('Enter')
  expect((await phone.waitForPhase('countdown', asked.at)).tick).toBe(asked.tick)

  await phone.page.keyboard.press('r')
  await question.getByRole('button', { name: 'Restart' }).click()
  await phone.waitForFrame('a new match', ({ tick }) => tick === 0, asked.at)
  await expect(question).toBeHidden()
})

test('R asks the partner, and restarts when they agree @slow', async ({ server, newDevice }) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await openPaired(host, guest, server.origin)
  await startMaze(host, guest, 0)
  await host.page.keyboard.press('r')
  await expect(host.page.getByText(/to agree to a restart/)).toBeVisible()
  await expect(guest.page.getByText(/wants to restart/)).toBeVisible()
  const asked = await host.waitForFrame('play to go on', ({ tick }) => tick > 2)
  await guest.page.keyboard.press('r')
  await host.waitForFrame('a new match', ({ phase, tick }) => phase === 'countdown' && tick === 0, asked.at)
})
