import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { SERVER, SimulatedNetwork } from '../../testing/simulated-network.ts'
import { LOADED_LINK_CODE } from '../link-code.ts'
import { Mesh } from '../mesh.ts'

let network
let attempts
beforeEach(() => {
  vi.useFakeTimers()
  network = new SimulatedNetwork()
  attempts = 0
})
afterEach(() => vi.useRealTimers())

const pass = (ms) => vi.advanceTimersByTime(ms)

function pair() {
  const meshes = ['alice', 'bob'].map((name) => {
    const host = network.addHost()
    const mesh = new Mesh({
      code: LOADED_LINK_CODE,
      secret: new Uint8Array(32),
      device: { id: `${name}-device`, name },
      servers: [SERVER],
      platform: { ...host, dial: (request) => ((attempts += 0.5), host.dial(request)) },
      onMessage: () => {},
      onChange: () => {},
    })
    mesh.setUrgent(true)
    return mesh
  })
  pass(1000)
  return meshes
}

/** As browsers do with a connection that stays silent. */
function failDirectLink(meshes) {
  network.directBlocked = true
  for (const { connections } of meshes) connections[0].best.close()
}

test.each([10, 20, 30, 40, 50, 60])(
  'a direct path that failed for %i s is in use 5 s after its return',
  (seconds) => {
    const meshes = pair()
    failDirectLink(meshes)
    pass(seconds * 1000)
    network.directBlocked = false
    pass(5000)
    expect(meshes.map(({ connections }) => connections[0].path)).toEqual(['direct', 'direct'])
  },
)

test('ten minutes with no direct path cost at most 15 attempts', () => {
  network.directBlocked = true
  pair()
  pass(600_000)
  expect(attempts).toBeLessThanOrEqual(15)
})

test('a direct path that never returns costs at most 35 attempts in ten minutes', () => {
  failDirectLink(pair())
  pass(600_000)
  expect(attempts).toBeLessThanOrEqual(35)
})
