import fc from 'fast-check'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { systemClock } from '../base/clock.ts'
import { memoryStorage } from '../store/storage/memory.ts'
import { effort } from '../testing/effort.ts'
import { openReplica, snapshotOf } from '../testing/replicas.ts'
import { syncWith } from './peer-sync.ts'
import { StoreSync } from './store-sync.ts'
import { ChannelEnd, FakeEndpoint } from './testing/fake-channels.ts'

const MAX_ROUNDS = 20

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }))
afterEach(() => vi.useRealTimers())

async function open(deviceId) {
  const storage = memoryStorage()
  const replica = await openReplica({ deviceId, storage })
  return {
    storage,
    replica,
    endpoint: new FakeEndpoint(deviceId, new StoreSync('s', replica, systemClock, { syncWith })),
  }
}

/** Returns whether the two ends fell silent. */
function talk(ends, deliver = (end, packet) => end.receive(packet)) {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    for (const end of ends) for (const packet of end.inbox.splice(0)) if (end.open) deliver(end, packet)
  }
  return ends.every(({ inbox }) => inbox.length === 0)
}

const byte = fc.oneof(fc.nat(8), fc.nat(255))
const position = fc.noBias(fc.nat(999))
const damage = fc.oneof(
  fc.tuple(position, byte).map(
    ([at, value]) =>
      (bytes) =>
        bytes.with(at % bytes.length, value),
  ),
  position.map((at) => (bytes) => bytes.slice(0, at % bytes.length)),
  fc.array(byte, { maxLength: 24 }).map((noise) => () => Uint8Array.from(noise)),
)

test('a malformed sync message changes nothing that is stored, or is harmless, and sync goes on', async () => {
  const outcomes = { refused: 0, taken: 0 }
  const property = fc.asyncProperty(fc.noBias(fc.nat(7)), damage, async (victim, spoil) => {
    const [alice, bob] = [await open('alice'), await open('bob')]
    await Promise.all([alice.replica.put('own', 1), bob.replica.put('a', [1]), bob.replica.put('b', 'text')])
    const ends = ChannelEnd.between(alice.endpoint, bob.endpoint)
    let arrived = 0
    const deliver = (end, { lane, bytes }) => {
      const spoilt = end === ends[0] && arrived++ === victim
      const { replica } = end === ends[0] ? alice : bob
      const before = snapshotOf(replica)
      try {
        end.receive({ lane, bytes: spoilt ? spoil(bytes) : bytes })
        if (spoilt) outcomes.taken++
      } catch {
        outcomes.refused++
        expect(snapshotOf(replica)).toEqual(before)
        for (const either of ends) either.close()
      }
    }
    talk(ends, deliver)
    await Promise.all([bob.replica.put('a', 2), bob.replica.delete('b')])
    talk(ends, deliver)
    for (const end of ends) end.close()

    // Damage can turn one valid write of Bob's into another, which only the link's seal can tell.
    await alice.replica.put('later', 1)
    const carol = await open('carol')
    expect(talk(ChannelEnd.between(alice.endpoint, carol.endpoint))).toBe(true)
    expect(alice.replica.get('own')).toBe(1)
    expect(carol.replica.entries()).toEqual(alice.replica.entries())
    expect((await openReplica({ storage: alice.storage })).entries()).toEqual(alice.replica.entries())
  })
  const numRuns = effort({ quick: 120, full: 600 })
  await fc.assert(property, { seed: 1, numRuns })
  expect(Math.min(outcomes.refused, outcomes.taken)).toBeGreaterThan(numRuns / 12)
})
