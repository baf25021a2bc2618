import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createSecret } from '../../group/secret.ts'
import { SERVER, SimulatedNetwork } from '../../testing/simulated-network.ts'
import { KeyAgreement, meet, send } from '../rendezvous.ts'
import { acceptCode } from './accept-code.ts'
import { CodeMessage, commitTo, createCode, rendezvousOf } from './code.ts'
import { offerCode } from './offer-code.ts'

// Simulated minutes of heartbeats and key agreements take real seconds on a busy machine.
vi.setConfig({ testTimeout: 60_000 })

let network
beforeEach(() => {
  vi.useFakeTimers()
  network = new SimulatedNetwork()
})
afterEach(() => vi.useRealTimers())

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const device = (name) => ({ id: `device-${name}`, name })
const as = (name) => ({ servers: [SERVER], device: device(name), platform: network.addHost() })

function offer(options = {}) {
  const inviter = { code: createCode(), request: null, pairings: [], ends: [] }
  const offered = offerCode({
    ...as('alice'),
    ...options,
    code: inviter.code,
    onRequest: (request) => (inviter.request = request),
    onPaired: (pairing) => inviter.pairings.push(pairing),
    onEnd: (cause) => inviter.ends.push(cause),
  })
  return Object.assign(inviter, offered)
}

async function type(name, code, options = {}) {
  const controller = new AbortController()
  const joiner = { ...as(name), checks: [], delays: [], result: undefined, abort: () => controller.abort() }
  acceptCode({
    ...joiner,
    ...options,
    code,
    signal: controller.signal,
    onCheck: (check) => joiner.checks.push(check),
    onDelay: (cause) => joiner.delays.push(cause),
  }).then(
    (pairing) => (joiner.result = pairing),
    (error) => (joiner.result = error.code),
  )
  await pass(500)
  return joiner
}

test('both see the same symbols, and pair only once the inviter confirms', async () => {
  const alice = offer()
  const bob = await type('bobby', alice.code)
  await pass(17_000)
  expect(bob.checks).toEqual([alice.request.check])
  expect([bob.result, bob.delays, alice.pairings]).toEqual([undefined, [], []])
  alice.request.confirm()
  await pass(500)
  const { secret } = bob.result
  expect(bob.result.partner).toEqual(device('alice'))
  expect(alice.pairings).toEqual([{ secret, partner: device('bobby'), ownId: 'device-alice' }])
  expect(new Set(network.serverLog.join().match(/"code:[^"]*"/g))).toEqual(new Set([`"code:${alice.code}"`]))
  expect((await type('carol', alice.code)).result).toBe('CODE_SPENT')
  alice.close()
  await pass(100)
  expect([vi.getTimerCount(), network.sockets]).toEqual([0, 0])
})

test('whoever knows the code learns no id or name from it', async () => {
  const alice = offer()
  await type('bobby', alice.code)
  const { mesh } = meet(as('eve'), {
    ...rendezvousOf(alice.code),
    schema: CodeMessage,
    onMessage: () => {},
  })
  await pass(500)
  expect(mesh.connections).toHaveLength(2)
  expect(JSON.stringify(mesh.connections.map(({ greeting }) => greeting))).not.toMatch(/alice|bobby/)
})

test('a refusal, a joiner that leaves and one that vanishes burn the code', async () => {
  const alice = offer()
  const refused = await type('bobby', alice.code)
  const stale = alice.request
  stale.refuse()
  const leaving = await type('carol', alice.code)
  stale.confirm()
  leaving.abort()
  const vanishing = await type('david', alice.code)
  expect([alice.ends, [alice.request.check]]).toEqual([[], vanishing.checks])
  vanishing.platform.crash()
  await pass(16_000)
  expect([refused.result, alice.request, alice.ends]).toEqual(['CODE_REFUSED', null, ['burnt']])
  expect([(await type('erica', alice.code)).result, alice.pairings]).toEqual(['CODE_SPENT', []])
})

test('a second joiner never changes the symbols on show, and gets its turn after a refusal', async () => {
  const alice = offer()
  const [bob, carol] = [await type('bobby', alice.code), await type('carol', alice.code)]
  expect([bob.checks, carol.checks]).toEqual([[alice.request.check], []])
  alice.request.refuse()
  await pass(1500)
  alice.request.confirm()
  await pass(500)
  expect([bob.result, carol.result.secret]).toEqual(['CODE_REFUSED', alice.pairings[0].secret])
})

test('a key other than the one committed to is refused unseen', async () => {
  const alice = offer()
  const heard = []
  meet(as('eve'), {
    ...rendezvousOf(alice.code),
    schema: CodeMessage,
    onChannel: (channel) =>
      send(channel, { type: 'knock', commitment: commitTo(new KeyAgreement().publicKey) }),
    onMessage: (message, _from, channel) => {
      heard.push(message.type)
      send(channel, { type: 'reveal', publicKey: new KeyAgreement().publicKey })
    },
  })
  await pass(500)
  expect([heard, alice.request]).toEqual([['key', 'refused'], null])
})

test('a joiner takes no second key from an inviter that has seen its own', async () => {
  const onMessage = vi.fn((message, _from, channel) => {
    if (message.type === 'knock') send(channel, { type: 'key', publicKey: new KeyAgreement().publicKey })
  })
  meet(as('eve'), { ...rendezvousOf('123456'), schema: CodeMessage, onMessage })
  const bob = await type('bobby', '123456')
  await pass(3000)
  expect(onMessage.mock.calls.filter(([message]) => message.type === 'knock').length).toBeGreaterThan(1)
  expect(bob.checks).toHaveLength(1)
})

test('a code ends after five minutes, with any request that is still open', async () => {
  const alice = offer()
  await pass(299_000)
  const bob = await type('bobby', alice.code)
  const { request } = alice
  await pass(1000)
  request.confirm()
  const carol = await type('carol', alice.code)
  await pass(5000)
  expect([alice.ends, alice.pairings]).toEqual([['expired'], []])
  expect([bob.result, carol.delays]).toEqual(['CODE_REFUSED', ['no-answer']])
})

test('a confirmation outlasts a server restart', async () => {
  const alice = offer()
  const bob = await type('bobby', alice.code)
  network.setServerUp(false)
  await pass(2000)
  alice.request.confirm()
  network.setServerUp(true)
  await pass(3000)
  expect(bob.result.secret).toBe(alice.pairings[0].secret)
})

test('partners who pair again by a code keep their group', async () => {
  const secret = createSecret()
  const knows = (own, other) => ({ known: () => [{ secret, ownId: device(own).id, partner: device(other) }] })
  const alice = offer(knows('alice', 'bobby'))
  const bob = await type('bobby', alice.code, knows('bobby', 'alice'))
  alice.request.confirm()
  await pass(500)
  expect(bob.result.secret).toBe(secret)
})

test('a code that is not six digits is rejected at once', async () => {
  expect((await type('bobby', '12345')).result).toBe('CODE_MALFORMED')
})

test('a joiner is told when the inviter vanishes at the symbols', async () => {
  const platform = network.addHost()
  const bob = await type('bobby', offer({ platform }).code)
  platform.crash()
  await pass(12_000)
  expect([bob.checks.length, bob.result]).toEqual([1, 'CODE_SPENT'])
})
