import { createMergeableStore, type MergeableChanges } from 'tinybase'
import * as Y from 'yjs'
import { systemClock } from '../../src/base/clock.ts'
import { Replica } from '../../src/store/replica.ts'
import type { StoreStorage } from '../../src/store/storage/storage.ts'
import { syncWith } from '../../src/sync/peer-sync.ts'
import { StoreSync } from '../../src/sync/store-sync.ts'
import { ChannelEnd, FakeEndpoint } from '../../src/sync/testing/fake-channels.ts'
import { atMost, interleave, summarise } from '../contenders.ts'
import { median, type Measure } from '../measure.ts'
import { mazeGrids, threeKeyTicks, type Tick } from '../ticks.ts'

const ROUNDS = 15
const TICKS_PER_ROUND = 2000
const LIMIT = 0.8
const ENGINE_LIMIT = 1.3

/** A writer whose changes are serialised and merged by a replica, where an observer reads all three keys. */
type Pair = (observe: (read: (key: string) => unknown) => void) => Promise<(tick: Tick) => unknown>

/** The rivals have no storage here either. */
const NO_STORAGE: StoreStorage = {
  deviceId: () => Promise.resolve('unused'),
  erase: () => Promise.resolve(),
  open: () =>
    Promise.resolve({
      stored: Y.encodeStateAsUpdate(new Y.Doc()),
      log: { append: () => Promise.resolve(), close() {} },
    }),
}

function openReplica(deviceId: string): Promise<Replica> {
  return Replica.open({ name: 'bench', clock: systemClock, deviceId, now: Date.now, storage: NO_STORAGE })
}

function writeTick(store: Replica, tick: Tick): Promise<void> {
  return store.transact((transaction) => {
    for (const [key, value] of Object.entries(tick)) transaction.put(key, value)
  })
}

const PAIRS = {
  async tandem(observe) {
    const [writer, replica] = [await openReplica('writer'), await openReplica('replica')]
    writer.onUpdate(({ update }) => replica.merge(update, writer))
    replica.subscribe(() => observe(replica.get))
    return (tick) => writeTick(writer, tick)
  },

  async engine(observe) {
    const [writer, replica] = [await openReplica('writer'), await openReplica('replica')]
    const endpointOf = (store: Replica, id: string): FakeEndpoint =>
      new FakeEndpoint(id, new StoreSync('bench', store, systemClock, { syncWith }))
    const ends = ChannelEnd.between(endpointOf(writer, 'writer'), endpointOf(replica, 'replica'))
    ChannelEnd.talk(ends)
    replica.subscribe(() => observe(replica.get))
    return (tick) => {
      const saved = writeTick(writer, tick)
      ChannelEnd.talk(ends)
      return saved
    }
  },

  async stock(observe) {
    const [writer, replica] = [new Y.Doc(), new Y.Doc()]
    const [written, replicated] = [writer.getMap('bench'), replica.getMap('bench')]
    writer.on('update', (update) => Y.applyUpdate(replica, update))
    replicated.observe(() => observe((key) => replicated.get(key)))
    return (tick) =>
      writer.transact(() => {
        for (const [key, value] of Object.entries(tick)) written.set(key, value)
      })
  },

  async tinybase(observe) {
    const [writer, replica] = [createMergeableStore(), createMergeableStore()]
    writer.addDidFinishTransactionListener(() => {
      const sent = JSON.stringify(writer.getTransactionMergeableChanges())
      replica.applyMergeableChanges(JSON.parse(sent) as MergeableChanges)
    })
    replica.addValuesListener(() => observe((key) => replica.getValue(key)))
    return (tick) => writer.setPartialValues(tick)
  },
} satisfies Record<string, Pair>

/** Microseconds of all this process's threads, so garbage collection counts. */
async function cpuPerTick(pair: Pair, tickAt: (tick: number) => Tick): Promise<number> {
  let seen = 0
  const write = await pair((read) => {
    const { array, A_Score, B_Score } = tickAt(seen)
    if (read('array') === array && read('A_Score') === A_Score && read('B_Score') === B_Score) seen++
  })
  const start = process.cpuUsage()
  for (let tick = 0; tick < TICKS_PER_ROUND; tick++) await write(tickAt(tick))
  const { user, system } = process.cpuUsage(start)
  if (seen !== TICKS_PER_ROUND) throw new Error(`A replica saw ${seen} of ${TICKS_PER_ROUND} ticks`)
  return (user + system) / TICKS_PER_ROUND
}

export const cpu: Measure = {
  name: 'cpu',
  async run() {
    const tickAt = threeKeyTicks(mazeGrids())
    const names = ['tandem', 'engine', 'stock', 'tinybase'] as const
    const { engine, ...figures } = summarise(
      await interleave(names, ROUNDS, (name) => cpuPerTick(PAIRS[name], tickAt)),
      median,
    )
    return [
      {
        title: 'CPU per three-key tick, writer and replica',
        unit: 'µs',
        figures,
        target: `at most ${LIMIT} × TinyBase`,
        ...atMost(LIMIT, figures.tandem, figures.tinybase),
      },
      {
        title: 'The same through the sync engine',
        unit: 'µs',
        figures: { tandem: engine, tinybase: figures.tinybase },
        target: `at most ${ENGINE_LIMIT} × TinyBase`,
        ...atMost(ENGINE_LIMIT, engine, figures.tinybase),
      },
    ]
  },
}
