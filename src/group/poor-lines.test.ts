import { randomBytes } from 'node:crypto'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { memoryStorage } from '../store/storage/memory.ts'
import { effort } from '../testing/effort.ts'
import { SimulatedDevices } from '../testing/simulated-devices.ts'
import { SERVER } from '../testing/simulated-network.ts'
import { openInternalGroup } from './open-internal-group.ts'

const MB = 1_000_000
/** The relay carries bytes as base64, in an envelope. */
const RELAYED = 1.4
/** Sealing is slow, so the quick run moves a fraction of the bytes over lines that are slower by as much. */
const SCALE = effort({ quick: 0.1, full: 1 })

let devices
beforeEach(() => {
  vi.useFakeTimers()
  devices = new SimulatedDevices()
})
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const noise = (bytes) => new Uint8Array(randomBytes(bytes))

async function open(name, options) {
  const device = await devices.open(name, { webrtc: false, ...options })
  return { ...device, ...(await device.group.openShared('photos')) }
}

/** Resolves to how long that took. */
async function until(isDone, withinMs) {
  const start = Date.now()
  while (!isDone() && Date.now() - start < withinMs) await pass(50)
  expect(isDone()).toBe(true)
  return Date.now() - start
}

async function settled(promise, withinMs) {
  let result
  void promise.then((value) => (result = { value }))
  await until(() => result !== undefined, withinMs)
  return result.value
}

describe('synced() just after opening', () => {
  test('finds a peer that was online all along, and its data', async () => {
    const alice = await open('alice')
    await alice.store.put('a', 1)
    await pass(60_000)
    const bob = await open('bob')
    expect(
      await settled(
        bob.store.synced().then((ids) => [ids, bob.store.get('a')]),
        500,
      ),
    ).toEqual([[alice.id], 1])
  })

  test('gives up on finding anyone within 2 s, and waits no more after that', async () => {
    const { store } = await open('alice')
    expect(await settled(store.synced(), 2000)).toEqual([])
    expect(await store.synced()).toEqual([])
  })
})

describe.each([false, true])('close() with WebRTC %s', (webrtc) => {
  test.each([50_000, MB])('hands %i bytes to a peer, even right after opening', async (bytes) => {
    const bob = await open('bob', { webrtc })
    await pass(1000)
    const alice = await open('alice', { webrtc, bitsPerSecond: 8 * MB })
    await alice.store.put('photo', noise(bytes))
    await settled(alice.group.close(), 5000)
    expect(bob.store.get('photo')).toHaveLength(bytes)
  })
})

describe.each(['alice', 'bob', 'both'])('close() after %s started a generation', (ahead) => {
  test.each([0, 2000])('hands over all the same, %i ms after opening', async (openMs) => {
    const bob = await open('bob')
    await bob.store.put('album', noise(100_000))
    await pass(1000)
    const alice = await open('alice')
    await pass(openMs)
    if (ahead !== 'bob') alice.replica.startGeneration()
    if (ahead !== 'alice') for (let twice = 0; twice < 2; twice++) bob.replica.startGeneration()
    await alice.store.put('caption', 'Seven')
    await settled(alice.group.close(), 2000)
    expect(bob.store.get('caption')).toBe('Seven')
  })
})

test.each([
  ['a peer that has gone silent', ({ host }) => host.crash(), 2000],
  ['a peer that is too slow', ({ host }) => (host.down.bitsPerSecond = MB / 4), 15_100],
])('close() does not wait for ever for %s', async (_, spoil, withinMs) => {
  const [alice, bob] = [await open('alice'), await open('bob')]
  await pass(2000)
  spoil(bob)
  await alice.store.put('photo', noise(MB))
  await settled(alice.group.close(), withinMs)
  expect(bob.store.get('photo')).toBeUndefined()
})

test.each([
  ['a diff', () => {}],
  ['a whole generation', (replica) => replica.startGeneration()],
])('a first sync of %s that is cut every 8 s arrives whole, with little repeated', async (_, prepare) => {
  const size = 10 * MB * SCALE
  const alice = await open('alice')
  for (let photo = 0; photo < 10; photo++) await alice.store.put(`photo${photo}`, noise(size / 10))
  prepare(alice.replica)
  const bob = await open('bob', { bitsPerSecond: 8 * MB * SCALE })
  const [progress, held] = [[], new Set()]
  bob.store.onStatus(({ transfer }) => progress.push(transfer))
  bob.store.subscribe(() => held.add(bob.store.entries().length))
  let cuts = 0
  const cutting = setInterval(() => {
    cuts++
    devices.network.setServerUp(false)
    devices.network.setServerUp(true)
  }, 8000)
  await until(() => held.size > 0, 60_000)
  clearInterval(cutting)

  expect([[...held], bob.store.get('photo9')]).toEqual([[10], alice.store.get('photo9')])
  expect(cuts).toBeGreaterThan(0)
  // A cut costs what was on its way, which is a window however small the store.
  expect(bob.host.down.bytes).toBeLessThan(SCALE === 1 ? 1.5 * size : RELAYED * (size + cuts * 150_000))
  const done = progress.slice(0, -1).map((transfer) => transfer.done)
  expect([done.length > 50, done, progress.at(-1)]).toEqual([true, done.toSorted((a, b) => a - b), null])
})

test.each([
  ['writer', 48_000, Infinity],
  ['reader', Infinity, 48_000],
])('200 KB arrive within 60 s when the %s has 48 kbit/s', async (_, writers, readers) => {
  const [alice, bob] = [
    await open('alice', { bitsPerSecond: writers }),
    await open('bob', { bitsPerSecond: readers }),
  ]
  await pass(3000)
  await alice.store.put('photo', noise(200_000))
  await until(() => bob.store.get('photo') !== undefined, 60_000)
})

test('a slow peer skips to the last of 100 versions', async () => {
  const size = 4 * MB * SCALE
  const [alice, bob] = [await open('alice'), await open('bob', { bitsPerSecond: 8 * MB * SCALE })]
  await pass(2000)
  for (let version = 1; version <= 100; version++) {
    await alice.store.put('photo', new Uint8Array(size).fill(version))
    await pass(20)
  }
  await until(() => bob.store.get('photo')?.[0] === 100, 15_000)
  expect(bob.host.down.bytes).toBeLessThan(2.1 * RELAYED * size)
})

test('nor do versions that are small enough to be pushed queue up', async () => {
  const [alice, bob] = [await open('alice'), await open('bob', { bitsPerSecond: MB })]
  await pass(2000)
  for (let version = 1; version <= 200; version++)
    await alice.store.put('photo', new Uint8Array(50_000).fill(version))
  await until(() => bob.store.get('photo')?.[0] === 200, 5000)
  expect(bob.host.down.bytes).toBeLessThan(400_000)
})

describe('among eight relayed devices', () => {
  const openSeven = () => Promise.all(Array.from('abcdefg', (letter) => open(`member-${letter}`)))

  test('one large put is sent once to each that has the store, and to no other', async () => {
    const size = 4 * MB * SCALE
    const [writer, ...readers] = [...(await openSeven()), await open('member-h')]
    const bystander = await devices.open('bystander', { webrtc: false })
    await pass(3000)
    const [sent, overheard] = [devices.network.serverBytes.sent, bystander.host.down.bytes]
    await writer.store.put('photo', noise(size))
    await until(() => readers.every(({ store }) => store.get('photo')), 20_000)
    await pass(2000)
    expect(devices.network.serverBytes.sent - sent).toBeLessThan(45 * MB * SCALE)
    expect(bystander.host.down.bytes - overheard).toBeLessThan(20_000)
  })

  test.each([
    ['the first generation', () => {}],
    ['a later one', (replica) => replica.startGeneration()],
  ])('the eighth downloads a store of %s once', async (_, prepare) => {
    const [first] = await openSeven()
    await first.store.put('photo', noise(MB))
    prepare(first.replica)
    await pass(5000)
    const eighth = await open('eighth')
    await pass(5000)
    expect(eighth.store.get('photo')).toHaveLength(MB)
    expect(eighth.host.down.bytes).toBeLessThan(1.6 * MB)
  })
})

test('a download turns to another peer when the first goes silent', async () => {
  const holders = [await open('alice'), await open('bob')]
  await holders[0].store.put('photo', noise(MB / 2))
  await pass(3000)
  const carol = await open('carol', { bitsPerSecond: 2 * MB })
  await until(() => carol.store.status().transfer !== null, 3000)
  holders.find(({ store }) => store.status().transfer).host.crash()
  await until(() => carol.store.get('photo') !== undefined, 15_000)
  expect(carol.store.status().transfer).toBeNull()
})

test('three tabs that each put a large value at once get the other two', async () => {
  const options = { storage: memoryStorage(), bitsPerSecond: 8 * MB }
  const tabs = [await open('alice', options), await open('alice', options), await open('alice', options)]
  await pass(2000)
  await Promise.all(tabs.map(({ store }, tab) => store.put(`photo${tab}`, noise(MB / 2))))
  await until(() => tabs.every(({ store }) => store.entries().length === 3), 10_000)
  for (const { host } of tabs) expect(host.down.bytes).toBeLessThan(1.2 * RELAYED * MB)
})

test('a stranger cannot make a store larger than its budget, at once or bit by bit', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const stranger = await open('stranger')
  const options = { secret: devices.secret, servers: [SERVER], storage: memoryStorage(), relayOnly: true }
  const wary = await openInternalGroup({ ...options, platform: devices.network.addHost() })
  const [photos, large] = [await wary.openStore('photos'), await wary.openStore('large')]
  await pass(1000)
  for (let photo = 0; photo < 5; photo++) {
    await stranger.store.put(`photo${photo}`, new Uint8Array(MB))
    await pass(400)
  }
  expect(photos.entries()).toHaveLength(4)
  expect(warn.mock.calls[0][1].message).toMatch(/at most 4194304 bytes/)

  await stranger.group.eraseShared('photos')
  const theirs = await stranger.group.openStore('large')
  await theirs.transact((transaction) =>
    ['a', 'b'].forEach((key) => transaction.put(key, new Uint8Array(3 * MB))),
  )
  await pass(2000)
  expect([large.entries(), large.status().transfer]).toEqual([[], null])
  expect(warn.mock.calls.at(-1)[1].message).toMatch(/over their budget/)
})
