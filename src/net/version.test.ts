import { afterEach, expect, test, vi } from 'vitest'
import { SERVER, SimulatedNetwork } from '../testing/simulated-network.ts'
import { WIRE_VERSION } from './greeting.ts'
import { Mesh } from './mesh.ts'

afterEach(() => vi.useRealTimers())

test.each([
  [WIRE_VERSION + 1, 'ours-older'],
  [WIRE_VERSION - 1, 'theirs-older'],
])('a member of version %i is not connected, and shows as %s until it matches', (version, mismatch) => {
  vi.useFakeTimers()
  const network = new SimulatedNetwork()
  const common = { secret: new Uint8Array(32), servers: [SERVER], onMessage: () => {}, onChange: () => {} }
  // The device's fields go into its greeting, so one of them can stand in for another release.
  const join = (id, extra) =>
    new Mesh({ ...common, device: { id, name: '', ...extra }, platform: network.addHost() })
  const [ours, theirs] = [join('our-device'), join('their-device', { version })]
  vi.advanceTimersByTime(1000)
  expect([ours.mismatch, ours.connections]).toEqual([mismatch, []])
  theirs.close()
  join('their-device')
  vi.advanceTimersByTime(1000)
  expect([ours.mismatch, ours.connections.length]).toEqual([null, 1])
})
