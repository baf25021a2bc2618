import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { SERVER, SimulatedNetwork } from '../testing/simulated-network.ts'
import { LOADED_LINK_CODE } from './link-code.ts'
import { Mesh } from './mesh.ts'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

function join(network, name) {
  return new Mesh({
    code: LOADED_LINK_CODE,
    secret: new Uint8Array(32),
    device: { id: `${name}-device`, name },
    servers: [SERVER],
    platform: network.addHost(),
    onMessage: () => {},
    onChange: () => {},
  })
}

/** Passes each signal on at once, and again after that many later ones. */
function repeatAfter(lag) {
  const waiting = []
  return (text) => {
    waiting.push(text)
    return waiting.length > lag ? [text, waiting.shift()] : [text]
  }
}

test('200 simultaneous joins, with signals delayed and repeated, give one link each', () => {
  for (let round = 0; round < 200; round++) {
    const network = new SimulatedNetwork()
    network.latencyMs = 1 + round
    network.tamper = repeatAfter(round % 8)
    const meshes = [join(network, 'alice'), join(network, 'bob')]
    vi.advanceTimersByTime(15_000)

    const routes = meshes.map(({ connections }) =>
      connections.map(({ channels }) => channels.map(({ route }) => route.path).toSorted()),
    )
    expect(routes, `Round ${round}`).toEqual([[['direct', 'relay']], [['direct', 'relay']]])
    expect(network.directLinksMade, `Round ${round}`).toBe(1)
    vi.clearAllTimers()
  }
}, 60_000)
