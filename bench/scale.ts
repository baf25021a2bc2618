import { systemClock } from '../src/base/clock.ts'
import { syncWith } from '../src/sync/peer-sync.ts'
import { StoreSync } from '../src/sync/store-sync.ts'
import { ChannelEnd, FakeEndpoint } from '../src/sync/testing/fake-channels.ts'
import type { TestReplica } from '../src/testing/replicas.ts'
import { costOf, fill, openStored as open, type Cost } from './store/cost.ts'

const [FEW, MANY] = [10_000, 100_000]
const ROUNDS = 3
const TARGET_RATIO = 12

/** A new device pulls everything through the sync engine, and stores it. */
async function syncFrom(source: TestReplica): Promise<TestReplica> {
  const store = await open(crypto.randomUUID())
  const [from, to] = [
    new StoreSync('notes', source, systemClock, { syncWith }),
    new StoreSync('notes', store, systemClock, { syncWith }),
  ]
  ChannelEnd.talk(ChannelEnd.between(new FakeEndpoint('from', from), new FakeEndpoint('to', to)))
  from.close()
  to.close()
  await store.put('note:000000', 'stored after all the others')
  return store
}

async function measureOnce(keys: number, obtain: () => Promise<TestReplica>): Promise<Cost> {
  const [cost, store] = await costOf(obtain)
  if (store.entries().length !== keys) throw new Error(`The store does not hold its ${keys} keys`)
  await store.close()
  return cost
}

async function measure(keys: number, obtain: () => Promise<TestReplica>): Promise<Cost> {
  const costs: Cost[] = []
  for (let round = 0; round < ROUNDS; round++) costs.push(await measureOnce(keys, obtain))
  const median = (unit: keyof Cost): number =>
    costs.map((cost) => cost[unit]).sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN
  return { cpuMs: median('cpuMs'), megabytes: median('megabytes') }
}

async function costsOf(keys: number): Promise<Record<'open' | 'sync', Cost>> {
  await fill(`filled ${keys}`, keys)
  const opening = await measure(keys, () => open(`filled ${keys}`))
  const source = await open(`filled ${keys}`)
  const syncing = await measure(keys, () => syncFrom(source))
  await source.close()
  return { open: opening, sync: syncing }
}

// The large store goes first, so that warming up the compiler does not flatter the ratios.
const many = await costsOf(MANY)
const few = await costsOf(FEW)
const rounded = (value: number): number => Number(value.toFixed(1))
const rows = (['open', 'sync'] as const).flatMap((task) =>
  (['cpuMs', 'megabytes'] as const).map((unit) => ({
    task,
    unit,
    [`${FEW} keys`]: rounded(few[task][unit]),
    [`${MANY} keys`]: rounded(many[task][unit]),
    ratio: rounded(many[task][unit] / few[task][unit]),
    target: TARGET_RATIO,
  })),
)
if (process.argv.includes('--json')) console.log(JSON.stringify(rows, null, 2))
else console.table(rows)
