import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { openInternalGroup } from '../../group/open-internal-group.ts'
import { createSecret } from '../../group/secret.ts'
import { memoryStorage } from '../../store/storage/memory.ts'
import { SERVER, SimulatedNetwork } from '../../testing/simulated-network.ts'
import { acceptInvite, offerInvite } from './exchange.ts'
import { createInvite } from './token.ts'

let network
beforeEach(() => {
  vi.useFakeTimers()
  network = new SimulatedNetwork()
})
afterEach(() => vi.useRealTimers())

const device = (name) => ({ id: `device-${name}`, name })
const host = () => ({ servers: [SERVER], platform: network.addHost() })

/** What the inviter and the joiner end with. */
async function pair(inviter, inviterKnows, joiner, joinerKnows) {
  const invite = createInvite()
  const as = (name, known) => ({ ...host(), invite, device: device(name), known: () => known })
  const offered = new Promise((onPaired) => offerInvite({ ...as(inviter, inviterKnows), onPaired }))
  const accepted = acceptInvite({ ...as(joiner, joinerKnows), signal: new AbortController().signal })
  await vi.advanceTimersByTimeAsync(500)
  return Promise.all([offered, accepted])
}

test('partners keep their group, whichever of them invites and whoever else they know', async () => {
  const [alice, bob] = await pair('alice', [], 'bob', [])
  const [withCarol] = await pair('alice', [alice], 'carol', [])
  expect(withCarol.secret).not.toBe(alice.secret)
  expect(await pair('alice', [withCarol, alice], 'bob', [bob])).toEqual([alice, bob])
  expect(await pair('bob', [bob], 'alice', [withCarol, alice])).toEqual([bob, alice])
})

test('they keep the ids that they go by in that group', async () => {
  const secret = createSecret()
  const alice = { secret, ownId: 'alice-before', partner: { id: 'bob-before', name: 'bob' } }
  const bob = { secret, ownId: 'bob-before', partner: { id: 'alice-before', name: 'alice' } }
  expect(await pair('alice', [alice], 'bob', [bob])).toEqual([alice, bob])
})

test('a partner’s id without the secret gets a fresh group', async () => {
  const [alice, bob] = await pair('alice', [], 'bob', [])
  for (const known of [[], [{ ...bob, secret: createSecret() }], [{ ...bob, secret: 'damaged' }]]) {
    const [inviter, joiner] = await pair('alice', [alice], 'bob', known)
    expect(joiner.secret).toBe(inviter.secret)
    expect(joiner.secret).not.toBe(alice.secret)
  }
})

test('a forgotten partner’s secret opens no group, even after a new invite', async () => {
  const [, forgotten] = await pair('alice', [], 'bob', [])
  const [alice, invited] = await pair('alice', [], 'bob', [forgotten])
  const open = ({ secret, ownId }) =>
    openInternalGroup({ ...host(), secret, deviceId: ownId, deviceName: ownId, storage: memoryStorage() })
  const [group] = [await open(alice), await open(forgotten)]
  await vi.advanceTimersByTimeAsync(5000)
  expect(group.peers()).toEqual([])
  await open(invited)
  await vi.advanceTimersByTimeAsync(1000)
  expect(group.peers()).toMatchObject([{ id: 'device-bob' }])
})
