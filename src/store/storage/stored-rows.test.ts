import 'fake-indexeddb/auto'
import { IDBFactory } from 'fake-indexeddb'
import fc from 'fast-check'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { systemClock } from '../../base/clock.ts'
import { effort } from '../../testing/effort.ts'
import { exchange, openReplica, pull, recordUpdates, type TestReplica } from '../../testing/replicas.ts'
import { indexedDbStorage } from './indexeddb.ts'
import { commit, openDatabase, resultOf } from './indexeddb-requests.ts'
import sample from './samples/format-1.json' with { type: 'json' }
import laterSample from './samples/format-2.json' with { type: 'json' }

beforeEach(() => {
  vi.stubGlobal('indexedDB', new IDBFactory())
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] })
  vi.spyOn(console, 'warn').mockImplementation(() => {})
})

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

const openStore = (): Promise<TestReplica> => openReplica({ storage: indexedDbStorage(systemClock) })
const contents = (store: TestReplica): object => Object.fromEntries(store.entries())

/** Spells out the layout, which must never change under format 1. */
async function connect(): Promise<IDBDatabase> {
  const db = await openDatabase('tandem-store:test', (created) => {
    created.createObjectStore('updates', { autoIncrement: true })
    created.createObjectStore('custom').put(sample.custom.format, 'format')
  })
  db.addEventListener('versionchange', () => db.close())
  return db
}

async function addRows(rows: readonly unknown[]): Promise<void> {
  const transaction = (await connect()).transaction('updates', 'readwrite')
  await commit(transaction, () => rows.forEach((row) => transaction.objectStore('updates').add(row)))
}

/** A row for each write. */
async function history(): Promise<{ writer: TestReplica; rows: Uint8Array[] }> {
  const writer = await openReplica()
  const updates = recordUpdates(writer)
  await writer.put('first', 1)
  await writer.put('changed', 'old')
  await writer.put('gone', 1)
  await writer.put('victim', 'precious')
  await writer.put('changed', 'new')
  await writer.delete('gone')
  await writer.put('last', 1)
  return { writer, rows: updates.map(({ update }) => update) }
}

const VICTIM = 3
const SURVIVORS = { first: 1, changed: 'new', last: 1 }

it('opens the committed sample of format 1, and writes on top of it', async () => {
  await addRows(sample.updates.map((row) => new Uint8Array(Buffer.from(row, 'base64'))))
  await (await openStore()).put('added', 1)
  expect(contents(await openStore())).toEqual({
    added: 1,
    both: 'from bob',
    bytes: Uint8Array.of(0, 255),
    count: 80,
    json: { list: [1, null, true] },
    large: 'x'.repeat(4100),
    text: 'héllo',
  })
  expect(console.warn).not.toHaveBeenCalled()
})

it('opens the committed sample of format 2, and writes on top of it', async () => {
  const request = indexedDB.open('tandem-store:test', 2)
  request.addEventListener('upgradeneeded', () => {
    request.result.createObjectStore('updates', { autoIncrement: true })
    const custom = request.result.createObjectStore('custom')
    for (const [key, value] of laterSample.custom) custom.put(value, key)
  })
  await resultOf(request)
  await addRows(laterSample.updates.map((row) => new Uint8Array(Buffer.from(row, 'base64'))))
  await (await openStore()).put('added', 1)
  const store = await openStore()
  expect(contents(store)).toEqual({
    added: 1,
    back: 'again',
    bytes: Uint8Array.of(0, 255),
    copied: 'from bob',
    default: 5,
    text: 'héllo',
  })
  expect([store.describe('copied').writer, store.describe('gone').deleted]).toEqual(['bob', true])
  expect(console.warn).not.toHaveBeenCalled()
})

describe('a damaged row', () => {
  it.each<[string, (row: Uint8Array) => unknown]>([
    ['cut short', (row) => row.slice(0, -5)],
    ['overwritten', (row) => row.slice().fill(255)],
    ['zeroed', (row) => new Uint8Array(row.length)],
    ['no longer bytes', () => ({ not: 'bytes' })],
    ['no longer JSON', (row) => row.map((byte, at) => (at === row.length - 2 ? 0 : byte))],
  ])('that is %s costs only its own write, which a peer brings back', async (_, damage) => {
    const { writer, rows } = await history()
    await addRows(rows.map((row, at) => (at === VICTIM ? damage(row) : row)))
    const store = await openStore()
    expect(contents(store)).toEqual(SURVIVORS)
    expect(store.describe('last')).toEqual(writer.describe('last'))
    await store.put('after', 1)
    expect(contents(await openStore())).toEqual({ ...SURVIVORS, after: 1 })
    expect(console.warn).toHaveBeenCalledOnce()

    await writer.put('changed', 'newer')
    exchange(store, writer)
    const whole = { ...SURVIVORS, after: 1, changed: 'newer', victim: 'precious' }
    expect([contents(store), contents(writer)]).toEqual([whole, whole])
  })

  it('in a later generation costs only its own write', async () => {
    const store = await openStore()
    await Promise.all([store.put('copied', 1), store.delete('gone')])
    store.startGeneration()
    await store.saved()
    await addRows([Uint8Array.of(9, 9, 9)])
    await store.put('after', 1)
    const repaired = await openStore()
    expect([contents(repaired), repaired.generation()]).toEqual([{ copied: 1, after: 1 }, store.generation()])
    expect(repaired.describe('gone')).toEqual(store.describe('gone'))
  })

  it('is set aside, not destroyed', async () => {
    await addRows([Uint8Array.of(9, 9, 9)])
    await openStore()
    const custom = (await connect()).transaction('custom').objectStore('custom')
    expect(await resultOf(custom.get('damaged'))).toEqual([Uint8Array.of(9, 9, 9)])
  })

  it('that appears under an open store loses nothing, and saving resumes', async () => {
    const store = await openStore()
    await addRows([Uint8Array.of(9, 9, 9)])
    let written = 0
    while (store.saving() && written < 1000) await store.put(`key${written++}`, 1).catch(() => {})
    const saving = new Promise((resolve) => store.onSaving(resolve))
    vi.advanceTimersToNextTimer()
    expect(await saving).toBe(true)
    expect((await openStore()).entries()).toHaveLength(written)
  })

  it('of any kind leaves a store that saves, syncs and holds the rows before it', async () => {
    const { rows } = await history()
    const edit = fc.tuple(fc.noBias(fc.nat(999)), fc.oneof(fc.nat(8), fc.nat(255)))
    const edits = fc.array(edit, { minLength: 1, maxLength: 3 })
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: rows.length - 1 }),
      edits,
      async (at, bytes) => {
        vi.stubGlobal('indexedDB', new IDBFactory())
        const damaged = rows[at]!.slice()
        for (const [position, value] of bytes) damaged[position % damaged.length] = value
        await addRows(rows.with(at, damaged))
        const [store, peer] = [await openStore(), await openReplica()]
        await store.put('after', 1)
        pull(peer, store)
        expect(store.get('first')).toBe(1)
        expect([contents(await openStore()), contents(peer)]).toEqual([contents(store), contents(store)])
      },
    )
    const numRuns = effort({ quick: 100, full: 500 })
    await fc.assert(property, { seed: 1, numRuns })
    expect(vi.mocked(console.warn).mock.calls.length).toBeGreaterThan(numRuns / 5)
  })
})

describe('opening', () => {
  it('survives an abort of the transaction that reads, with no unhandled rejection', async () => {
    await (await openStore()).put('kept', 1)
    const getAll = vi.spyOn(IDBObjectStore.prototype, 'getAll')
    getAll.mockImplementationOnce(function (this: IDBObjectStore) {
      const request = this.getAll()
      this.transaction.abort()
      return request
    })
    const store = await openStore()
    expect([store.saving(), store.get('kept')]).toEqual([true, 1])
  })

  it('leaves no transaction running for the first write to wait behind', async () => {
    await (await openStore()).put('photo', new Uint8Array(4_000_000))
    const writers = new Set<IDBTransaction>()
    const begin = Reflect.get(IDBDatabase.prototype, 'transaction')
    const spy = vi.spyOn(IDBDatabase.prototype, 'transaction')
    spy.mockImplementation(function (this: IDBDatabase, ...options) {
      const transaction = begin.apply(this, options)
      if (transaction.mode === 'readwrite') writers.add(transaction)
      transaction.addEventListener('complete', () => writers.delete(transaction))
      return transaction
    })
    await openStore()
    expect(spy).toHaveBeenCalled()
    expect(writers.size).toBe(0)
  })
})
