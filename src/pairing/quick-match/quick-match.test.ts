import { create } from 'lib0/prng'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { SERVER, SimulatedNetwork } from '../../testing/simulated-network.ts'
import { MatchQueue } from './queue.ts'
import { findStranger } from './quick-match.ts'

// Simulated minutes of heartbeats and key agreements take real seconds on a busy machine.
vi.setConfig({ testTimeout: 60_000 })

let network
beforeEach(() => {
  vi.useFakeTimers()
  const random = create(1)
  vi.spyOn(Math, 'random').mockImplementation(() => random.next())
  network = new SimulatedNetwork()
})
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)

function wait(name) {
  const controller = new AbortController()
  const player = { name, result: undefined, server: [], cancel: () => controller.abort() }
  findStranger({
    name,
    servers: [SERVER],
    platform: network.addHost(),
    signal: controller.signal,
    onObstacle: (obstacle) => player.server.push(obstacle),
  }).then(
    (pairing) => (player.result = pairing),
    (error) => (player.result = error.code),
  )
  return player
}

test.each([
  { count: 2, latencyMs: 10 },
  { count: 7, latencyMs: 200 },
  { count: 30, latencyMs: 40 },
])('$count who arrive at once form pairs, $latencyMs ms from the server', async ({ count, latencyMs }) => {
  network.latencyMs = latencyMs
  const players = Array.from({ length: count }, (_, index) => wait(`Player ${index}`))
  await pass(30_000)
  const paired = players.filter(({ result }) => result)
  expect(paired).toHaveLength(count - (count % 2))
  for (const { name, result } of paired) {
    const others = paired.filter((other) => other.name !== name && other.result.secret === result.secret)
    expect(others.map((other) => ({ id: other.result.ownId, name: other.name }))).toEqual([result.partner])
    for (const hidden of [name, result.ownId, result.secret])
      expect(network.serverLog.some((text) => text.includes(hidden))).toBe(false)
  }
  expect(network.sockets).toBe(count % 2)
})

test('a player who cancels is matched with nobody and leaves nothing running', async () => {
  const alice = wait('alice')
  await pass(1000)
  alice.cancel()
  await pass(100)
  expect([alice.result, vi.getTimerCount(), network.sockets]).toEqual(['ABORTED', 0, 0])
})

test('a player whose match never turns up goes back into the queue', async () => {
  const onPair = vi.fn()
  const ghost = new MatchQueue({ servers: [SERVER], platform: network.addHost(), onPair })
  const alice = wait('alice')
  await pass(3000)
  expect(onPair).toHaveBeenCalledOnce()
  ghost.leave()
  wait('bob')
  await pass(10_000)
  expect(alice.result.partner.name).toBe('bob')
})

test('players are told of a missing server, and pair when it is back', async () => {
  network.setServerUp(false)
  const [alice] = [wait('alice'), wait('bob')]
  await pass(5000)
  network.setServerUp(true)
  await pass(5000)
  expect([alice.server, alice.result.partner.name]).toEqual([['no-server', null], 'bob'])
})
