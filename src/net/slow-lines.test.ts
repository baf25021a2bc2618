import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { SimulatedNetwork } from '../testing/simulated-network.ts'
import { joinMesh } from './testing/meshes.ts'

const SLOW = 48_000

let network
beforeEach(() => {
  vi.useFakeTimers()
  network = new SimulatedNetwork()
})
afterEach(() => vi.useRealTimers())

const pass = (ms) => vi.advanceTimersByTime(ms)
const socketsOpened = () => network.serverLog.filter((text) => text.includes('"subscribe"')).length

function gather(rates, { webrtc = false, urgent = false } = {}) {
  const members = rates.map((bitsPerSecond, index) =>
    joinMesh(`n${index}`, network.addHost({ bitsPerSecond, webrtc })),
  )
  pass(5000)
  for (const { mesh, paths } of members) {
    mesh.setUrgent(urgent)
    paths.length = 0
  }
  return members
}

describe.each([
  { webrtc: false, urgent: false },
  { webrtc: false, urgent: true },
  { webrtc: true, urgent: false },
  { webrtc: true, urgent: true },
])('with %j', (options) => {
  describe.each([
    ['sender', [SLOW, Infinity]],
    ['receiver', [Infinity, SLOW]],
  ])('and 48 kbit/s at the %s', (_end, rates) => {
    test('200 KB arrive within 60 s, and nothing is taken for dead', () => {
      const [sender, receiver] = gather(rates, options)
      sender.send(200_000)
      pass(60_000)
      expect(receiver.sizes).toEqual([200_000])
      expect([sender.paths, receiver.paths, socketsOpened()]).toEqual([[], [], 2])
    })

    test('a burst of small messages is not taken for silence', () => {
      const [sender, receiver] = gather(rates, options)
      for (let count = 0; count < 1000; count++) sender.send(50)
      pass(60_000)
      expect(receiver.sizes).toHaveLength(1000)
      expect([sender.paths, receiver.paths, socketsOpened()]).toEqual([[], [], 2])
    })

    test('a small message waits under 2 s behind a transfer', () => {
      const [sender, receiver] = gather(rates, options)
      sender.send(200_000)
      pass(20_000)
      sender.send(50, 2)
      pass(2000)
      expect(receiver.sizes).toEqual([50])
    })
  })
})

test.each([0, 60, 120, 180])('an outage in a slow transfer, %i ms after a beat, shows within 1.5 s', (ms) => {
  const [sender, receiver] = gather([SLOW, Infinity], { urgent: true })
  sender.send(200_000)
  pass(20_000 + ms)
  receiver.host.cutOff = true
  pass(1500)
  expect([sender.paths.at(-1), receiver.paths.at(-1)]).toEqual(['none', 'none'])
})

test.each([false, true])('an outage of a slow line at rest shows within 1.5 s (WebRTC: %s)', (webrtc) => {
  const [slow, other] = gather([SLOW, Infinity], { urgent: true, webrtc })
  slow.send(50_000)
  pass(20_000)
  slow.host.cutOff = true
  pass(1500)
  expect([slow.paths.at(-1), other.paths.at(-1)]).toEqual(['none', 'none'])
})

test.each([
  ['sender', [SLOW, Infinity]],
  ['receiver', [Infinity, SLOW]],
])('a line that has turned slow at the %s since the last transfer is measured afresh', (_end, rates) => {
  const members = gather([Infinity, Infinity])
  const [sender, receiver] = members
  sender.send(1_000_000)
  pass(15_000)
  members.forEach(({ host }, index) => (host.up.bitsPerSecond = host.down.bitsPerSecond = rates[index]))
  sender.send(200_000)
  pass(60_000)
  expect([receiver.sizes, receiver.paths, socketsOpened()]).toEqual([[1_000_000, 200_000], [], 2])
})

test('a line that turns slow in mid-transfer settles at its new rate', () => {
  const [sender, receiver] = gather([8_000_000, Infinity])
  sender.send(4_000_000)
  pass(2000)
  sender.host.up.bitsPerSecond = SLOW
  pass(60_000)
  receiver.paths.length = 0
  sender.send(50_000, 2)
  pass(40_000)
  expect([receiver.sizes, receiver.paths]).toEqual([[50_000], []])
})

test('a socket that dies beside a direct transfer is replaced before that ends', () => {
  const host = network.addHost({ bitsPerSecond: SLOW })
  let deafSockets = 0
  let opened = 0
  const openSocket = (url, listener) => {
    const number = ++opened
    return host.openSocket(url, {
      ...listener,
      message: (text) => number > deafSockets && listener.message(text),
    })
  }
  const sender = joinMesh('sender', { ...host, openSocket })
  const receiver = joinMesh('receiver', network.addHost())
  pass(5000)
  deafSockets = 1
  sender.send(400_000)
  pass(30_000)
  expect([opened, receiver.sizes]).toEqual([2, []])
})

test('a line that lets the first 30 KB through at once does not pass for a fast one', () => {
  const [sender, receiver] = gather([Infinity, Infinity], { urgent: true })
  const { up } = sender.host
  const burstEnd = up.bytes + 30_000
  Object.defineProperty(up, 'bitsPerSecond', { get: () => (up.bytes < burstEnd ? Infinity : SLOW) })
  sender.send(200_000)
  pass(60_000)
  expect([receiver.sizes, receiver.paths, socketsOpened()]).toEqual([[200_000], [], 2])
})

test.each([false, true])('one slow line serves seven others at once (WebRTC: %s)', (webrtc) => {
  const [sender, ...others] = gather([SLOW, ...Array(7).fill(Infinity)], { webrtc })
  sender.send(30_000)
  pass(90_000)
  expect(others.map(({ sizes }) => sizes)).toEqual(Array(7).fill([30_000]))
  expect(socketsOpened()).toBe(8)
})

test.each([false, true])('one slow line hears seven others at once (WebRTC: %s)', (webrtc) => {
  const [receiver, ...others] = gather([SLOW, ...Array(7).fill(Infinity)], { webrtc })
  for (const { mesh } of others) {
    mesh.connections.find(({ greeting }) => greeting.name === 'n0').best.send(1, new Uint8Array(30_000))
  }
  pass(90_000)
  expect([receiver.sizes, socketsOpened()]).toEqual([Array(7).fill(30_000), 8])
})

test('a lossy direct link does not repeat the small frames of a slow transfer', () => {
  const [sender, receiver] = gather([SLOW, Infinity], { webrtc: true })
  let draws = 0
  network.loss = 0.02
  network.random = () => (++draws % 97) / 97
  sender.send(200_000)
  pass(60_000)
  expect(receiver.sizes).toEqual([200_000])
  expect(sender.host.up.bytes).toBeLessThan(240_000)
})

test.each([
  [10, 6000],
  [100, 15_000],
])('at 8 Mbit/s and %i ms to the server, 4 MB take under %i ms', (latencyMs, withinMs) => {
  network.latencyMs = latencyMs
  const [sender, receiver] = gather([8_000_000, Infinity])
  const before = sender.host.up.bytes
  sender.send(4_000_000)
  pass(withinMs)
  expect(receiver.sizes).toEqual([4_000_000])
  expect(sender.host.up.bytes - before).toBeLessThan(1.36 * 4_000_000)
})
