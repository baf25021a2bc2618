import fc from 'fast-check'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { systemClock } from '../../base/clock.ts'
import { Probe } from '../testing/link-suite.ts'
import { memoryLinks } from '../testing/memory-link.ts'
import { RepeatingLink } from './repeating-link.ts'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

/** Packets from `near` wait in `held` until the test delivers them. Those from `far` arrive at once. */
function rig() {
  const held = []
  const inner = memoryLinks(
    (deliver) => held.push(deliver),
    (deliver) => deliver(),
  )
  const [near, far] = inner.map((link) => new Probe(new RepeatingLink(link, systemClock)))
  const send = (...numbers) => numbers.forEach((number) => near.link.send(Uint8Array.of(number)))
  const flush = () => held.splice(0).forEach((deliver) => deliver())
  return { held, inner, near, far, send, flush, received: () => far.frames.map(([number]) => number) }
}

/** `far` has seen a packet come late, and has told `near`. */
function troubled() {
  const parts = rig()
  parts.send(0, 1)
  parts.held.reverse()
  parts.flush()
  parts.far.link.send(Uint8Array.of(0))
  return parts
}

test('frames come out once each and in order, however their packets arrive', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: 60, maxLength: 60 }), (picks) => {
      const { held, send, received } = troubled()
      const numbers = Array.from({ length: 22 }, (_, number) => number)
      send(...numbers.slice(2))
      vi.runAllTimers()
      expect(held).toHaveLength(60)
      for (const pick of picks) held.splice(pick % held.length, 1)[0]()
      expect(received()).toEqual(numbers)
    }),
    { seed: 1 },
  )
})

test('nothing is sent twice on a clean link', () => {
  const { held, far, send, flush } = rig()
  send(0)
  flush()
  far.link.send(Uint8Array.of(0))
  send(1)
  vi.runAllTimers()
  expect(held).toHaveLength(1)
})

test('after a loss, the repeat of a small frame stands in for it, and a large one is not repeated', () => {
  const { held, near, send, flush, received } = troubled()
  send(2)
  held.length = 0
  near.link.send(new Uint8Array(3000).fill(3))
  vi.runAllTimers()
  expect(held).toHaveLength(3)
  flush()
  expect(received()).toEqual([0, 1, 2, 3])
})

test('repeating stops when the link has been calm for long', () => {
  const { held, far, send, flush } = troubled()
  send(...Array.from({ length: 1000 }, () => 0))
  vi.runAllTimers()
  flush()
  far.link.send(Uint8Array.of(0))
  send(1)
  vi.runAllTimers()
  expect(held).toHaveLength(1)
})

test('a packet with no number closes the link', () => {
  const { inner, near } = rig()
  inner[1].send(new Uint8Array())
  expect(near.closings).toBe(1)
})

test('a gap that is never filled closes the link before it fills the memory', () => {
  const { held, near, far, flush } = rig()
  for (let count = 0; count < 1100; count++) near.link.send(new Uint8Array(16_000))
  held.shift()
  flush()
  expect([far.closings, far.frames.length]).toEqual([1, 0])
})
