import 'fake-indexeddb/auto'
import { IDBFactory } from 'fake-indexeddb'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { systemClock } from '../../base/clock.ts'
import { effort } from '../../testing/effort.ts'
import { openReplica, pull, writeTick, type TestReplica } from '../../testing/replicas.ts'
import { temporaryFolder } from '../../testing/folders.ts'
import { fileStorage } from './file.ts'
import { indexedDbStorage } from './indexeddb.ts'
import { commit, openDatabase, resultOf } from './indexeddb-requests.ts'
import { memoryStorage } from './memory.ts'
import { OPEN_TIMEOUT_MS } from './hang-watch.ts'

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
  ['file storage', () => fileStorage(temporaryFolder())],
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

  it('keeps the writes of a tab that has not heard of a new generation', async () => {
    const storage = createStorage()
    const [founder, other] = await Promise.all([openReplica({ storage }), openReplica({ storage })])
    await other.put('before', 1)
    founder.startGeneration()
    await Promise.all([founder.put('founder', 1), other.put('during', 1)])
    await other.put('after', 1)
    expect(other.generation()).toEqual(founder.generation())
    const reopened = await openReplica({ storage })
    expect(reopened.entries().map(([key]) => key)).toEqual(['after', 'before', 'during', 'founder'])
  })

  it('refuses to replace what another log has added to, and to append to what another has replaced', async () => {
    const storage = createStorage()
    const [first, second] = [await storage.open('test'), await storage.open('test')]
    await first.log.append([first.stored])
    await expect(second.log.replace(second.stored)).rejects.toMatchObject({ code: 'STALE_LOG' })
    const third = await storage.open('test')
    await third.log.replace(third.stored)
    await third.log.append([third.stored])
    await expect(first.log.append([first.stored])).rejects.toMatchObject({ code: 'STALE_LOG' })
  })

  it('lists the names that were opened and not erased', async () => {
    const storage = createStorage()
    const names = ['a', 'A', "group/it's ../é\0😀"]
    expect(await storage.names()).toEqual([])
    for (const name of [...names, 'erased', 'a']) await (await storage.open(name)).log.close()
    await storage.erase('erased')
    await storage.erase('never opened')
    expect((await storage.names()).sort()).toEqual(names.sort())
  })

  it('changes each setting in one step, apart from the device id', async () => {
    const storage = createStorage()
    const id = await storage.deviceId()
    const count = () => storage.setting('id', (stored) => `${stored ?? ''}\0é`)
    expect(await Promise.all([count(), count()])).toEqual(['\0é', '\0é\0é'])
    expect(await storage.setting('device', (stored) => stored)).toBeUndefined()
    await storage.setting('id', () => undefined)
    expect(await count()).toBe('\0é')
    expect(await storage.deviceId()).toBe(id)
  })

  it('erases one store, whose open logs then refuse to write, even once it is made again', async () => {
    const storage = createStorage()
    for (const name of ['other', 'test']) await (await openReplica({ storage, name })).put('key', name)
    const { log, stored } = await storage.open('test')
    await storage.erase('test')
    await expect(log.append([stored])).rejects.toThrow()
    expect(await storage.names()).toEqual(['other'])
    await storage.open('test')
    await expect(log.append([stored])).rejects.toThrow()
    await expect(log.replace(stored)).rejects.toThrow()
    expect((await openReplica({ storage })).entries()).toEqual([])
    expect((await openReplica({ storage, name: 'other' })).entries()).toEqual([['key', 'other']])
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
    const store = await openStore()
    const db = await connect()
    const counts = []
    for (let tick = 1; tick <= ticks; tick++) {
      void writeTick(store, tick)
      if (tick % 20 === 0) await new Promise((resolve) => setImmediate(resolve))
      if (tick % 100 === 0) counts.push(resultOf(db.transaction('updates').objectStore('updates').count()))
    }
    await store.close()
    expect(counts.length).toBeGreaterThan(100)
    expect(Math.max(...(await Promise.all(counts)))).toBeLessThanOrEqual(1000)
    expect((await openStore()).get('A_Score')).toBe(ticks)
  })

  it.each([
    ['by the time it closes', (store) => store.close()],
    ['after a few idle seconds', () => vi.advanceTimersByTimeAsync(6000)],
    [
      'soon after the next open, if the page went first',
      () => (vi.clearAllTimers(), openStore().then(() => vi.advanceTimersByTimeAsync(6000))),
    ],
  ])('has dropped the bytes of deleted values %s', async (_, wait) => {
    const store = await openStore()
    const keys = Array.from({ length: 10 }, (_, at) => `photo${at}`)
    for (const key of keys) await store.put(key, new Uint8Array(2_000_000))
    await store.put('password', 'correct horse')
    for (const key of ['password', ...keys]) await store.delete(key)
    const stored = async () => Buffer.concat(await storedRows())
    expect((await stored()).includes('correct horse')).toBe(true)
    await wait(store)
    expect((await stored()).includes('correct horse')).toBe(false)
    expect((await stored()).length).toBeLessThan(1000)
  })

  it('drops the bytes of a value that a peer deleted', async () => {
    const [store, peer] = [await openStore(), await openReplica()]
    await store.put('password', 'correct horse')
    pull(peer, store)
    await peer.delete('password')
    pull(store, peer)
    await store.close()
    expect(Buffer.concat(await storedRows()).includes('correct horse')).toBe(false)
  })

  const megabytes = effort({ quick: 8, full: 80 })
  it(`writes under 2 MB for 1,200 ticks beside ${megabytes} MB`, async () => {
    const store = await openStore()
    for (let at = 0; at < megabytes; at += 4) await store.put(`photo${at}`, new Uint8Array(4_000_000))
    await storedRows()
    const add = vi.spyOn(IDBObjectStore.prototype, 'add')
    for (let tick = 0; tick < 1200; tick++) await store.put('tick', tick)
    await store.close()
    const rows = add.mock.calls.map(([row]) => row).filter((row) => row instanceof Uint8Array)
    expect(rows.length).toBeGreaterThanOrEqual(1200)
    expect(Buffer.concat(rows).length).toBeLessThan(2_000_000)
  })

  it('marks a database of format 1 as format 2, and closes the tabs that have it open', async () => {
    const old = await openDatabase('tandem-store:test', (created) => {
      created.createObjectStore('updates', { autoIncrement: true })
      created.createObjectStore('custom').put(1, 'format')
    })
    old.addEventListener('versionchange', () => old.close())
    await (await openStore()).put('a', 1)
    expect(() => old.transaction('updates')).toThrow()
    expect(await resultOf((await connect()).transaction('custom').objectStore('custom').get('format'))).toBe(
      2,
    )
  })

  it.each([1, 3])(
    'refuses a database of version %i with an unknown format, and leaves its version',
    async (version) => {
      const request = indexedDB.open('tandem-store:test', version)
      request.addEventListener('upgradeneeded', () =>
        request.result.createObjectStore('custom').put(7, 'format'),
      )
      ;(await resultOf(request)).close()
      await expect(openStore()).rejects.toMatchObject({ code: 'NEWER_FORMAT' })
      expect((await connect()).version).toBe(version)
    },
  )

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
    await commit(transaction, () => transaction.objectStore('custom').put(3, 'format'))
    const rows = await storedRows()
    await expect(openStore()).rejects.toMatchObject({ code: 'NEWER_FORMAT' })
    expect(await storedRows()).toEqual(rows)
  })
})

it('gives up erasing, with the cause, while a frozen tab holds the database', async () => {
  const frozen = await openDatabase('tandem-store:test', () => {})
  const asked = new Promise((resolve) => frozen.addEventListener('versionchange', resolve))
  const erasing = indexedDbStorage(systemClock)
    .erase('test')
    .catch((error) => error)
  await asked
  await vi.waitUntil(() => vi.getTimerCount() > 0)
  await vi.advanceTimersByTimeAsync(10_000)
  expect(await erasing).toMatchObject({
    code: 'STORAGE_FAILED',
    message: expect.stringContaining('Another tab'),
  })
})
