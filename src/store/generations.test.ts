import fc from 'fast-check'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import * as Y from 'yjs'
import { effort } from '../testing/effort.ts'
import {
  exchange,
  openReplica,
  PEER,
  pull,
  recordChanges,
  recordUpdates,
  snapshotOf,
  writeTick,
} from '../testing/replicas.ts'
import { createDocument, FOUNDING_NAME, rootOf, setInRoot } from './document/shelves.ts'
import { packTombstones, Tombstones } from './document/tombstones.ts'
import { memoryStorage } from './storage/memory.ts'
import { eraseStored } from './storage/open-stored.ts'
import { totalBytes } from './storage/storage.ts'

const BAD_UPDATE = expect.objectContaining({ code: 'BAD_UPDATE' })
const contents = (store) => Object.fromEntries(store.entries())
const storedBytes = async (storage) => (await storage.open('test')).stored.length

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }))
afterEach(() => vi.useRealTimers())

describe('a new generation', () => {
  it('keeps every value, author and deletion, and tells no subscriber', async () => {
    const [alice, bob] = [await openReplica(), await openReplica({ deviceId: 'bob' })]
    await Promise.all([bob.put('json', { a: 1 }), bob.put('bytes', Uint8Array.of(1)), bob.delete('gone')])
    pull(alice, bob)
    const [changes, json] = [recordChanges(alice), alice.get('json')]
    alice.startGeneration()
    alice.startGeneration()

    expect(alice.generation().number).toBe(2)
    expect(alice.entries()).toEqual(bob.entries())
    for (const key of ['json', 'bytes', 'gone']) expect(alice.describe(key)).toEqual(bob.describe(key))
    expect(alice.get('json')).toBe(json)
    expect(changes).toEqual([])
  })

  it('takes in the better writes of a device that was away, in one change, and no deleted key comes back', async () => {
    let time = 1000
    const [alice, bob] = await Promise.all(
      ['alice', 'bob'].map((deviceId) => openReplica({ deviceId, now: () => time++ })),
    )
    await Promise.all(['deleted here', 'deleted there', 'edited there'].map((key) => alice.put(key, 'old')))
    pull(bob, alice)
    await Promise.all([alice.delete('deleted here'), alice.put('new here', 1)])
    alice.startGeneration()
    await Promise.all([bob.delete('deleted there'), bob.put('edited there', 'new')])
    const changes = recordChanges(bob)
    exchange(bob, alice)

    for (const store of [alice, bob])
      expect(contents(store)).toEqual({ 'edited there': 'new', 'new here': 1 })
    expect(changes).toEqual([
      { inserted: ['new here'], updated: [], deleted: ['deleted here'], local: false },
    ])
  })

  it('keeps both copies of a write that two devices took along', async () => {
    const [alice, bob, carol] = await Promise.all(
      ['alice', 'bob', 'carol'].map((deviceId) => openReplica({ deviceId })),
    )
    alice.startGeneration()
    await bob.put('key', 1)
    pull(carol, bob)
    for (const store of [bob, carol]) pull(store, alice)
    const updates = [snapshotOf(bob), snapshotOf(carol)]
    bob.merge(updates[1], PEER)
    carol.merge(updates[0], PEER)
    exchange(bob, carol)
    expect([bob.get('key'), carol.get('key')]).toEqual([1, 1])
  })

  it.each([
    ['a second founding entry', (doc) => setInRoot(doc, FOUNDING_NAME, Uint8Array.of(9, 9, 0, 0))],
    ['the removal of its founding entry', (doc) => rootOf(doc).delete(FOUNDING_NAME)],
  ])('refuses %s', async (_, edit) => {
    const store = await openReplica()
    store.startGeneration()
    const [before, doc] = [snapshotOf(store), createDocument()]
    Y.applyUpdate(doc, before)
    edit(doc)
    expect(() => store.merge(Y.encodeStateAsUpdate(doc), PEER)).toThrow(BAD_UPDATE)
    expect(() => store.meet(store.generation(), Y.encodeStateAsUpdate(doc), PEER)).toThrow(BAD_UPDATE)
    expect(snapshotOf(store)).toEqual(before)
  })

  it('that is damaged is refused whole, or leaves a store fit to save and sync', async () => {
    const alice = await openReplica()
    await Promise.all([
      alice.put('a', [1]),
      alice.put('b', Uint8Array.of(1)),
      alice.delete('c'),
      alice.delete('d'),
    ])
    alice.startGeneration()
    await Promise.all([alice.put('a', 2), alice.put('a', 3), alice.put('e', 1)])
    const intact = snapshotOf(alice)
    const outcomes = new Set()
    const edit = fc.tuple(fc.noBias(fc.nat(intact.length - 1)), fc.oneof(fc.nat(8), fc.nat(255)))
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 2 }), async (edits) => {
      const storage = memoryStorage()
      const [store, peer] = [await openReplica({ storage }), await openReplica()]
      await store.put('own', 1)
      peer.meet(alice.generation(), intact, PEER)
      const damaged = edits.reduce((bytes, [at, value]) => bytes.with(at, value), intact)
      try {
        store.meet(alice.generation(), damaged, PEER)
        outcomes.add('met')
      } catch (error) {
        outcomes.add('refused')
        expect([error, store.entries()]).toEqual([BAD_UPDATE, [['own', 1]]])
      }
      await store.put('a', 'after')
      store.startGeneration()
      await store.close()
      pull(peer, store)
      expect([store.get('own'), peer.get('own')]).toEqual([1, 1])
      expect((await openReplica({ storage })).entries()).toEqual(store.entries())
    })
    await fc.assert(property, { seed: 1, numRuns: effort({ quick: 300, full: 2000 }) })
    expect(outcomes.size).toBe(2)
  })
})

it('packed tombstones are all found, and nothing else is', () => {
  const key = fc.string({
    unit: fc.constantFrom('a', 'b', '/', '😀', '😁', '\ufeff'),
    minLength: 1,
    maxLength: 6,
  })
  const tombstone = fc.record(
    { key, stamp: fc.maxSafeNat(), author: fc.constantFrom('a:2', 'a:4', 'b:c:6') },
    { noNullPrototype: true },
  )
  const tombstones = fc.uniqueArray(tombstone, { selector: (each) => each.key, maxLength: 80, size: 'max' })
  const property = fc.property(tombstones, fc.array(key), (given, others) => {
    const packed = new Tombstones(packTombstones([...given]))
    packed.check()
    expect(new Set(packed)).toEqual(new Set(given))
    for (const sought of [...given.map((each) => each.key), ...others]) {
      expect(packed.find(sought)).toEqual(given.find((each) => each.key === sought))
    }
  })
  fc.assert(property, { seed: 1, numRuns: 100 })
})

describe('years of use', () => {
  const OPENS = effort({ quick: 450, full: 3000, thorough: 20_000 })

  it(`${OPENS} opens that each write leave 10 keys under 32 KB`, async () => {
    const storage = memoryStorage()
    const deviceId = await storage.deviceId()
    let largest = 0
    for (let open = 0; open < OPENS; open++) {
      const store = await openReplica({ storage, deviceId })
      await store.put(`key${open % 10}`, open)
      await store.close()
      largest = Math.max(largest, await storedBytes(storage))
    }
    expect(largest).toBeLessThan(32_000)
    expect((await openReplica({ storage })).entries().map(([, open]) => open)).toEqual(
      Array.from({ length: 10 }, (_, at) => OPENS - 10 + at),
    )
  }, 900_000)

  it('a large store puts up with more opens before its peers must fetch it again', async () => {
    const storage = memoryStorage()
    const store = await openReplica({ storage })
    await store.put('photo', new Uint8Array(1_000_000))
    for (let open = 0; open < 150; open++) {
      const other = await openReplica()
      await other.put(`key${open}`, open)
      pull(store, other)
    }
    await store.put('key', 1)
    expect(store.generation().number).toBe(0)
    await store.delete('photo')
    expect(store.generation().number).toBe(1)
  })

  const JOBS = effort({ quick: 20_000, full: 100_000 })

  it(`putting and deleting ${JOBS} keys leaves under 12 bytes for each`, async () => {
    const storage = memoryStorage()
    let time = 1e12
    const store = await openReplica({ storage, now: () => (time += 7) })
    for (let job = 0; job < JOBS; job++) {
      await store.put(`job/${job}`, { state: 'waiting' })
      await store.delete(`job/${job}`)
    }
    await store.close()
    expect(await storedBytes(storage)).toBeLessThan(12 * JOBS)
    const reopened = await openReplica({ storage })
    expect([reopened.entries(), reopened.describe('job/123')]).toEqual([
      [],
      expect.objectContaining({ deleted: true }),
    ])
  })

  it('one hot key beside 50,000 others is compacted by itself', async () => {
    const [store, peer] = [await openReplica(), await openReplica()]
    await store.transact((transaction) => {
      for (let key = 0; key < 50_000; key++) transaction.put(`key${key}`, key)
    })
    pull(peer, store)
    const [updates, before] = [recordUpdates(store), snapshotOf(store).length]
    const PUTS = effort({ quick: 5000, full: 80_000 })
    for (let put = 0; put < PUTS; put++) await store.put('key7', put)

    expect(updates.reduce((most, { update }) => Math.max(most, update.length), 0)).toBeLessThan(200)
    expect(snapshotOf(store).length - before).toBeLessThan(16_000)
    for (const { update } of updates) peer.merge(update, PEER)
    expect([peer.get('key7'), peer.get('key8'), store.generation().number]).toEqual([PUTS - 1, 8, 0])
  })

  it("a game's growing log is not sent again as its ticks are compacted, also after rematches", async () => {
    const store = await openReplica()
    const updates = recordUpdates(store)
    for (let tick = 0; tick < 6000; tick++) {
      await store.put('frame', tick)
      if (tick % 30 === 0) await store.put(`log/${(tick % 1200) / 30}`, 'x'.repeat(200))
    }
    expect(Math.max(...updates.slice(1000).map(({ update }) => update.length))).toBeLessThan(2048)
  })

  it('keys that have cooled leave the hot shelf', async () => {
    const store = await openReplica()
    for (let key = 0; key < 12_000; key++) for (let put = 0; put < 3; put++) void store.put(`key${key}`, put)
    for (let put = 0; put < 12_000; put++) void store.put('hot', put)
    const updates = recordUpdates(store)
    for (let put = 0; put < 3000; put++) void store.put('hot', put)
    expect(totalBytes(updates.map(({ update }) => update)) / 3000).toBeLessThan(50)
    expect(store.entries('key').every(([, value]) => value === 2)).toBe(true)
  })

  it('the ticks of a game start no generation', async () => {
    const store = await openReplica()
    for (let tick = 0; tick < effort({ quick: 10_000, full: 100_000 }); tick++) await writeTick(store, tick)
    await store.close()
    expect(store.generation().number).toBe(0)
  })

  it('the loser of two writes made apart takes no room', async () => {
    const [alice, bob] = [await openReplica(), await openReplica({ now: () => 2e12 })]
    await Promise.all([alice.put('photo', new Uint8Array(100_000)), bob.put('photo', 'none')])
    exchange(alice, bob)
    for (const store of [alice, bob]) expect(snapshotOf(store).length).toBeLessThan(200)
  })
})

describe("a program's own storage, with only the methods of release 1", () => {
  function ownStorage() {
    const logs = new Map()
    return {
      logs,
      deviceId: async () => 'own-device',
      erase: async (name) => void logs.delete(name),
      async open(name) {
        const updates = logs.get(name) ?? []
        logs.set(name, updates)
        return {
          stored: Y.mergeUpdates(updates),
          log: { append: async (more) => void updates.push(...more), close() {} },
        }
      },
    }
  }

  it('follows its peers through generations, and keeps the writes of a tab that did not', async () => {
    const [storage, peer] = [ownStorage(), await openReplica({ deviceId: 'peer' })]
    const [store, sleeper] = [await openReplica({ storage }), await openReplica({ storage })]
    for (let round = 0; round < 3; round++) {
      await peer.put(`theirs ${round}`, round)
      peer.startGeneration()
      pull(store, peer)
      await Promise.all([store.put('ours', round), sleeper.put('asleep', round)])
    }
    const reopened = await openReplica({ storage })
    expect(contents(reopened)).toEqual({ 'theirs 0': 0, 'theirs 1': 1, 'theirs 2': 2, ours: 2, asleep: 2 })
    expect(reopened.generation()).toEqual(peer.generation())
    pull(peer, reopened)
    expect(peer.entries()).toEqual(reopened.entries())

    await Promise.all([store, sleeper, reopened].map(({ close }) => close()))
    await eraseStored(storage, 'test')
    expect(storage.logs.size).toBe(0)
  })

  it('starts no generation by itself, which could only make it larger', async () => {
    const store = await openReplica({ storage: ownStorage() })
    await store.transact((transaction) => {
      for (let key = 0; key < 10_000; key++) transaction.delete(`key${key}`)
    })
    await store.close()
    expect(store.generation().number).toBe(0)
  })
})
