import { createMergeableStore, type MergeableContent } from 'tinybase'
import { IndexeddbPersistence, storeState } from 'y-indexeddb'
import * as Y from 'yjs'
import { systemClock } from '../../src/base/clock.ts'
import { memoryStorage } from '../../src/store/storage/memory.ts'
import type { StoreStorage } from '../../src/store/storage/storage.ts'
import { syncWith } from '../../src/sync/peer-sync.ts'
import { StoreSync } from '../../src/sync/store-sync.ts'
import { ChannelEnd, FakeEndpoint } from '../../src/sync/testing/fake-channels.ts'
import { openReplica, type TestReplica } from '../../src/testing/replicas.ts'
import { atMost, interleave } from '../contenders.ts'
import { median, type Measure, type Row } from '../measure.ts'
import { costOf, fill, notes, openStored, type Cost } from './cost.ts'

const KEYS = 100_000
const ROUNDS = 5
const OPEN_LIMIT = 1.3
const PREFIX_LIMIT_MS = 2
const OPENS = 20_000
/** Spans several generations, so that every stage of wear counts. */
const SAMPLED_OPENS = 1000
const WORN_LIMIT = 3
const DELETED_LIMIT_MB = 10
const OVERWRITTEN_LIMIT_MB = 40

interface Opened {
  readonly count: () => number
  readonly close: () => unknown
}

async function openStock(): Promise<Opened & { readonly persistence: IndexeddbPersistence }> {
  const doc = new Y.Doc()
  const map = doc.getMap('bench')
  const persistence = await new IndexeddbPersistence('large', doc).whenSynced
  return { persistence, count: () => map.size, close: () => persistence.destroy() }
}

async function openRows(): Promise<Row[]> {
  await fill('large', KEYS)
  const stock = await openStock()
  const { doc } = stock.persistence
  doc.transact(() => notes(KEYS).forEach(([key, note]) => doc.getMap('bench').set(key, note)))
  await storeState(stock.persistence)
  await stock.close()
  const saved = JSON.stringify(
    createMergeableStore()
      .setTable('notes', Object.fromEntries(notes(KEYS)))
      .getMergeableContent(),
  )

  const openers = {
    async tandem(): Promise<Opened> {
      const { entries, close } = await openStored('large')
      return { count: () => entries().length, close }
    },
    stock: openStock,
    tinybase(): Promise<Opened> {
      const store = createMergeableStore().setMergeableContent(JSON.parse(saved) as MergeableContent)
      return Promise.resolve({ count: () => store.getRowCount('notes'), close: () => {} })
    },
  }
  const costs: Record<keyof typeof openers, Cost[]> = { tandem: [], stock: [], tinybase: [] }
  await interleave(['tandem', 'stock', 'tinybase'] as const, ROUNDS, async (name) => {
    const [cost, opened] = await costOf<Opened>(openers[name])
    if (opened.count() !== KEYS) throw new Error(`The ${name} store does not hold its keys`)
    await opened.close()
    return costs[name].push(cost)
  })

  return (
    [
      ['cpuMs', 'CPU', 'ms'],
      ['megabytes', 'memory', 'MB'],
    ] as const
  ).map(([field, what, unit]) => {
    const of = (name: keyof typeof costs): number => median(costs[name].map((cost) => cost[field]))
    const figures = { tandem: of('tandem'), stock: of('stock'), tinybase: of('tinybase') }
    const target = `at most ${OPEN_LIMIT} × stock`
    return {
      title: `Opening 100,000 keys, ${what}`,
      unit,
      figures,
      target,
      ...atMost(OPEN_LIMIT, figures.tandem, figures.stock),
    }
  })
}

async function prefixRow(): Promise<Row> {
  const store = await openStored('large')
  store.entries('todo:')
  const times: number[] = []
  for (let added = 1; added <= 100; added++) {
    const start = performance.now()
    const saved = store.put(`todo:${added}`, added)
    if (store.entries('todo:').length !== added) throw new Error('An entry is missing')
    times.push(performance.now() - start)
    await saved
  }
  await store.close()
  const ms = median(times)
  const title = 'An insert and `entries(prefix)`, 100,000 keys'
  return {
    title,
    unit: 'ms',
    figures: { tandem: ms },
    target: `about ${PREFIX_LIMIT_MS} ms`,
    met: ms <= PREFIX_LIMIT_MS,
  }
}

async function wornRows(): Promise<Row[]> {
  async function visit(storage: StoreStorage, number: number): Promise<[number, number]> {
    const start = performance.now()
    const store = await openReplica({ storage, now: Date.now })
    const opened = performance.now()
    await store.put(`key${number % 10}`, number)
    const times: [number, number] = [opened - start, performance.now() - opened]
    await store.close()
    return times
  }
  const worn = memoryStorage()
  for (let open = 0; open < OPENS; open++) await visit(worn, open)

  const totals = { fresh: [0, 0], worn: [0, 0] }
  for (let open = 0; open < SAMPLED_OPENS; open++) {
    const fresh = memoryStorage()
    const filling = await openReplica({ storage: fresh })
    await filling.transact((transaction) => {
      for (let key = 0; key < 10; key++) transaction.put(`key${key}`, key)
    })
    for (const [name, storage] of [
      ['fresh', fresh],
      ['worn', worn],
    ] as const) {
      totals[name] = (await visit(storage, open)).map((ms, at) => ms + (totals[name][at] ?? 0))
    }
  }
  return ['An open', 'A put'].map((what, at) => ({
    title: `${what} after 20,000 opens that wrote`,
    unit: 'ms',
    figures: { tandem: (totals.worn[at] ?? 0) / SAMPLED_OPENS },
    target: `at most ${WORN_LIMIT} × a fresh store`,
    ...atMost(WORN_LIMIT, totals.worn[at] ?? 0, totals.fresh[at] ?? 0),
  }))
}

async function deletedRow(): Promise<Row> {
  const [{ megabytes }, store] = await costOf(async () => {
    const jobs = await openReplica({ now: Date.now })
    for (let job = 0; job < KEYS; job++) {
      await jobs.put(`job/${job}`, { state: 'waiting' })
      await jobs.delete(`job/${job}`)
    }
    await jobs.close()
    return jobs
  })
  return {
    title: 'Memory after putting and deleting 100,000 keys',
    unit: 'MB',
    figures: { tandem: megabytes },
    target: `under ${DELETED_LIMIT_MB} MB`,
    met: megabytes < DELETED_LIMIT_MB,
    note: `That includes its storage in memory. It stores ${store.updateSince(new Map()).length} bytes.`,
  }
}

async function overwrittenRow(): Promise<Row> {
  const endpointOf = (store: TestReplica, id: string): FakeEndpoint =>
    new FakeEndpoint(id, new StoreSync('bench', store, systemClock, { syncWith }))
  const [{ megabytes }, ends] = await costOf(async () => {
    const [writer, reader] = [await openReplica({ now: Date.now }), await openReplica()]
    const pair = ChannelEnd.between(endpointOf(writer, 'writer'), endpointOf(reader, 'reader'))
    ChannelEnd.talk(pair)
    pair[0].window = 8
    for (let version = 0; version < 100; version++) {
      await writer.put('photo', new Uint8Array(4_000_000).fill(version))
      // The line carries a thirtieth of each version before the next is written.
      for (const end of pair) for (const packet of end.inbox.splice(0)) end.receive(packet)
    }
    return pair
  })
  for (const { owner } of ends) owner.sync.close()
  return {
    title: 'Memory after 100 versions of 4 MB, with a slow peer',
    unit: 'MB',
    figures: { tandem: megabytes },
    target: `under ${OVERWRITTEN_LIMIT_MB} MB`,
    met: megabytes < OVERWRITTEN_LIMIT_MB,
    note: 'That is both devices, with their storage in memory.',
  }
}

export const large: Measure = {
  name: 'large',
  run: async () => [
    ...(await openRows()),
    await prefixRow(),
    ...(await wornRows()),
    await deletedRow(),
    await overwrittenRow(),
  ],
}
