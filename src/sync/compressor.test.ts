import fc from 'fast-check'
import { createDecoder } from 'lib0/decoding'
import { encode, writeVarUint } from 'lib0/encoding'
import { expect, test } from 'vitest'
import { openReplica, recordUpdates } from '../testing/replicas.ts'
import { MAX_PACKED_BYTES, Compressor } from './compressor.ts'
import { SyncWire } from './wire.ts'

const pack = (compressor, update) => encode((encoder) => compressor.pack(encoder, update))
const unpack = (compressor, packed) => compressor.unpack(createDecoder(packed))
const numbers = (...values) => encode((encoder) => values.forEach((value) => writeVarUint(encoder, value)))

/** Few distinct bytes make for many copies, and any bytes for few. */
const update = fc
  .constantFrom(1, 3, 255)
  .chain((max) => fc.uint8Array({ max, maxLength: MAX_PACKED_BYTES, size: 'max' }))

test('every stream of updates unpacks to itself, and none grows by more than a hundredth', () => {
  const property = fc.property(fc.array(update, { maxLength: 6 }), (updates) => {
    const [sender, receiver] = [new Compressor(), new Compressor()]
    for (const sent of updates) {
      const packed = pack(sender, sent)
      expect(packed.length).toBeLessThanOrEqual(1.01 * sent.length + 2)
      expect(unpack(receiver, packed).join()).toBe(sent.join())
    }
  })
  fc.assert(property, { seed: 1, numRuns: 100 })
})

test.each([
  ['new bytes that are cut off', numbers(3, 1, 2)],
  ['a copy that runs past the window', numbers(0, 8, 1020)],
  ['a copy with no place', numbers(0, 8)],
  ['copies that add up to more than the limit', numbers(0, 1024, 0, 0, 1024, 0, 1, 7)],
  ['an endless length', Uint8Array.of(...Array(200).fill(128), 1)],
])('refuses %s', (_, packed) => {
  const receiver = new Compressor()
  unpack(receiver, pack(new Compressor(), new Uint8Array(1024)))
  expect(() => unpack(receiver, packed)).toThrow(/packed update is out of bounds|Unexpected end|out of Range/)
})

test('on the wire, a tick costs a fraction of its size, between other writes and after a large one', async () => {
  const replica = await openReplica()
  const updates = recordUpdates(replica)
  const grid = fc.sample(fc.constantFrom('0', '1', '4'), { seed: 1, numRuns: 225 })
  await replica.put('photo', new Uint8Array(2 * MAX_PACKED_BYTES))
  for (let tick = 0; tick < 20; tick++) {
    await replica.put('heading', tick % 4)
    await replica.put('array', grid.with(tick, '2').join(''))
  }

  const packets = []
  const sender = SyncWire.of({ send: (lane, bytes) => packets.push({ lane, bytes }) })
  const receiver = SyncWire.of({})
  for (const { update: sent, generation, before } of updates)
    sender.send('s', { kind: 'live', generation, vector: before, update: sent })
  const received = packets.flatMap(({ lane, bytes }) => receiver.receive(lane, bytes)?.message.update ?? [])

  expect(received).toEqual(updates.map((applied) => applied.update))
  expect(packets.at(-1).bytes.length).toBeLessThan(updates.at(-1).update.length / 4)
})
