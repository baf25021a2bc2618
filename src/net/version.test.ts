import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { encodeJson, fromBase64Url, toBase64Url } from '../base/codecs.ts'
import { SERVER, SimulatedNetwork } from '../testing/simulated-network.ts'
import { WIRE_VERSION } from './greeting.ts'
import { LOADED_LINK_CODE } from './link-code.ts'
import { SealedLink } from './link/sealed-link.ts'
import { Mesh } from './mesh.ts'
import { memoryLinks } from './testing/memory-link.ts'
import { joinMesh, SECRET } from './testing/meshes.ts'

let warn
beforeEach(() => {
  vi.useFakeTimers()
  warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
})
afterEach(() => {
  vi.useRealTimers()
  warn.mockRestore()
})

test.each([
  [WIRE_VERSION + 1, 'ours-older'],
  [WIRE_VERSION - 1, 'theirs-older'],
])('a member of version %i is not connected, and shows as %s until it matches', (version, mismatch) => {
  const network = new SimulatedNetwork()
  const common = { secret: new Uint8Array(32), servers: [SERVER], onMessage: () => {}, onChange: () => {} }
  // The device's fields go into its greeting, so one of them can stand in for another release.
  const join = (id, extra) =>
    new Mesh({
      code: LOADED_LINK_CODE,
      ...common,
      device: { id, name: '', ...extra },
      platform: network.addHost(),
    })
  const [ours, theirs] = [join('our-device'), join('their-device', { version })]
  vi.advanceTimersByTime(1000)
  expect([ours.mismatch, ours.connections]).toEqual([mismatch, []])
  theirs.close()
  join('their-device')
  vi.advanceTimersByTime(1000)
  expect([ours.mismatch, ours.connections.length]).toEqual([null, 1])
})

/** Speaks as wire version 1 did: all on the group's topic, and the lower address opens. Returns the versions heard. */
function joinAsVersion1(network, address) {
  const versions = []
  const links = new Map()
  const publish = (data) =>
    socket.send(JSON.stringify({ type: 'publish', topic: 'group', data: { from: address, ...data } }))
  function addLink(to, link, opens) {
    const [wire, end] = memoryLinks()
    links.set(link, wire)
    wire.listen({ frame: (bytes) => publish({ to, link, opens, frame: toBase64Url(bytes) }), closed() {} })
    const greeting = encodeJson({ version: 1, id: 'old-device', name: '', dials: false })
    new SealedLink(end, { secret: SECRET, endpoint: new Uint8Array(8), greeting }).listen({
      frame: (bytes) => versions.push(JSON.parse(Buffer.from(bytes).toString()).version),
      closed() {},
    })
    return wire
  }
  const socket = network.addHost().openSocket(SERVER, {
    opened() {
      socket.send(JSON.stringify({ type: 'subscribe', topics: ['group'] }))
      publish({})
    },
    message(text) {
      const { from, to = address, link, frame } = JSON.parse(text).data
      if (from === address || to !== address) return
      if (frame) (links.get(link) ?? addLink(from, link)).send(fromBase64Url(frame))
      else if (link === undefined && address < from) addLink(from, links.size + 1, true)
      else if (link === undefined) publish({ to: from })
    },
    closed() {},
  })
  return versions
}

test.each([
  ['!', 'first'],
  ['!', 'second'],
  ['~', 'first'],
  ['~', 'second'],
])(
  'a device of version 1 at the address %s that comes %s is greeted, with one warning',
  async (address, turn) => {
    const network = new SimulatedNetwork()
    let versions = turn === 'first' && joinAsVersion1(network, address)
    await vi.advanceTimersByTimeAsync(100)
    const { mesh } = joinMesh('new', network.addHost(), { topic: 'group' })
    await vi.advanceTimersByTimeAsync(100)
    versions ||= joinAsVersion1(network, address)
    await vi.advanceTimersByTimeAsync(200)
    expect([mesh.mismatch, versions]).toEqual(['theirs-older', [WIRE_VERSION]])
    await vi.advanceTimersByTimeAsync(20_000)
    expect(versions.length).toBeGreaterThan(1)
    expect(warn.mock.calls).toEqual([[expect.stringContaining('Update that device')]])
  },
)
