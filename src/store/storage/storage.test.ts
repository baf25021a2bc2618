import 'fake-indexeddb/auto'
import { IDBFactory } from 'fake-indexeddb'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { systemClock } from '../../base/clock.ts'
import { effort } from '../../testing/effort.ts'
import { openReplica, pull, writeTick, type TestReplica } from '../../testing/replicas.ts'
import { indexedDbStorage } from './indexeddb.ts'
import { commit, openDatabase, resultOf } from './indexeddb-requests.ts'
import { memoryStorage } from './memory.ts'
import { OPEN_TIMEOUT_MS } from './storage.ts'

beforeEach(() => {
  vi.stubGlobal('indexedDB', new IDBFactory())
  // fake-indexeddb runs on setImmediate, which stays real.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] })
})

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

describe.each([
  ['memory storage', memoryStorage],
  ['IndexedDB storage', () => indexedDbStorage(systemClock)],
])('%s', (_, createStorage) => {
  it('keeps one URL-safe device id', async () => {
    const storage = createStorage()
    expect(await storage.deviceId()).toMatch(/^[\w-]{16}$/)
    expect(await storage.deviceId()).toBe(await storage.deviceId())
  })

  it("keeps resolved writes and a peer's writes through a crash, apart from other stores", async () => {
    const storage = createStorage()
    const [store, peer] = [await openReplica({ storage }), await openReplica()]
    await peer.put('theirs', 1)
    pull(store, peer)
    await Promise.all([store.put('bytes', Uint8Array.of(1)), store.put('gone', 1), store.delete('gone')])
    expect((await openReplica({ storage })).entries()).toEqual([
      ['bytes', Uint8Array.of(1)],
      ['theirs', 1],
    ])
    expect((await openReplica({ storage, name: 'other' })).entries()).toEqual([])
  })

  it('finishes a burst of writes before it closes', async () => {
    const storage = createStorage()
    const store = await openReplica({ storage })
    for (let key = 0; key < 2000; key++) void store.put(`key${key}`, key)
    await store.close()
    expect((await openReplica({ storage })).entries()).toHaveLength(2000)
  })

  it('keeps the writes of two tabs', async () => {
    const storage = createStorage()
    const tabs = await Promise.all([openReplica({ storage }), openReplica({ storage })])
    for (let key = 0; key < 450; key++) await Promise.all(tabs.map((tab, at) => tab.put(`${at}:${key}`, key)))
    expect((await openReplica({ storage })).entries()).toHaveLength(900)
  })

  it('refuses to append to a closed log', async () => {
    const { log, stored } = await createStorage().open('test')
    log.close()
    await expect(log.append([stored])).rejects.toMatchObject({ code: 'STORAGE_FAILED' })
  })
})

describe('IndexedDB storage alone', () => {
  const openStore = (): Promise<TestReplica> => openReplica({ storage: indexedDbStorage(systemClock) })
  const connect = (): Promise<IDBDatabase> => openDatabase('tandem-store:test', () => {})

  async function storedRows(): Promise<Uint8Array[]> {
    const db = await connect()
    return resultOf(db.transaction('updates').objectStore('updates').getAll()).finally(() => db.close())
  }

  async function recovery(store: TestReplica): Promise<void> {
    const saving = new Promise((resolve) => store.onSaving(resolve))
    vi.advanceTimersToNextTimer()
    expect(await saving).toBe(true)
  }

  it('gives racing tabs the same device id', async () => {
    const [first, second] = await Promise.all([
      indexedDbStorage(systemClock).deviceId(),
      indexedDbStorage(systemClock).deviceId(),
    ])
    expect(first).toBe(second)
  })

  it('holds a bounded number of rows under steady writes', async () => {
    const store = await openStore()
    for (let tick = 1; tick <= 1000; tick++) {
      await writeTick(store, tick)
      if (tick % 100 === 0) expect((await storedRows()).length).toBeLessThan(410)
    }
    expect((await openStore()).get('A_Score')).toBe(1000)
  })

  it('holds a bounded number of rows through reloads without writes', async () => {
    await (await openStore()).put('kept', 1)
    for (let reload = 0; reload < 420; reload++) await (await openStore()).close()
    expect((await storedRows()).length).toBeLessThan(400)
    expect((await openStore()).get('kept')).toBe(1)
  })

  it('does not pile up old copies of a large value', async () => {
    const store = await openStore()
    for (let copy = 0; copy < 20; copy++) await store.put('photo', new Uint8Array(600_000))
    expect((await storedRows()).length).toBeLessThan(5)
  })

  it('does not pile them up when each open writes one', async () => {
    for (let copy = 0; copy < 10; copy++) await (await openStore()).put('photo', new Uint8Array(600_000))
    expect((await storedRows()).length).toBeLessThan(5)
  })

  const ticks = effort({ quick: 20_000, full: 100_000 })
  it(`holds at most 1,000 rows at any moment of ${ticks} ticks that outrun the disk`, async () => {
    const count = vi.spyOn(IDBObjectStore.prototype, 'count')
    const store = await openStore()
    for (let tick = 1; tick <= ticks; tick++) {
      void writeTick(store, tick)
      if (tick % 20 === 0) await new Promise((resolve) => setImmediate(resolve))
    }
    await store.close()
    // Every append ends by counting the rows.
    const counts = count.mock.results.map(({ value }) => value.result)
    expect(counts.length).toBeGreaterThan(100)
    expect(Math.max(...counts)).toBeLessThanOrEqual(1000)
    expect((await openStore()).get('A_Score')).toBe(ticks)
  })

  it('rejects a write whose transaction aborts, and stores it on recovery', async () => {
    const store = await openStore()
    vi.spyOn(IDBTransaction.prototype, 'commit').mockImplementationOnce(function (this: IDBTransaction) {
      this.abort()
    })
    await expect(store.put('a', 1)).rejects.toMatchObject({ code: 'STORAGE_FAILED' })
    await recovery(store)
    expect((await openStore()).get('a')).toBe(1)
  })

  it('stores everything again after the database is deleted underneath', async () => {
    const store = await openStore()
    await store.put('a', 1)
    await resultOf(indexedDB.deleteDatabase('tandem-store:test'))
    await expect(store.put('b', 2)).rejects.toMatchObject({ code: 'STORAGE_FAILED' })
    await recovery(store)
    expect((await openStore()).entries()).toEqual([
      ['a', 1],
      ['b', 2],
    ])
  })

  it('waits out one time-out in all when IndexedDB hangs', async () => {
    vi.spyOn(indexedDB, 'open').mockImplementation(() => new IDBOpenDBRequest())
    const storage = indexedDbStorage(systemClock)
    const opening = storage.deviceId().then((deviceId) => openReplica({ storage, deviceId }))
    await vi.advanceTimersByTimeAsync(OPEN_TIMEOUT_MS)
    expect((await opening).saving()).toBe(false)
  })

  it('refuses a newer format and leaves it untouched', async () => {
    await (await openStore()).put('a', 1)
    const transaction = (await connect()).transaction('custom', 'readwrite')
    await commit(transaction, () => transaction.objectStore('custom').put(2, 'format'))
    const rows = await storedRows()
    await expect(openStore()).rejects.toMatchObject({ code: 'NEWER_FORMAT' })
    expect(await storedRows()).toEqual(rows)
  })
})
