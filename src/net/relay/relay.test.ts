import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { SimulatedNetwork } from '../../testing/simulated-network.ts'
import { joinMesh } from '../testing/meshes.ts'

vi.setConfig({ testTimeout: 60_000 })

let network
beforeEach(() => {
  vi.useFakeTimers()
  network = new SimulatedNetwork()
})
afterEach(() => vi.useRealTimers())

/** Fake timers search all that are pending at every step, so the beats of a host's 31 connections share one. */
function batched(clock) {
  const batches = new Map()
  function after(ms, action) {
    const [at, entry] = [clock.now() + ms, { action }]
    if (!batches.has(at)) {
      batches.set(at, new Set())
      clock.after(ms, () => {
        for (const due of batches.get(at)) due.action()
        batches.delete(at)
      })
    }
    const batch = batches.get(at).add(entry)
    return () => batch.delete(entry)
  }
  return { now: clock.now, after }
}

function gather(count) {
  const members = Array.from({ length: count }, (_, index) => {
    const host = network.addHost({ webrtc: false, startsAt: 3_600_000 })
    return joinMesh(`n${index}`, { ...host, clock: batched(host.clock) }, { topic: 'group' })
  })
  vi.advanceTimersByTime(2000)
  for (const { mesh } of members) expect(mesh.connections).toHaveLength(count - 1)
  network.serverBytes.sent = 0
  return members
}

test('32 devices at rest cost the server under 550 KB in 6 s', () => {
  gather(32)
  vi.advanceTimersByTime(6000)
  expect(network.serverBytes.sent).toBeLessThan(550_000)
})

test('4 MB for each of seven others costs the server at most 45 MB', () => {
  const [writer, ...others] = gather(8)
  writer.send(4_000_000)
  vi.advanceTimersByTime(3000)
  expect(others.map(({ sizes }) => sizes)).toEqual(Array(7).fill([4_000_000]))
  expect(network.serverBytes.sent).toBeLessThan(45_000_000)
})

test('a message reaches neither a third device nor its sender', () => {
  const members = gather(3)
  const before = members.map(({ host }) => host.down.bytes)
  const { best } = members[0].mesh.connections.find(({ greeting }) => greeting.name === 'n1')
  best.send(1, new Uint8Array(1_000_000))
  vi.advanceTimersByTime(2000)
  const [sender, receiver, third] = members.map(({ host }, index) => host.down.bytes - before[index])
  expect(receiver).toBeGreaterThan(1_000_000)
  expect(sender).toBeLessThan(20_000)
  expect(third).toBeLessThan(1000)
})

test('the group’s topic carries only announcements', () => {
  gather(3)
  const published = network.serverLog.map((text) => JSON.parse(text)).filter(({ topic }) => topic === 'group')
  expect(published.map(({ data }) => Object.keys(data))).toEqual(Array(3).fill(['from', 'inbox']))
})
