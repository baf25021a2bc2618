import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createSecret, readSecret } from '../../group/secret.ts'
import { SERVER, SimulatedNetwork } from '../../testing/simulated-network.ts'
import { acceptInvite, offerInvite } from './exchange.ts'
import { checkInvite, createInvite } from './token.ts'

let network, invite
beforeEach(() => {
  vi.useFakeTimers()
  network = new SimulatedNetwork()
  invite = createInvite()
})
afterEach(() => vi.useRealTimers())

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const device = (name) => ({ id: `device-${name}`, name })
const as = (name) => ({ invite, servers: [SERVER], device: device(name), platform: network.addHost() })

function offer(spent, shared) {
  const [pairings, server] = [[], []]
  const onPaired = (pairing) => pairings.push(pairing)
  return {
    pairings,
    server,
    ...offerInvite({ ...as('alice'), ...shared, spent, onPaired, onObstacle: (cause) => server.push(cause) }),
  }
}

function accept(name) {
  const controller = new AbortController()
  const attempt = { result: undefined, delays: [], abort: () => controller.abort() }
  acceptInvite({
    ...as(name),
    signal: controller.signal,
    onDelay: (cause) => attempt.delays.push(cause),
  }).then(
    (pairing) => (attempt.result = pairing),
    (error) => (attempt.result = error.code),
  )
  return attempt
}

test('both devices end with the same fresh secret, which the server never sees', async () => {
  const [alice, bob] = [offer(), accept('bob')]
  await pass(500)
  const { secret } = bob.result
  expect(readSecret(secret).key).toHaveLength(32)
  expect(bob.result.partner).toEqual(device('alice'))
  expect(alice.pairings).toEqual([{ secret, partner: device('bob'), ownId: 'device-alice' }])
  for (const hidden of [secret, invite, 'alice']) expect(network.serverLog.join()).not.toContain(hidden)
})

test('of two devices that bring one invite together, one pairs and the other is told it is spent', async () => {
  const [alice, ...joiners] = [offer(), accept('bob'), accept('carol')]
  await pass(500)
  expect(alice.pairings).toHaveLength(1)
  expect(joiners.filter(({ result }) => result === 'INVITE_SPENT')).toHaveLength(1)
})

test('two offers of one invite give its one secret to the one joiner that the claim names', async () => {
  let holder
  const shared = { secret: createSecret(), claim: async (key) => key === (holder ??= key) }
  const offers = [offer(false, shared), offer(false, shared)]
  const joiners = [accept('bob'), accept('carol')]
  await pass(500)
  expect(new Set(joiners.map(({ result }) => result.secret ?? result))).toEqual(
    new Set([shared.secret, 'INVITE_SPENT']),
  )
  const pairings = offers.flatMap((each) => each.pairings)
  expect(new Set(pairings.map((pairing) => JSON.stringify(pairing))).size).toBe(1)
  expect(pairings[0].secret).toBe(shared.secret)
})

test('an offer that is closed while its claim is decided pairs with nobody', async () => {
  let grant
  const alice = offer(false, { claim: () => new Promise((resolve) => (grant = resolve)) })
  const bob = accept('bob')
  await pass(500)
  alice.close()
  grant(true)
  await pass(500)
  expect([alice.pairings, bob.result]).toEqual([[], undefined])
})

test('a spent invite yields nothing, even to a device with the partner’s id or after a reload', async () => {
  const first = offer()
  accept('bob')
  await pass(500)
  const impostor = accept('bob')
  await pass(500)
  first.close()
  const [again, carol] = [offer(true), accept('carol')]
  await pass(500)
  expect([impostor.result, carol.result, again.pairings]).toEqual(['INVITE_SPENT', 'INVITE_SPENT', []])
})

test('pairing completes although the link is lost just as the invite is spent', async () => {
  const [alice, bob] = [offer(), accept('bob')]
  network.beforeDelivery = () => alice.pairings.length > 0 && network.setServerUp(false)
  await pass(500)
  expect(bob.result).toBeUndefined()
  network.beforeDelivery = () => {}
  network.setServerUp(true)
  await pass(3000)
  expect(bob.result.secret).toBe(alice.pairings[0].secret)
})

test('an inviter can hand over an existing group, with the id that a wiped device had in it', async () => {
  const rejoin = { secret: createSecret(), deviceId: 'the-old-id' }
  const onPaired = vi.fn()
  offerInvite({ ...as('alice'), rejoin, onPaired })
  const bob = accept('bob')
  await pass(500)
  expect(bob.result).toMatchObject({ secret: rejoin.secret, ownId: 'the-old-id' })
  expect(onPaired.mock.calls).toMatchObject([
    [{ secret: rejoin.secret, partner: { id: 'the-old-id', name: 'bob' } }],
  ])
})

test('opening one’s own invite does not spend it', async () => {
  const [alice, self] = [offer(), accept('alice')]
  await pass(500)
  expect([self.result, alice.pairings]).toEqual(['INVITE_OWN', []])
})

test('a joiner says what it is waiting for, and pairs when the inviter comes back', async () => {
  network.setServerUp(false)
  const bob = accept('bob')
  await pass(5000)
  network.setServerUp(true)
  await pass(2000)
  expect(bob.delays).toEqual(['no-server', 'no-answer'])
  offer()
  await pass(500)
  expect(bob.result.partner.name).toBe('alice')
})

test('an inviter is told when the server is out of reach, and when it is back', async () => {
  network.setServerUp(false)
  const alice = offer()
  await pass(5000)
  network.setServerUp(true)
  await pass(2000)
  expect(alice.server).toEqual(['no-server', null])
})

test('giving up leaves no timer running', async () => {
  const bob = accept('bob')
  await pass(100)
  bob.abort()
  await pass(100)
  expect([bob.result, vi.getTimerCount()]).toEqual(['ABORTED', 0])
})

test('an invite cut at any point, or changed in any character, says which', () => {
  const code = (text) => {
    try {
      return checkInvite(text) ?? 'fine'
    } catch (error) {
      return error.code
    }
  }
  for (let index = 0; index < invite.length; index++) {
    expect(code(invite.slice(0, index))).toBe('INVITE_CUT_OFF')
    for (const wrong of [invite[index] === 'A' ? 'B' : 'A', '%']) {
      expect(code(invite.slice(0, index) + wrong + invite.slice(index + 1))).toBe('INVITE_GARBLED')
    }
  }
  expect([` ${invite}\n`, `${invite}.`, `${invite}?from=chat`].map(code)).toEqual(['fine', 'fine', 'fine'])
})
