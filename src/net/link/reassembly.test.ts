import * as encoding from 'lib0/encoding'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { encodeJson } from '../../base/codecs.ts'
import { SimulatedNetwork } from '../../testing/simulated-network.ts'
import { WIRE_VERSION } from '../greeting.ts'
import { memoryLinks } from '../testing/memory-link.ts'
import { joinMesh, SECRET } from '../testing/meshes.ts'
import { Channel } from './channel.ts'
import { SealedLink } from './sealed-link.ts'

const MIB = 1024 * 1024

let warn
beforeEach(() => {
  vi.useFakeTimers()
  warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
})
afterEach(() => {
  vi.useRealTimers()
  warn.mockRestore()
})

const atOnce = (deliver) => deliver()

/** Sends chunks that promise more, on 1,000 lanes in turn. Returns how many went before the link closed. */
function leaveUnfinished(link, chunkBytes) {
  let closed = false
  link.listen({ frame() {}, closed: () => (closed = true) })
  const chunk = new Uint8Array(chunkBytes)
  for (let count = 0; count < 10_000; count++) {
    link.send(
      encoding.encode((frame) => {
        encoding.writeVarUint(frame, 4 * (2 + (count % 1000)) + 1)
        encoding.writeUint8Array(frame, chunk)
      }),
    )
    if (closed) return count
  }
  return Infinity
}

test.each([
  ['a member', false, 16_000, Math.floor((64 * MIB) / 16_000)],
  ['a stranger', true, 16_000, Math.floor(MIB / 16_000)],
  ['a stranger, with empty chunks,', true, 0, 4096],
])('%s cannot leave more than the budget unfinished', (_who, stranger, chunkBytes, chunks) => {
  const [near, far] = memoryLinks(atOnce, atOnce)
  const channel = new Channel(near, { path: 'direct' }, { now: () => 0 }, { stranger })
  channel.listen({ closed() {} })
  expect(leaveUnfinished(far, chunkBytes)).toBe(chunks)
  expect(warn.mock.calls[0][1].message).toContain('over the budget')
})

test('a mesh of strangers gives its channels the small budget', async () => {
  const { mesh } = joinMesh('wary', new SimulatedNetwork().addHost(), { stranger: true, servers: [] })
  let carry = queueMicrotask
  const carrier = (deliver) => carry(deliver)
  const [near, far] = memoryLinks(carrier, carrier)
  const greeting = encodeJson({ version: WIRE_VERSION, id: 'a-stranger', name: '', dials: false })
  const sealed = new SealedLink(far, { secret: SECRET, endpoint: new Uint8Array(8), greeting })
  mesh.adopt(near, { path: 'direct' })
  await vi.advanceTimersByTimeAsync(0)
  carry = atOnce
  expect(leaveUnfinished(sealed, 16_000)).toBe(Math.floor(MIB / 16_000))
  expect(mesh.connections).toEqual([])
})

test('an honest sender stays within the budget, however much it has for many lanes', () => {
  const network = new SimulatedNetwork()
  const [sender, receiver] = ['a', 'b'].map((name) => joinMesh(name, network.addHost(), { stranger: true }))
  vi.advanceTimersByTime(1000)
  const sizes = [...Array(8).fill(300_000), MIB]
  sizes.forEach((bytes, index) => sender.send(bytes, 1 + index))
  vi.advanceTimersByTime(5000)
  expect([receiver.sizes, warn.mock.calls]).toEqual([sizes, []])
})
