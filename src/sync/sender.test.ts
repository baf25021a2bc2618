import { randomBytes } from 'node:crypto'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { systemClock } from '../base/clock.ts'
import { Replica } from '../store/replica.ts'
import { memoryStorage } from '../store/storage/memory.ts'
import { syncWith } from './peer-sync.ts'
import { StoreSync } from './store-sync.ts'
import { ChannelEnd, FakeEndpoint } from './testing/fake-channels.ts'
import { ABSENT } from './wire.ts'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

async function open(deviceId) {
  const options = { name: 'photos', clock: systemClock, now: Date.now, storage: memoryStorage() }
  const replica = await Replica.open({ ...options, deviceId })
  return {
    replica,
    endpoint: new FakeEndpoint(deviceId, new StoreSync('photos', replica, systemClock, { syncWith })),
  }
}

const deliver = (end) => end.inbox.splice(0).map((packet) => end.receive(packet))

/** Bo's first pull waits on the slow channel, and Ann is in the middle of answering his second on the fast one. */
async function overtake() {
  const [ann, bo] = [await open('ann'), await open('bo')]
  await ann.replica.put('photo', new Uint8Array(randomBytes(200_000)))
  const slow = ChannelEnd.between(ann.endpoint, bo.endpoint)
  deliver(slow[1])
  const fast = ChannelEnd.between(ann.endpoint, bo.endpoint)
  fast[0].window = slow[0].window = 6
  deliver(fast[0])
  expect(ann.endpoint.sync.transfers.progress().done).toBeGreaterThan(0)
  return { ann, bo, slow, fast }
}

test('a pull that was overtaken on another channel does not stall the transfer', async () => {
  const { bo, slow, fast } = await overtake()
  expect(deliver(slow[0]).map((message) => message?.kind)).toContain('pull')
  ChannelEnd.talk([...fast, ...slow])
  expect(bo.replica.get('photo')).toHaveLength(200_000)
})

test('nor does an overtaken word that the store is not open', async () => {
  const { bo, slow, fast } = await overtake()
  slow[0].hand(ABSENT)
  ChannelEnd.talk(fast)
  expect(bo.replica.get('photo')).toHaveLength(200_000)
})

test('a pull that is repeated before its first part arrives is not encoded again, until the store changes', async () => {
  const { ann, slow } = await overtake()
  const encode = vi.spyOn(ann.replica, 'updateSince')
  const pull = deliver(slow[0]).find((message) => message?.kind === 'pull')
  expect(encode).not.toHaveBeenCalled()
  await ann.replica.put('caption', 'cat')
  slow[0].hand(pull)
  expect(encode).toHaveBeenCalledOnce()
})
