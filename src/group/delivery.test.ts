import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { memoryStorage } from '../store/storage/memory.ts'
import { SyncWire } from '../sync/wire.ts'
import { Household, pass, soon } from './testing/household.ts'

let home
beforeEach(() => {
  vi.useFakeTimers()
  home = new Household()
})
afterEach(() => vi.useRealTimers())

const DIRECT = { mailbox: false }

function watch(promise) {
  const seen = { outcome: 'pending' }
  promise.then(
    () => (seen.outcome = 'delivered'),
    ({ code }) => (seen.outcome = code),
  )
  return seen
}

/** Its writes fail, or wait, for as long as `trouble` is set. */
function fragileStorage() {
  const disk = memoryStorage()
  const storage = {
    ...disk,
    trouble: null,
    async open(name) {
      const { stored, log } = await disk.open(name)
      const append = async (updates) => (await storage.trouble?.(), log.append(updates))
      return { stored, log: { append, close: () => log.close() } }
    },
  }
  return storage
}

test('a write is delivered once a peer that has the store has stored it', async () => {
  const ann = await home.phone('ann', DIRECT)
  const marks = [ann.store.status().delivered]
  ann.store.onStatus(({ delivered }) => marks.push(delivered))
  await ann.store.put('a', 1)
  const waiting = watch(ann.store.delivered())
  const bo = await home.open('bo')
  await pass(60_000)
  expect([waiting.outcome, marks]).toEqual(['pending', [true, false]])

  await bo.group.openStore('list')
  await pass(500)
  expect([waiting.outcome, marks]).toEqual(['delivered', [true, false, true]])
  await ann.store.put('a', 2)
  await pass(1500)
  expect(marks).toEqual([true, false, true, false, true])
})

test.each([
  ['fails', () => Promise.reject(new Error('The disk is full'))],
  ['hangs', () => new Promise(() => {})],
])('a peer whose disk %s has stored nothing', async (_name, trouble) => {
  const storage = fragileStorage()
  const [ann, bo] = [await home.phone('ann', DIRECT), await home.phone('bo', { ...DIRECT, storage })]
  await pass(1000)
  storage.trouble = trouble
  await ann.store.put('a', 1)
  const waiting = watch(ann.store.delivered())
  await pass(30_000)
  expect([bo.store.get('a'), bo.group.status().saving, waiting.outcome]).toEqual([1, false, 'pending'])

  storage.trouble = null
  await pass(30_000)
  expect([bo.group.status().saving, waiting.outcome]).toEqual([true, 'delivered'])
})

test('another tab is not another device, and its writes count as ours', async () => {
  const first = await home.phone('ann', DIRECT)
  const second = await home.phone('ann', DIRECT)
  await first.store.put('a', 1)
  await pass(10_000)
  expect(second.store.get('a')).toBe(1)
  expect([first, second].map(({ store }) => store.status().delivered)).toEqual([false, false])
})

test('the mark outlasts a restart, whatever was received or tidied since', async () => {
  const markAtOpen = async () => {
    const ann = await home.phone('ann', DIRECT)
    const { delivered } = ann.store.status()
    await soon(ann.group.close())
    return delivered
  }
  await home.visit('ann', ({ store }) => store.put('a', 1), DIRECT)
  expect(await markAtOpen()).toBe(false)
  await home.visit('bo', ({ store }) => store.put('b', 1))
  await home.visit('ann')
  expect(await markAtOpen()).toBe(true)
  await home.visit('ann', ({ replica }) => replica.startGeneration(), DIRECT)
  expect(await markAtOpen()).toBe(true)

  const ann = await home.phone('ann', DIRECT)
  await ann.store.put('a', 2)
  ann.host.crash()
  expect(await markAtOpen()).toBe(false)
})

test('later writes do not hold up a wait for earlier ones', async () => {
  const ann = await home.phone('ann')
  await ann.store.put('a', 0)
  const waiting = watch(ann.store.delivered())
  for (let write = 1; write < 40; write++) await ann.store.put('a', write).then(() => pass(5))
  expect([waiting.outcome, ann.store.status().delivered]).toEqual(['delivered', false])
})

test('a stream of writes is rarely asked about, unless somebody waits, and is delivered once it ends', async () => {
  const [ann] = [await home.phone('ann', DIRECT), await home.phone('bo', DIRECT)]
  await pass(5000)
  const sent = vi.spyOn(SyncWire.prototype, 'send')
  const write = async (count) => {
    for (let tick = 0; tick < count; tick++) await ann.store.put('a', tick).then(() => pass(160))
  }
  await write(150)
  expect(sent.mock.calls.filter(([, { kind }]) => kind === 'keep')).toHaveLength(3)
  sent.mockRestore()

  await ann.store.put('b', 1)
  const waiting = watch(ann.store.delivered())
  await write(2)
  expect(waiting.outcome).toBe('delivered')
  await write(10)
  await pass(1100)
  expect(ann.store.status().delivered).toBe(true)
})

test('a wait ends with its signal, or with the group', async () => {
  const ann = await home.phone('ann', DIRECT)
  await ann.store.put('a', 1)
  const giveUp = new AbortController()
  const waits = [ann.store.delivered({ signal: giveUp.signal }), ann.store.delivered()].map(watch)
  giveUp.abort()
  await soon(ann.group.close())
  expect(waits.map(({ outcome }) => outcome)).toEqual(['ABORTED', 'CLOSED'])
  await expect(ann.store.delivered()).rejects.toMatchObject({ code: 'CLOSED' })
})

test.each([true, false])('what close() hands over counts as delivered (mailbox: %s)', async (mailbox) => {
  if (!mailbox) await home.phone('bo', DIRECT)
  const ann = await home.phone('ann', { mailbox })
  await ann.store.put('a', 1)
  await soon(ann.group.close())
  expect(ann.store.status().delivered).toBe(true)
})

test('describe() names the writer and the time', async () => {
  const ann = await home.visit('ann', ({ store }) =>
    Promise.all([store.put('a', 1), store.put('gone', 1), store.delete('gone')]),
  )
  const { time } = ann.store.describe('a')
  expect(Date.now() - time).toBeLessThan(5000)
  const { store } = await home.visit('bo', ({ replica }) => replica.startGeneration())
  expect(['a', 'gone', 'never'].map((key) => store.describe(key))).toEqual([
    { writer: ann.id, time },
    undefined,
    undefined,
  ])
})
