import { setTimeout as letTimePass } from 'node:timers/promises'
import { expectNoTickUndone, expectOneHistory } from '../harness/frames.ts'
import { cellOf } from '../harness/maze.ts'
import { cutOff, HAS_TWO_HOSTS, healNetwork } from '../harness/network.ts'
import { pair, startMaze } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'
import { expectRecoveryFrom } from './outages.ts'

const NOTICE_WITHIN_MS = 2000
const RECONNECT_WITHIN_MS = 2000

test.skip(!HAS_TWO_HOSTS, 'Cutting a link needs scripts/net/two-hosts.sh')
test.use({ serverHost: '0.0.0.0' })
test.afterEach(healNetwork)

for (const [seconds, tags] of [
  [2, '@alone'],
  [20, '@slow @alone'],
] as const) {
  test(`a match waits out ${seconds} s of packet loss ${tags}`, async ({ server, newDevice }) => {
    const [host, guest] = [await newDevice('a'), await newDevice('b')]
    await pair(host, guest, server.lanOrigin!)
    // Nobody steers, so a monster would reach player A after about three seconds of play.
    await startMaze(host, guest, 2)

    await cutOff('b')
    const cutAt = Date.now()
    await letTimePass(seconds * 1000)
    const healingAt = Date.now()
    await healNetwork()
    const healedAt = Date.now()

    for (const device of [host, guest]) {
      const lost = await device.waitForFrame(
        'the screen to say that the link is lost',
        ({ phase, path }) => phase === 'paused' && path === 'none',
        cutAt,
      )
      expect(lost.at - cutAt, 'Milliseconds to notice the loss').toBeLessThanOrEqual(NOTICE_WITHIN_MS)

      const back = await device.waitForFrame('the link', ({ path }) => path !== 'none', healingAt)
      expect(back.at - healedAt, 'Milliseconds to reconnect').toBeLessThanOrEqual(RECONNECT_WITHIN_MS)

      const countdown = await device.waitForPhase('countdown', healingAt)
      expect(cellOf('A', countdown), 'Player A after the outage').toBeDefined()
      expect(cellOf('B', countdown), 'Player B after the outage').toBeDefined()
      // The last ticks that the guest confirmed may have been on their way when the link went.
      expect(countdown.tick - lost.tick, 'Ticks played while away').toBeLessThanOrEqual(3)
    }

    for (const device of [host, guest]) {
      await device.waitForPhase('over')
      await expect(device.linkStatus).toHaveAttribute('data-path', 'direct')
      expectNoTickUndone(device)
    }
    expectOneHistory(host, guest)
  })
}

test('a match survives a cut peer path, a new address, a frozen page and a server restart @slow @alone', async ({
  server,
  newDevice,
}) => {
  test.slow()
  await expectRecoveryFrom({ server, host: await newDevice('a'), guest: await newDevice('b') }, [
    { kind: 'server restart', seconds: 2 },
    { kind: 'peer path cut', seconds: 2 },
    { kind: 'address change', seconds: 0 },
    { kind: 'frozen page', seconds: 2 },
  ])
})
