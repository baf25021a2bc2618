import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { memoryStorage } from '../store/storage/memory.ts'
import { SERVER, SimulatedNetwork } from '../testing/simulated-network.ts'
import { openInternalGroup } from './open-internal-group.ts'
import { createSecret } from './secret.ts'

const [ID, SECOND, THIRD] = ['device-bob', 'device-bob-2', 'device-bob-3']
const secret = createSecret()

let network, alice
beforeEach(async () => {
  vi.useFakeTimers()
  network = new SimulatedNetwork()
  alice = await open('alice', { deviceId: 'device-alice' })
})
afterEach(() => {
  vi.clearAllTimers()
  vi.useRealTimers()
})

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)

/** Has Bob's id unless it is given another. The tabs of one `browser` meet there, as on a BroadcastChannel. */
async function open(deviceName, { browser, ...options } = {}) {
  const host = network.addHost()
  const platform = { ...host, openTabSocket: browser?.addHost().openSocket }
  const common = { secret, servers: [SERVER], deviceId: ID, storage: memoryStorage() }
  const group = await openInternalGroup({ ...common, deviceName, platform, ...options })
  await pass(10)
  return Object.assign(group, { host })
}

const listedBy = (group) =>
  Object.fromEntries(group.peers().map(({ id, name, path }) => [id, `${name} ${path}`]))

test('two copies are both listed, by the others and by each other, and sync', async () => {
  const [phone, copy] = [await open('phone'), await open('copy')]
  const stores = await Promise.all([alice, phone, copy].map((group) => group.openStore('notes')))
  await stores[2].put('from', 'copy')
  await pass(5000)
  expect(listedBy(alice)).toEqual({ [ID]: 'phone direct', [SECOND]: 'copy direct' })
  expect(listedBy(phone)).toEqual({ 'device-alice': 'alice direct', [SECOND]: 'copy direct' })
  expect(listedBy(copy)).toEqual({ 'device-alice': 'alice direct', [SECOND]: 'phone direct' })

  const synced = stores[0].synced()
  await pass(1000)
  expect((await synced).sort()).toEqual([ID, SECOND])
  expect(stores.map((store) => store.get('from'))).toEqual(['copy', 'copy', 'copy'])
})

test('three that open in the same millisecond take three ids, and then rest', async () => {
  await Promise.all(['a', 'b', 'c'].map((name) => open(name)))
  await pass(10_000)
  const [listed, links] = [listedBy(alice), network.directLinksMade]
  expect(Object.keys(listed).sort()).toEqual([ID, SECOND, THIRD])
  expect(new Set(Object.values(listed))).toEqual(new Set(['a direct', 'b direct', 'c direct']))
  await pass(60_000)
  expect([listedBy(alice), network.directLinksMade]).toEqual([listed, links])
})

test('on a slow line a copy takes its number once', async () => {
  network.latencyMs = 400
  network.directBlocked = true
  await open('phone')
  const copy = await open('copy')
  await pass(20_000)
  const changed = vi.fn()
  copy.subscribe(() => copy.peers().some(({ path }) => path === 'none') && changed())
  await pass(60_000)
  expect(listedBy(alice)).toEqual({ [ID]: 'phone relay', [SECOND]: 'copy relay' })
  expect(changed).not.toHaveBeenCalled()
})

test.each(['one browser', 'one storage object'])('two opens in %s are one device', async (kind) => {
  const shared = kind === 'one browser' ? { browser: new SimulatedNetwork() } : { storage: memoryStorage() }
  const tabs = [await open('phone', shared), await open('phone', shared)]
  await pass(20_000)
  expect(listedBy(alice)).toEqual({ [ID]: 'phone direct' })
  for (const tab of tabs) expect(listedBy(tab)).toEqual({ 'device-alice': 'alice direct' })
})

test('the tabs of a copy share its number', async () => {
  const [here, there] = [{ browser: new SimulatedNetwork() }, { browser: new SimulatedNetwork() }]
  const tabs = [await open('phone', here), await open('copy', there), await open('phone', here)]
  await pass(20_000)
  tabs.push(await open('copy', there))
  await pass(20_000)
  expect(listedBy(alice)).toEqual({ [ID]: 'phone direct', [SECOND]: 'copy direct' })
  for (const tab of tabs) expect(Object.keys(listedBy(tab)).sort()).toEqual(['device-alice', SECOND])
})

test('a reload is no copy, though the page before it still seems to be there', async () => {
  const before = await open('phone')
  await pass(1000)
  before.host.crash()
  await open('phone')
  await pass(20_000)
  expect(listedBy(alice)).toEqual({ [ID]: 'phone direct' })
})

test.each(['phone', 'copy'])('both keep their ids when the %s reloads', async (name) => {
  const running = { phone: await open('phone'), copy: await open('copy') }
  await pass(20_000)
  await running[name].close()
  await pass(1000)
  await open(name)
  await pass(20_000)
  expect(listedBy(alice)).toEqual({ [ID]: 'phone direct', [SECOND]: 'copy direct' })
})

test('the id is within reach all the while that a copy comes, and passes to it when the first leaves', async () => {
  const phone = await open('phone')
  phone.showSign('notes', true)
  await pass(1000)
  const lost = vi.fn()
  const stop = alice.subscribe(() => alice.contact(ID, 'notes') ?? lost())
  await open('copy')
  await pass(20_000)
  expect(lost).not.toHaveBeenCalled()
  stop()

  await phone.close()
  await pass(4000)
  expect(listedBy(alice)).toEqual({ [ID]: 'copy direct', [SECOND]: 'copy none' })
})

test('a copy keeps its number and its direct links while no server could make them again', async () => {
  const phone = await open('phone')
  await open('copy')
  await pass(20_000)
  network.setServerUp(false)
  await phone.close()
  await pass(20_000)
  expect(listedBy(alice)[SECOND]).toBe('copy direct')
})
