import { randomBytes } from 'node:crypto'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { fromBase64Url, toBase64Url } from '../base/codecs.ts'
import { derive } from '../base/keys.ts'
import { seal } from '../base/seal.ts'
import { memoryStorage } from '../store/storage/memory.ts'
import { LogSeal } from '../sync/mailbox/records.ts'
import { writeTick } from '../testing/replicas.ts'
import { refusal } from '../testing/simulated-mailbox.ts'
import { readSecret } from './secret.ts'
import { Household, pass, soon } from './testing/household.ts'

let home, warn
beforeEach(() => {
  vi.useFakeTimers()
  warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  home = new Household()
})
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

const noise = (bytes) => new Uint8Array(randomBytes(bytes))
const sealOf = (store = 'list') => new LogSeal(readSecret(home.secret).key, store)
const logOf = (store) => home.box.logs.get(sealOf(store).name)
const logBytes = () =>
  logOf().records.reduce((sum, { data, blob }) => sum + 0.75 * data.length + (blob?.size ?? 0), 0)
const fill = (store, count) =>
  store.transact((tx) => {
    for (let key = 0; key < count; key++) tx.put(`item/${key}`, `value ${key}`)
  })
const contentFor = async (name) => Object.fromEntries((await home.visit(name)).store.entries())

test('three devices that are never open together converge, through edits, deletes, a blob and a generation', async () => {
  const photo = noise(300_000)
  await home.visit('ann', ({ store }) =>
    store.transact((tx) => ['milk', 'eggs'].forEach((key) => tx.put(key, 1))),
  )
  await home.visit('bo', ({ store }) => Promise.all([store.delete('milk'), store.put('photo', photo)]))
  await home.visit('cy', ({ store, replica }) => (replica.startGeneration(), store.put('eggs', 6)))
  for (const name of ['ann', 'bo', 'cy', 'new']) expect(await contentFor(name)).toEqual({ eggs: 6, photo })
  expect(warn).not.toHaveBeenCalled()
})

test('a device of a later generation takes in what it had not read before it replaces the log', async () => {
  await home.visit('ann', ({ store }) => store.put('a', 1))
  await home.visit('bo')
  await home.visit('ann', ({ store }) => store.put('b', 2))
  await home.visit('bo', ({ replica }) => replica.startGeneration(), { mailbox: false })
  await home.visit('bo')
  expect(await contentFor('new')).toEqual({ a: 1, b: 2 })
})

test('a device that is online hears of a record through the topic', async () => {
  const ann = await home.phone('ann')
  await pass(20_000)
  // Only hints get through, so no link forms.
  home.network.tamper = (text) => (text.includes('"hint"') ? [text] : [])
  const bo = await home.phone('bo')
  await bo.store.put('a', 1)
  await pass(2500)
  expect([ann.store.get('a'), ann.group.peers()]).toEqual([1, []])
})

test('only stores that sync by themselves are named and mailed', async () => {
  await home.visit('ann', async ({ group }) => {
    await (await group.openShared('by hand', 'manual')).store.put('a', 1)
    await (await group.openPrivateStore('own')).put('a', 1)
  })
  expect((await home.visit('bo')).group.storeNames()).toEqual(['list'])
  expect([...home.box.logs.keys()]).toEqual([sealOf('').name])
})

describe('costs', () => {
  test('a reopen with nothing new downloads under 2 KB, also after a fold by another device', async () => {
    await home.visit('ann', ({ store }) => fill(store, 5000))
    await home.visit('bo', ({ store }) => store.delete('item/1'))
    const { first } = logOf()
    const ann = await home.phone('ann')
    await soon(ann.store.delete('item/2').then(() => ann.store.delivered()))
    await home.visit('bo')
    await soon(ann.group.close())
    expect([logOf().records.length, logOf().first === first]).toEqual([1, false])

    for (const name of ['ann', 'bo']) {
      const traffic = home.meter()
      await home.visit(name)
      expect(traffic().down).toBeLessThan(2000)
      expect(traffic().uploads).toEqual([])
      expect(
        JSON.stringify(
          home.mailbox.served.slice(-8).map(({ outcome }) => Buffer.from(outcome.body).toString()),
        ),
      ).not.toContain('data')
    }
  })

  test('one small put on a worn store of 10,000 keys uploads under 1 KB', async () => {
    await home.visit('ann', ({ store }) => fill(store, 10_000))
    const bo = await home.phone('bo')
    await soon(bo.store.synced())
    await bo.store.transact((tx) => {
      for (let key = 0; key < 4000; key += 2) tx.put(`item/${key}`, 'again')
    })
    await soon(bo.store.delivered())
    expect(bo.replica.updateSince(bo.replica.stateVector()).length).toBeGreaterThan(5000)
    const traffic = home.meter()
    await soon(bo.store.put('item/1', 'small').then(() => bo.store.delivered()))
    await soon(bo.group.close())
    expect(traffic().up).toBeLessThan(1000)
    expect((await home.visit('ann')).store.entries()).toEqual(bo.store.entries())
  })

  test('a match that ticks for a minute makes at most ten uploads from each device', async () => {
    const [host, guest] = [await home.phone('host'), await home.phone('guest')]
    await pass(3000)
    const counts = [host, guest].map(({ host: page }) => vi.spyOn(page, 'fetch'))
    for (let tick = 0; tick < 400; tick++) {
      void writeTick(host.replica, tick)
      if (tick % 9 === 0) void guest.store.put('player2_d', tick)
      await pass(150)
    }
    const uploads = counts.map(
      (fetch) => fetch.mock.calls.filter(([, { method }]) => method !== 'GET').length,
    )
    expect(Math.max(...uploads)).toBeLessThanOrEqual(10)
    expect(Math.min(...uploads)).toBeGreaterThanOrEqual(5)
  })

  test('a log stays in proportion to its store', async () => {
    const ann = await home.phone('ann')
    await fill(ann.store, 2000)
    for (let round = 0; round < 60; round++)
      await soon(ann.store.put('hot', noise(10_000)).then(() => ann.store.delivered()))
    await pass(1000)
    expect(logBytes()).toBeLessThan(2 * ann.replica.bytes() + 50_000)
  })

  test.each([
    ['a small store', 1, 0],
    ['a large store', 5000, 10_000],
  ])('a deleted value leaves the log of %s', async (_name, keys, waitMs) => {
    const ann = await home.phone('ann')
    await fill(ann.store, keys)
    await soon(ann.store.put('pin', 'hunter2').then(() => ann.store.delivered()))
    const holdsPin = () =>
      logOf().records.some(({ data, blob }) => {
        const parts = [
          sealOf().open(fromBase64Url(data)).update,
          blob && sealOf().openBlob(blob.name, home.box.blobs.get(blob.name)),
        ]
        return parts.some((part) => part && Buffer.from(part).includes('hunter2'))
      })
    expect(holdsPin()).toBe(true)
    await soon(ann.store.delete('pin').then(() => ann.store.delivered()))
    await pass(waitMs)
    expect(holdsPin()).toBe(false)
  })

  test('another member purges a value whose deleter is gone', async () => {
    const ann = await home.phone('ann')
    await soon(fill(ann.store, 5000).then(() => ann.store.delivered()))
    await soon(ann.store.delete('item/1').then(() => ann.store.delivered()))
    ann.host.crash()
    await home.visit('bo')
    expect(logOf().records).toHaveLength(2)
    vi.setSystemTime(Date.now() + 11 * 60_000)
    await home.visit('bo')
    expect(logOf().records).toHaveLength(1)
  })

  test('a blob goes on where a cut stopped it, both ways, and shows its progress', async () => {
    const photo = noise(1_000_000)
    let requests = 0
    home.mailbox.intercept = ({ url }, answer) =>
      url.includes('/blobs/') && ++requests === 3 ? 'lost' : answer()
    const traffic = home.meter()
    for (const name of ['ann', 'bo']) {
      const phone = await home.phone(name, { bitsPerSecond: 2_000_000 })
      const shown = []
      requests = 0
      phone.store.onStatus(({ transfer }) => shown.push(transfer?.done))
      if (name === 'ann') await phone.store.put('photo', photo)
      await soon(
        name === 'ann' ? phone.store.delivered() : new Promise((done) => phone.store.subscribe(done)),
        600_000,
      )
      await soon(phone.group.close())
      expect(Buffer.from(photo).equals(phone.store.get('photo'))).toBe(true)
      expect(new Set(shown).size).toBeGreaterThan(3)
      expect(phone.store.status().transfer).toBeNull()
    }
    expect(traffic().up).toBeLessThan(1.3 * photo.length)
    expect(traffic().down).toBeLessThan(1.1 * photo.length)
  })

  test('a fold on a slow line gives way to a write', async () => {
    await home.visit('ann', ({ store }) =>
      Promise.all([store.put('photo', noise(500_000)), store.put('a', 1)]),
    )
    const ann = await home.phone('ann', { bitsPerSecond: 100_000 })
    await soon(ann.store.delete('a').then(() => ann.store.delivered()))
    await pass(12_000)
    expect(ann.store.status().transfer).not.toBeNull()
    const traffic = home.meter()
    await soon(
      ann.store.put('b', 2).then(() => ann.store.delivered()),
      6000,
    )
    await pass(60_000)
    expect(logOf().records).toHaveLength(1)
    expect(traffic().up).toBeLessThan(500_000)
    expect(Object.keys(await contentFor('new'))).toEqual(['b', 'photo'])
  })
})

describe('uploads', () => {
  test('follow a write by a second', async () => {
    const ann = await home.phone('ann')
    await pass(5000)
    await ann.store.put('a', 1)
    await pass(900)
    expect(logOf()).toBeUndefined()
    await pass(300)
    expect(logOf().records).toHaveLength(1)
  })

  test('start at once when the page is put away', async () => {
    const ann = await home.phone('ann')
    await pass(5000)
    await ann.store.put('a', 1)
    ann.host.hide()
    await pass(15)
    ann.host.crash()
    expect(await contentFor('bo')).toEqual({ a: 1 })
  })

  test('finish at close(), even if the log has not been read yet', async () => {
    await home.visit('ann', ({ store }) => store.put('a', 1))
    const bo = await home.phone('bo')
    void bo.store.put('b', 2)
    const closing = bo.group.close()
    await expect(bo.store.put('c', 3)).rejects.toMatchObject({ code: 'STORE_CLOSED' })
    await soon(closing)
    expect(await contentFor('ann')).toEqual({ a: 1, b: 2 })
  })
})

describe('a server that meddles', () => {
  beforeEach(async () => {
    for (const value of [1, 2, 3]) {
      await home.visit('ann', async ({ store, group }) => {
        await store.put('a', value)
        await (await group.openStore('other')).put('a', `other ${value}`)
      })
    }
  })

  test.each([
    [
      'changes a record',
      (records) =>
        (records[2].data = toBase64Url(
          fromBase64Url(records[2].data).map((byte, at) => byte ^ Number(at === 40)),
        )),
      2,
    ],
    ['swaps two', (records) => records.push(...records.splice(1, 1)), 2],
    ['replays one', (records) => records.push({ ...records[0] }, { ...records[1], id: 'another-name-1' }), 3],
    ['brings in one of another log', (records) => records.splice(0, 3, ...logOf('other').records), undefined],
    ['drops one', (records) => records.splice(1, 1), 1],
  ])('and %s shows nothing that was not written, and is put right', async (_name, meddle, shown) => {
    meddle(logOf().records)
    expect((await contentFor('bo')).a).toBe(shown)
    await home.visit('ann')
    expect(await contentFor('new')).toEqual({ a: 3 })
  })

  test('and damages the snapshot behind every bookmark is put right, once a newcomer has found it', async () => {
    const [snapshot] = logOf().records
    snapshot.data = snapshot.data.slice(4)
    expect(await contentFor('bo')).toEqual({})
    await home.visit('ann')
    expect(await contentFor('bo')).toEqual({ a: 3 })
  })

  test('and answers with nonsense, or without end, is unavailable', async () => {
    for (const body of [Buffer.from('<!doctype html>'), Buffer.alloc(2_000_000)]) {
      home.mailbox.intercept = () => ({ status: 200, body })
      await home.visit('ann', ({ group }) => expect(group.status().mailbox).toBe('unavailable'))
    }
  })

  test('a log of a newer version is never replaced', async () => {
    const record = seal(derive(readSecret(home.secret).key, 'records'), Uint8Array.of(2, 9, 9), sealOf().name)
    logOf().records.push({ id: 'a-newer-record', data: toBase64Url(record) })
    const before = structuredClone(logOf())
    await home.visit('ann', async ({ store, group }) => {
      await store.put('a', 4)
      await store.synced()
      expect([group.status().outdated, store.status().delivered]).toEqual(['this', false])
    })
    expect(logOf()).toEqual(before)
    expect(warn.mock.calls).toEqual([[expect.stringContaining('Update this device')]])
  })

  test('a bookmark that is ahead of the data is not believed', async () => {
    const ann = await home.visit('ann')
    await ann.storage.erase(`${readSecret(home.secret).group}/list`)
    expect(await contentFor('ann')).toEqual({ a: 3 })
  })
})

describe('status()', () => {
  test.each([
    ['absent', () => ({ status: 404, body: Buffer.from('Not found') })],
    ['failing', () => refusal('failing')],
    ['silent', () => 'silent'],
  ])(
    'a mailbox that is %s blocks no write and no direct sync, and is used once it is back',
    async (_name, outcome) => {
      home.mailbox.intercept = outcome
      const [ann, bo] = [await home.phone('ann'), await home.phone('bo')]
      await ann.store.put('a', 1)
      expect(await soon(bo.store.synced(), 9000)).toEqual([ann.id])
      expect(await soon(bo.store.synced(), 2500)).toEqual([ann.id])
      expect([bo.store.get('a'), ann.group.status().mailbox]).toEqual([1, 'unavailable'])

      home.mailbox.intercept = (_request, answer) => answer()
      await pass(40_000)
      expect([ann.group.status().mailbox, logOf().records.length]).toEqual(['ready', 1])
      expect(warn.mock.calls.length).toBeLessThanOrEqual(2)
    },
  )

  test('a full one says so, until a delete makes room', async () => {
    home.mailbox.quotaBytes = 100_000
    const ann = await home.phone('ann')
    await soon(ann.store.put('one', noise(60_000)).then(() => ann.store.delivered()))
    await ann.store.put('two', noise(60_000))
    await soon(ann.store.synced())
    expect([ann.group.status().mailbox, ann.store.status().delivered]).toEqual(['full', false])
    await soon(ann.store.delete('one').then(() => ann.store.delivered()))
    expect(ann.group.status().mailbox).toBe('ready')
    expect(Object.keys(await contentFor('bo'))).toEqual(['two'])
  })

  test('without the option nothing is asked of the mailbox', async () => {
    await home.visit(
      'ann',
      ({ store, group }) => (expect(group.status().mailbox).toBe('off'), store.put('a', 1)),
      { mailbox: false, storage: memoryStorage() },
    )
    expect(home.mailbox.served).toEqual([])
  })
})
