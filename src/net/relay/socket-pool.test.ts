import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { SERVER, SimulatedNetwork } from '../../testing/simulated-network.ts'
import { realPlatform } from '../platform.ts'
import { joinMesh } from '../testing/meshes.ts'

let network, here, there
beforeEach(() => {
  vi.useFakeTimers()
  network = new SimulatedNetwork()
  here = network.addHost({ webrtc: false })
  there = network.addHost({ webrtc: false })
})
afterEach(() => vi.useRealTimers())

const pass = (ms) => vi.advanceTimersByTime(ms)
const join = (host, group, options) =>
  joinMesh(host === here ? 'here' : 'there', host, { topic: `group-${group}`, ...options })
const joinBoth = (group, options) => [join(here, group, options), join(there, group, options)]
const pings = () => network.serverLog.filter((text) => text.includes('"ping"')).length

test.each([
  [3, 1],
  [48, 1],
  [60, 2],
])('%i groups take %i socket(s) a page, and each hears only its own messages', (count, sockets) => {
  const groups = Array.from({ length: count }, (_, group) => joinBoth(group))
  pass(200)
  groups.forEach(([sender], group) => sender.send(1 + group))
  pass(100)
  expect(groups.map(([, { sizes }]) => sizes)).toEqual(groups.map((_, group) => [1 + group]))
  expect([network.sockets, network.refusals]).toEqual([2 * sockets, []])
})

test.each([
  ['a stranger', 1, { stranger: true }],
  ['another server', 1, { servers: [`${SERVER}?other`] }],
  ['the same group opened again', 0, {}],
])('%s gets another socket', (_what, group, options) => {
  join(here, 0)
  join(here, group, options)
  pass(100)
  expect(network.sockets).toBe(2)
})

test('the real platforms of one page have one pool', () => {
  expect(realPlatform([]).sockets).toBe(realPlatform([{ urls: 'stun:stun.test' }]).sockets)
})

test('a group that closes says goodbye and leaves the socket to the others, until the last', () => {
  const [[first, firstPeer], [second, secondPeer]] = [joinBoth(0), joinBoth(1)]
  pass(1000)
  first.mesh.close()
  first.mesh.close()
  pass(100)
  second.send(5)
  pass(100)
  expect([first.mesh.reachesServer, firstPeer.mesh.connections]).toEqual([false, []])
  expect([secondPeer.sizes, second.paths]).toEqual([[5], ['relay']])
  for (const { mesh } of [firstPeer, second, secondPeer]) mesh.close()
  pass(100)
  expect([network.sockets, vi.getTimerCount()]).toEqual([0, 0])
  const [again] = joinBoth(0)
  pass(200)
  expect(again.paths).toEqual(['relay'])
})

test('groups that come and go beside a lasting one break none of the server’s limits', () => {
  const [lasting] = joinBoth('lasting')
  pass(1000)
  for (let group = 0; group < 500; group++) {
    const { mesh } = join(here, group)
    pass(1)
    mesh.close()
  }
  pass(1000)
  expect([network.refusals, lasting.paths, network.sockets]).toEqual([[], ['relay'], 2])
})

test('all the groups of a socket meet again after it is lost, as does one that joined late', () => {
  const [early] = joinBoth(0)
  pass(1000)
  const [late] = joinBoth(1)
  pass(1000)
  network.setServerUp(false)
  network.setServerUp(true)
  pass(2000)
  expect([early.paths, late.paths]).toEqual(Array(2).fill(['relay', 'none', 'relay']))
  expect(network.sockets).toBe(2)
})

test('a new group does not wait out the long retry of a shared socket', () => {
  join(here, 0)
  network.setServerUp(false)
  pass(32_000)
  network.setServerUp(true)
  const { mesh } = join(here, 1)
  pass(100)
  expect(mesh.reachesServer).toBe(true)
})

test('a socket is watched closely for as long as any of its groups is urgent', () => {
  const [playing, idle] = [join(here, 0), join(here, 1)]
  playing.mesh.setUrgent(true)
  idle.mesh.setUrgent(true)
  idle.mesh.setUrgent(false)
  pass(10_000)
  expect(pings()).toBeGreaterThan(10)
  playing.mesh.close()
  network.serverLog.length = 0
  pass(10_000)
  expect(pings()).toBeLessThanOrEqual(1)
})
