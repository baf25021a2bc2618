import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { SERVER, SimulatedNetwork } from '../testing/simulated-network.ts'
import { LOADED_LINK_CODE } from './link-code.ts'
import { Mesh } from './mesh.ts'

let network
beforeEach(() => {
  vi.useFakeTimers()
  network = new SimulatedNetwork()
})
afterEach(() => vi.useRealTimers())

const pass = (ms) => vi.advanceTimersByTime(ms)

function join(name, { urgent = true, secret = 1, ...hostOptions } = {}) {
  const host = network.addHost(hostOptions)
  const [heard, paths] = [[], []]
  const path = () => mesh.connections.findLast((connection) => connection.best)?.path ?? 'none'
  const mesh = new Mesh({
    code: LOADED_LINK_CODE,
    secret: new Uint8Array(32).fill(secret),
    device: { id: `${name}-device`, name },
    servers: [SERVER],
    platform: host,
    onMessage: (_connection, _channel, _lane, bytes) => heard.push(bytes[0]),
    onChange: () => paths.at(-1) === path() || paths.push(path()),
  })
  mesh.setUrgent(urgent)
  return {
    host,
    mesh,
    heard,
    paths,
    path,
    say: (byte) => mesh.connections[0].best.send(1, Uint8Array.of(byte)),
  }
}

function pair(options) {
  const devices = [join('alice', options), join('bob', options)]
  pass(1000)
  return devices
}

test('devices that join at the same moment talk through the relay first, then over one direct link', () => {
  const devices = pair()
  for (const { paths } of devices) expect(paths).toEqual(['none', 'relay', 'direct'])
  pass(60_000)
  expect(network.directLinksMade).toBe(1)
  expect(devices[0].mesh.connections.map(({ greeting }) => greeting.name)).toEqual(['bob'])
})

test('a device with another secret is never met', () => {
  const alice = join('alice')
  join('mallory', { secret: 2 })
  pass(5000)
  expect(alice.mesh.connections).toEqual([])
})

test('the heartbeat measures the round trip and the offset between the clocks', () => {
  network.latencyMs = 40
  const alice = join('alice', { startsAt: 500 })
  join('bob', { startsAt: 90_000 })
  pass(3000)
  expect(alice.mesh.connections[0].timing).toEqual({ rttMs: 80, offsetMs: 89_500 })
})

test('while the direct link is healthy the server hears only a rare ping', () => {
  pair()
  network.serverLog.length = 0
  pass(600_000)
  expect(new Set(network.serverLog)).toEqual(new Set(['{"type":"ping"}']))
  expect(network.serverLog.length).toBeLessThanOrEqual(62)
})

test('while data flows, heartbeats thin out to what the clock needs', () => {
  const devices = pair()
  const pings = vi.spyOn(devices[0].mesh.connections[0].best, 'ping')
  for (let tick = 0; tick < 100; tick++) {
    for (const { say } of devices) say(1)
    pass(100)
  }
  expect(pings).toHaveBeenCalledTimes(10)
  pass(2500)
  expect(pings.mock.calls.length).toBeGreaterThanOrEqual(19)
})

test('the direct link outlives the server', () => {
  const [alice, bob] = pair()
  network.setServerUp(false)
  pass(60_000)
  alice.say(5)
  pass(10)
  expect(bob.heard).toEqual([5])
  expect(bob.paths).toEqual(['none', 'relay', 'direct'])
})

test('when only the direct path is cut the relay takes over with no gap, until it returns', () => {
  const devices = pair()
  network.directBlocked = true
  pass(20_000)
  network.directBlocked = false
  pass(10_000)
  for (const { paths } of devices) expect(paths).toEqual(['none', 'relay', 'direct', 'relay', 'direct'])
})

test.each([
  [2000, true],
  [20_000, true],
  [2000, false],
  [20_000, false],
  [45_000, false],
])(
  'an outage of %i ms (WebRTC: %s) shows within 1.5 s and is over within 2 s of the network',
  (ms, webrtc) => {
    for (let phase = 0; phase < 6000; phase += 430) {
      network = new SimulatedNetwork()
      const devices = pair({ webrtc })
      devices[1].host.cutOff = true
      pass(1500)
      expect(devices.map(({ path }) => path())).toEqual(['none', 'none'])
      pass(ms - 1500 + phase)
      devices[1].host.cutOff = false
      pass(2000)
      expect(devices.map(({ path }) => path())).not.toContain('none')
      vi.clearAllTimers()
    }
  },
)

test('an idle group also notices a silent peer', () => {
  const [alice, bob] = pair({ urgent: false })
  bob.host.crash()
  pass(4500)
  expect(alice.path()).toBe('none')
})

test('a peer that closes is gone at once', () => {
  const [alice, bob] = pair()
  bob.mesh.close()
  pass(20)
  expect(alice.mesh.connections).toEqual([])
})

test('closing leaves no timer running', () => {
  for (const { mesh } of pair()) mesh.close()
  pass(100)
  expect(vi.getTimerCount()).toBe(0)
})

test('devices meet again after the server restarts', () => {
  const devices = pair({ webrtc: false })
  network.setServerUp(false)
  pass(3000)
  network.setServerUp(true)
  pass(1200)
  expect(devices.map(({ path }) => path())).toEqual(['relay', 'relay'])
})

test('a very slow network still connects, and stays connected', () => {
  network.latencyMs = 600
  const devices = pair({ webrtc: false })
  pass(60_000)
  for (const { paths } of devices) paths.splice(0, paths.length - 1)
  pass(60_000)
  expect(devices.map(({ paths }) => paths)).toEqual([['relay'], ['relay']])
})

test('a server that repeats, alters and invents messages changes nothing that is heard', () => {
  const [alice, bob] = pair({ webrtc: false })
  const earlier = network.serverLog.filter((text) => text.includes('publish'))
  network.tamper = (text) => [
    text.replace(/(?<="frame":"....)./, '_'),
    'junk',
    ...earlier.splice(0),
    text,
    text,
  ]
  alice.say(1)
  alice.say(2)
  pass(10_000)
  expect(bob.heard).toEqual([1, 2])
  expect(bob.paths).toEqual(['none', 'relay'])
})

test('a frame that the server loses costs a new link, not the connection', () => {
  const [alice, bob] = pair({ webrtc: false })
  let lost = false
  network.tamper = (text) => (lost ? [text] : ((lost = true), []))
  pass(1500)
  alice.say(3)
  pass(100)
  expect(bob.heard).toEqual([3])
})

test('a server restart leaves one socket a device, and none after closing', () => {
  const devices = pair({ webrtc: false })
  network.setServerUp(false)
  network.setServerUp(true)
  pass(5000)
  expect(network.sockets).toBe(2)
  for (const { mesh } of devices) mesh.close()
  pass(100)
  expect(network.sockets).toBe(0)
})
