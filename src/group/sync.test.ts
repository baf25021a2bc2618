import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { SimulatedDevices } from '../testing/simulated-devices.ts'

let devices
beforeEach(() => {
  vi.useFakeTimers()
  devices = new SimulatedDevices()
})
afterEach(() => vi.useRealTimers())

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)

async function open(name, options) {
  const device = await devices.open(name, options)
  device.group.setUrgent(true)
  return { ...device, store: await device.group.openStore('notes') }
}

async function pair(options) {
  const both = [await open('alice', options), await open('bob', options)]
  await pass(1000)
  return both
}

async function settled(promise, withinMs = 1000) {
  let result = 'still waiting'
  void promise.then((value) => (result = value))
  await pass(withinMs)
  return result
}

test('a write reaches the other device in one hop and is not echoed', async () => {
  const [alice, bob] = await pair({ webrtc: false })
  const changes = []
  bob.store.subscribe((change) => changes.push(change))
  devices.network.serverLog.length = 0
  await alice.store.put('text', 'x'.repeat(1000))
  await pass(20)
  expect(changes).toEqual([{ inserted: ['text'], updated: [], deleted: [], local: false }])
  await pass(2000)
  expect(devices.network.serverLog.filter((text) => text.length > 1000)).toHaveLength(1)
})

test('writes made apart merge on return, and the later one wins', async () => {
  const [alice, bob] = await pair()
  bob.host.cutOff = true
  await pass(5000)
  await bob.store.transact((tx) => ['both', 'bob'].forEach((key) => tx.put(key, 'from bob')))
  await pass(10)
  await alice.store.transact((tx) => ['both', 'alice'].forEach((key) => tx.put(key, 'from alice')))
  bob.host.cutOff = false
  await pass(2000)
  const expected = { alice: 'from alice', bob: 'from bob', both: 'from alice' }
  for (const { store } of [alice, bob]) expect(Object.fromEntries(store.entries())).toEqual(expected)
})

test('writes that straddle a change of path all arrive, and no key vanishes meanwhile', async () => {
  const [alice, bob] = await pair()
  const deleted = []
  bob.store.subscribe((change) => deleted.push(...change.deleted))
  for (let count = 1; count <= 100; count++) {
    devices.network.directBlocked = count > 20 && count < 60
    await alice.store.put(`key${count % 3}`, count)
    await pass(50)
  }
  expect(bob.store.entries()).toEqual(alice.store.entries())
  expect(deleted).toEqual([])
})

test('a write whose device then goes away still reaches a third through the second', async () => {
  const [alice, bob] = await pair()
  const carol = await open('carol')
  await pass(1000)
  carol.host.cutOff = true
  await alice.store.put('news', 1)
  await pass(20)
  alice.host.crash()
  await pass(100)
  carol.host.cutOff = false
  await pass(1000)
  expect([bob.store.get('news'), carol.store.get('news')]).toEqual([1, 1])
})

test('a large value is sent once while another store ticks past it', async () => {
  const [alice, bob] = await pair({ webrtc: false })
  const [photos, theirPhotos] = await Promise.all([alice, bob].map(({ group }) => group.openStore('photos')))
  await pass(500)
  devices.network.serverLog.length = 0
  await photos.put('cat', new Uint8Array(1_000_000).fill(7))
  await alice.store.put('tick', 1)
  await pass(25)
  expect([bob.store.get('tick'), theirPhotos.get('cat')]).toEqual([1, undefined])
  await pass(3000)
  expect(theirPhotos.get('cat')).toHaveLength(1_000_000)
  expect(devices.network.serverLog.join('').length).toBeLessThan(1_450_000)
})

test('a store that one device opens later catches up, and is live from then on', async () => {
  const [alice, bob] = await pair()
  const early = await alice.group.openStore('late')
  await early.put('first', 1)
  expect(await settled(early.synced())).toEqual([])
  const late = await bob.group.openStore('late')
  await pass(200)
  await early.put('second', 2)
  await pass(10)
  expect(Object.fromEntries(late.entries())).toEqual({ first: 1, second: 2 })
})

test('synced() resolves only when each device holds what the other wrote', async () => {
  const [alice, bob] = await pair({ webrtc: false })
  await alice.store.put('up', new Uint8Array(500_000))
  await bob.store.put('down', new Uint8Array(900_000))
  const seen = alice.store
    .synced()
    .then((ids) => [ids, alice.store.get('down')?.length, bob.store.get('up')?.length])
  expect(await settled(seen, 3000)).toEqual([[bob.id], 900_000, 500_000])
})

test('synced() leaves out a peer that goes away, and can be aborted', async () => {
  const [alice, bob] = await pair()
  bob.host.crash()
  const controller = new AbortController()
  const abortable = alice.store.synced({ signal: controller.signal })
  controller.abort()
  await expect(abortable).rejects.toMatchObject({ code: 'ABORTED' })
  expect(await settled(alice.store.synced(), 2000)).toEqual([])
})

test('peers() lists a reloaded device once, and keeps one that left', async () => {
  const [alice, bob] = await pair()
  const before = alice.group.peers()
  expect(before).toEqual([{ id: bob.id, name: 'bob', path: 'direct', rttMs: 20 }])
  await pass(1000)
  expect(alice.group.peers()).toBe(before)
  bob.host.crash()
  const reloaded = await open('bob', { storage: bob.storage })
  await pass(500)
  expect(alice.group.peers()).toEqual(before)
  await reloaded.group.close()
  await pass(2000)
  expect(alice.group.peers()).toEqual([{ id: bob.id, name: 'bob', path: 'none', rttMs: null }])
})

test('a transfer begun on a relay that then falls silent is finished over the direct link', async () => {
  const alice = await open('alice')
  await alice.store.put('large', new Uint8Array(4_000_000))
  const bob = await open('bob')
  while (bob.group.peers()[0]?.path !== 'direct') await pass(10)
  expect(bob.store.get('large')).toBeUndefined()
  devices.network.tamper = () => []
  await pass(3000)
  expect(bob.store.get('large')).toHaveLength(4_000_000)
})
