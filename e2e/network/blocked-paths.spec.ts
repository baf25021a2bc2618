import { blockUdp, cutPeerPath, HAS_TWO_HOSTS, healNetwork } from '../harness/network.ts'
import { expectMatchToEnd, pair, startMaze } from '../harness/pairing.ts'
import { startCoturn, startServer, type TestServer } from '../harness/server.ts'
import { expect, test } from '../harness/test.ts'
import { candidateTypesInUse, installCensus } from './census.ts'

const TURN_SECRET = 'known to coturn and to tandem serve'

test.skip(!HAS_TWO_HOSTS, 'Blocking a path needs scripts/net/two-hosts.sh')
test.use({ serverHost: '0.0.0.0' })
test.afterEach(healNetwork)

test('a match completes with all UDP blocked @slow @alone', async ({ server, newDevice }) => {
  await blockUdp()
  const [host, guest] = [await newDevice('a'), await newDevice('b')]
  await pair(host, guest, server.lanOrigin!, 'relay')
  await startMaze(host, guest, 2)
  await expectMatchToEnd(host, guest)
  for (const { frames } of [host, guest]) expect(frames.map(({ path }) => path)).not.toContain('direct')
})

test.describe('with coturn', () => {
  test.skip(!process.env.COTURN_PATH, 'coturn is not installed')

  const withCoturn = test.extend<{ server: TestServer & { turnUrl: string } }>({
    async server({ serverHost }, provide) {
      const coturn = await startCoturn(TURN_SECRET)
      try {
        const env = { TANDEM_TURN_SECRET: TURN_SECRET }
        const server = await startServer(serverHost, { args: ['--turn', coturn.url], env })
        await provide({ ...server, turnUrl: coturn.url })
        await server.stop()
      } finally {
        await coturn.stop()
      }
    },
  })

  withCoturn('a match completes through TURN alone @slow @alone', async ({ server, newDevice }) => {
    await cutPeerPath()
    const [host, guest] = [await newDevice('a'), await newDevice('b')]
    for (const device of [host, guest]) {
      device.allowedServers.add(server.turnUrl)
      await device.page.addInitScript(installCensus)
    }
    await pair(host, guest, server.lanOrigin!)
    await startMaze(host, guest, 2)
    // Now that the game's code has loaded, our own relay can go.
    await server.stop()

    await expectMatchToEnd(host, guest)
    for (const { page } of [host, guest]) expect(await page.evaluate(candidateTypesInUse)).toContain('relay')
  })
})
