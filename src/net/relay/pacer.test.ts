import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { BYTE_RATE, PUBLISH_RATE, TokenBucket } from '../../server/signalling/limits.ts'
import { effort } from '../../testing/effort.ts'
import { SERVER, SimulatedNetwork } from '../../testing/simulated-network.ts'
import { joinMesh } from '../testing/meshes.ts'
import { Pacer } from './pacer.ts'
import { SignalClient } from './signal-client.ts'

let network
beforeEach(() => {
  vi.useFakeTimers()
  network = new SimulatedNetwork()
  network.logging = false
})
afterEach(() => vi.useRealTimers())

const pass = (ms) => vi.advanceTimersByTime(ms)

/** One whose burst of bytes is used up. */
function exhaustedPacer() {
  const sent = []
  const pacer = new Pacer((text) => sent.push(text), network.addHost().clock)
  const filler = 'x'.repeat(20_000)
  for (let count = 0; sent.length === count; count++) pacer.publish('bulk', filler)
  sent.length = 0
  return { pacer, sent, filler }
}

// 45 values come to nine tenths of the server's burst. Two recipients take the socket far past it.
test.each(effort({ quick: [], full: [1, 2] }))(
  '45 values of 4 MB reach %i others through the relay',
  (count) => {
    network.latencyMs = 1
    const [sender, ...others] = Array.from({ length: 1 + count }, (_, index) =>
      joinMesh(`n${index}`, network.addHost({ webrtc: false })),
    )
    pass(1000)
    for (let value = 0; value < 45; value++) sender.send(4_000_000)
    pass(45_000)
    expect(network.refusals).toEqual([])
    expect(others.map(({ sizes }) => sizes)).toEqual(Array(count).fill(Array(45).fill(4_000_000)))
  },
  300_000,
)

test('a socket that is given more than the server’s burst is not closed, and sends it all', () => {
  const client = new SignalClient(SERVER, network.addHost(), { connected() {}, disconnected() {} })
  pass(100)
  const message = { type: 'publish', topic: 'inbox', data: 'x'.repeat(60_000) }
  const count = Math.ceil((1.2 * BYTE_RATE.burst) / 60_000)
  for (let sent = 0; sent < count; sent++) {
    client.send(message)
    // As a window would, this waits for what is under way.
    while (sent * 60_000 - network.serverBytes.received > 4_000_000 && network.refusals.length === 0) pass(10)
  }
  pass(2000)
  expect(network.refusals).toEqual([])
  expect(network.serverBytes.received).toBeGreaterThan(count * 60_000)
})

test.each([
  ['bytes', BYTE_RATE, 20_000, 20_000],
  ['messages', PUBLISH_RATE, 100, 1],
])('for ten minutes, a pacer sends fewer %s than the server allows, but most', (_what, rate, bytes, cost) => {
  const bucket = new TokenBucket(rate)
  const text = 'x'.repeat(bytes)
  let [given, sent, refused] = [0, 0, 0]
  const pacer = new Pacer(() => {
    sent++
    if (!bucket.spend(cost, Date.now())) refused++
  }, network.addHost().clock)
  for (let step = 0; step < 1200; step++) {
    for (; given - sent < 500; given++) pacer.publish('inbox', text)
    pass(500)
  }
  expect(refused).toBe(0)
  expect(sent * cost).toBeGreaterThan(0.85 * (rate.burst + 600 * rate.perSecond))
})

test('a message for one topic does not wait behind the queue of another', () => {
  const { pacer, sent, filler } = exhaustedPacer()
  for (let count = 0; count < 400; count++) pacer.publish('bulk', filler)
  pacer.publish('match', 'tick')
  pass(20)
  expect(sent.indexOf('tick')).toBe(1)
})

test('a flood does not queue up without bound, and closing sends what waits', () => {
  const { pacer, sent, filler } = exhaustedPacer()
  for (let count = 0; count < 5000; count++) pacer.publish('bulk', filler)
  pacer.close()
  expect([sent.length, vi.getTimerCount()]).toEqual([Math.floor((16 * 1024 * 1024) / filler.length), 0])
})
