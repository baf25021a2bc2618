import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { effort } from '../../testing/effort.ts'
import {
  openReplica,
  PEER,
  pull,
  recordChanges,
  recordUpdates,
  snapshotOf,
  writeTick,
} from '../../testing/replicas.ts'
import { memoryStorage } from '../storage/memory.ts'
import { totalBytes } from '../storage/storage.ts'

/** Yjs copies the state vector at every write, and each open lengthens it, so 1,000 opens are slow. */
const OPENS = effort({ quick: 30, full: 100, thorough: 1000 })
const TICKS = effort({ quick: 10_000, full: 100_000 })

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }))
afterEach(() => vi.useRealTimers())

describe('the size of a store', () => {
  it(`stays under 32 KB through ${TICKS} ticks`, async () => {
    const store = await openReplica()
    for (let tick = 0; tick < TICKS; tick++) {
      await writeTick(store, tick)
      if (tick % 97 === 0) expect(snapshotOf(store).length).toBeLessThan(32_000)
    }
    expect(snapshotOf(store).length).toBeLessThan(32_000)
  })

  it('does not grow with the number of compactions, here or on another device', async () => {
    const [alice, bob] = [await openReplica(), await openReplica()]
    alice.onUpdate(({ update }) => bob.merge(update, PEER))
    const sizesAfter = async (rounds) => {
      for (let round = 0; round < rounds; round++) {
        for (let tick = 0; tick < 20; tick++) await writeTick(alice, tick)
        await vi.runAllTimersAsync()
      }
      return [alice, bob].map((store) => snapshotOf(store).length)
    }
    const early = await sizesAfter(300)
    expect(await sizesAfter(300)).toEqual(early.map((bytes) => expect.closeTo(bytes, -1.5)))
  })

  it(`grows by under 256 bytes an open, through ${OPENS} opens of 200 ticks`, async () => {
    const storage = memoryStorage()
    for (let open = 0; open < OPENS; open++) {
      const store = await openReplica({ storage, deviceId: await storage.deviceId() })
      for (let tick = 0; tick < 200; tick++) void writeTick(store, tick)
      await store.close()
    }
    expect(snapshotOf(await openReplica({ storage })).length).toBeLessThan(OPENS * 256)
  }, 900_000)

  it('shrinks when idle, unseen by subscribers on any device', async () => {
    const [alice, bob] = [await openReplica(), await openReplica()]
    for (let tick = 0; tick < 100; tick++) await writeTick(alice, tick)
    pull(bob, alice)
    const changes = [recordChanges(alice), recordChanges(bob)]
    expect(snapshotOf(bob).length).toBeGreaterThan(2000)
    await vi.runAllTimersAsync()
    pull(bob, alice)
    expect(snapshotOf(bob).length).toBeLessThan(400)
    expect(changes).toEqual([[], []])
  })
})

describe('the size of updates', () => {
  it('stays near that of the ticks beside a large value', async () => {
    const store = await openReplica()
    await store.put('photo', new Uint8Array(20_000))
    const updates = recordUpdates(store)
    for (let tick = 0; tick < 2000; tick++) await writeTick(store, tick)
    const sent = updates.map(({ update }) => update)
    expect(Math.max(...sent.map(({ length }) => length))).toBeLessThan(2000)
    expect(totalBytes(sent) / 2000).toBeLessThan(330)
  })
})
