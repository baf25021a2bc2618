import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Framing } from './framing.ts'
import { MAX_FRAME_BYTES } from './link.ts'
import { SEAL_OVERHEAD_BYTES } from './sealed-link.ts'
import { MAX_WINDOW_BYTES } from './send-window.ts'

const clock = { now: () => 0 }

function connect() {
  const [there, back, arrived] = [[], [], []]
  const sender = new Framing((frame) => there.push(frame), clock)
  const receiver = new Framing((frame) => back.push(frame), clock)
  const flush = () => {
    while (there.length > 0) {
      const frame = there.shift()
      expect(frame.length + SEAL_OVERHEAD_BYTES).toBeLessThanOrEqual(MAX_FRAME_BYTES)
      const whole = receiver.receive(frame)
      if (whole) arrived.push(whole)
      for (const acknowledgement of back.splice(0)) sender.receive(acknowledgement)
    }
    return arrived
  }
  return { sender, receiver, there, flush }
}

const patterned = (size, seed) => new Uint8Array(size).map((_, index) => index * 31 + seed)

test('messages of any size arrive whole and in the order of their lane', () => {
  const size = fc.oneof(fc.nat(3000), fc.integer({ min: 16_350, max: 16_400 }), fc.nat(300_000))
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(0, 1, 1023), size), { maxLength: 8 }), (sends) => {
      const { sender, flush } = connect()
      const sent = sends.map(([lane, bytes], index) => ({ lane, message: patterned(bytes, index) }))
      for (const { lane, message } of sent) sender.send(lane, message)
      const byLane = (all) =>
        all
          .toSorted((a, b) => a.lane - b.lane)
          .map(({ lane, message }) => [lane, Buffer.from(message).toString('hex')])
      expect(byLane(flush())).toEqual(byLane(sent))
    }),
    { seed: 1, numRuns: 40 },
  )
})

test('a bulk transfer stops at the window, and other lanes overtake it', () => {
  const { sender, there, flush } = connect()
  sender.send(1, new Uint8Array(1_000_000))
  flush().length = 0
  sender.send(1, new Uint8Array(4_000_000))
  expect(there.reduce((sum, frame) => sum + frame.length, 0)).toBeLessThan(MAX_WINDOW_BYTES + MAX_FRAME_BYTES)
  sender.send(2, new Uint8Array(50_000))
  sender.send(3, new Uint8Array(300))
  expect(flush().map(({ lane }) => lane)).toEqual([3, 2, 1])
})

test('a lane past the limit is refused', () => {
  expect(() => connect().receiver.receive(Uint8Array.of(0xff, 0x7f))).toThrow('past the limit')
})

test('an acknowledgement of more than was sent is refused', () => {
  expect(() => connect().sender.receive(Uint8Array.of(0, 1))).toThrow('More was acknowledged')
})

test.each([
  ['one large message', 1, 100_000],
  ['many small ones', 2000, 100],
])('a lane that is backed up by %s says once that it is clear', (_name, count, bytes) => {
  const { sender, flush } = connect()
  for (let sent = 0; sent < count; sent++) sender.send(1, new Uint8Array(bytes))
  expect(sender.isBackedUp(1)).toBe(true)
  const backedUp = []
  sender.whenClear(1, () => backedUp.push(sender.isBackedUp(1)))
  flush()
  expect(backedUp).toEqual([false])
})
