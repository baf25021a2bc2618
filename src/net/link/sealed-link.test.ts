import { expect, test } from 'vitest'
import { Probe } from '../testing/link-suite.ts'
import { Link } from './link.ts'
import { SealedLink } from './sealed-link.ts'

/** A link whose frames the test moves by hand. */
class Wire extends Link {
  sent = []
  transmit(bytes) {
    this.sent.push(bytes)
  }
  release() {}
  deliver(bytes) {
    this.receive(bytes)
  }
}

const text = (bytes) => new TextDecoder().decode(bytes)
const bytes = (string) => new TextEncoder().encode(string)

function end(name, secret = 7) {
  const wire = new Wire()
  const credentials = {
    secret: new Uint8Array(32).fill(secret),
    endpoint: bytes(name.padEnd(8)),
    greeting: bytes(`I am ${name}`),
  }
  const probe = new Probe(new SealedLink(wire, credentials))
  return { wire, probe, heard: () => probe.frames.map(text), say: (words) => probe.link.send(bytes(words)) }
}

function shakeHands(alice = end('alice'), bob = end('bob')) {
  for (const index of [0, 1]) {
    bob.wire.deliver(alice.wire.sent[index])
    alice.wire.deliver(bob.wire.sent[index])
  }
  return { alice, bob }
}

test('holders of the secret read each other, and the wire shows no text', () => {
  const { alice, bob } = shakeHands()
  alice.say('meet at noon')
  bob.wire.deliver(alice.wire.sent[2])
  expect(bob.heard()).toEqual(['I am alice', 'meet at noon'])
  expect(alice.heard()).toEqual(['I am bob'])
  expect(alice.wire.sent.map(text).join()).not.toMatch(/noon|I am/)
})

test('a device with another secret hears nothing and is not heard', () => {
  const { alice, bob } = shakeHands(end('alice'), end('bob', 8))
  expect([alice.heard(), bob.heard()]).toEqual([[], []])
})

test('a frame with any byte altered is dropped, and the real one still counts', () => {
  const { alice, bob } = shakeHands()
  alice.say('pay 5')
  const frame = alice.wire.sent[2]
  for (let index = 0; index < frame.length; index++) bob.wire.deliver(frame.with(index, frame[index] ^ 2))
  bob.wire.deliver(new Uint8Array())
  expect(bob.heard()).toEqual(['I am alice'])
  bob.wire.deliver(frame)
  expect(bob.heard()).toEqual(['I am alice', 'pay 5'])
})

test('a repeated frame and a reflected frame are dropped', () => {
  const { alice, bob } = shakeHands()
  alice.say('once')
  for (const frame of [alice.wire.sent[2], ...alice.wire.sent]) {
    bob.wire.deliver(frame)
    alice.wire.deliver(frame)
  }
  expect(bob.heard()).toEqual(['I am alice', 'once'])
  expect(alice.heard()).toEqual(['I am bob'])
  expect(bob.probe.closings).toBe(0)
})

test('a recording of a whole earlier link means nothing on a new one', () => {
  const { alice } = shakeHands()
  const laterBob = end('bob')
  for (const frame of alice.wire.sent) laterBob.wire.deliver(frame)
  expect(laterBob.heard()).toEqual([])
})

test('a link looped back to its own device never opens', () => {
  const alice = end('alice')
  alice.wire.deliver(alice.wire.sent[0])
  expect(alice.wire.sent).toHaveLength(1)
})

test('a lost frame closes the link rather than leave a hole', () => {
  const { alice, bob } = shakeHands()
  alice.say('first')
  alice.say('second')
  bob.wire.deliver(alice.wire.sent[3])
  expect(bob.heard()).toEqual(['I am alice'])
  expect(bob.probe.closings).toBe(1)
})
