import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { memoryLinks } from '../net/testing/memory-link.ts'
import { memoryStorage } from '../store/storage/memory.ts'
import { SERVER, SimulatedNetwork } from '../testing/simulated-network.ts'
import { codeOnDemand } from './code.ts'
import { MAILBOX_CODE } from './mailbox-code.ts'
import { openGroupWith } from './open-with.ts'
import { PEER_CODE } from './peer-code.ts'
import { Household, pass, soon } from './testing/household.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

const after = (ms) => () => new Promise((resolve) => setTimeout(resolve, ms, PEER_CODE))

/** A page that has yet to download the code for peers. */
async function openPage(home, download, { browser, ...options } = {}) {
  const platform = home.network.addHost({ webrtc: false })
  platform.openTabSocket = browser?.addHost().openSocket
  // A slow mailbox, so that nothing passes just because it answered at once.
  const { fetch } = platform
  platform.fetch = (...request) => after(2000)().then(() => fetch.apply(platform, request))
  const group = await openGroupWith(
    {
      secret: home.secret,
      servers: [SERVER],
      deviceId: 'device-page',
      storage: memoryStorage(),
      platform,
      ...options,
    },
    codeOnDemand(download, async () => MAILBOX_CODE),
  )
  return { group, store: await group.openStore('list') }
}

test('a group with a server fetches the code at once, and syncs a write made before it came', async () => {
  const [home, download] = [new Household(), vi.fn(after(100))]
  const page = await openPage(home, download)
  expect(download).toHaveBeenCalledOnce()
  await page.store.put('milk', 2)
  expect(await soon(page.store.synced())).toEqual([])

  const ann = await home.phone('ann', { mailbox: false })
  await soon(page.store.delivered())
  expect([ann.store.get('milk'), download.mock.calls.length]).toEqual([2, 1])
  await soon(page.group.close())
  await pass(5000)
  expect(ann.group.members()).toMatchObject([{ id: 'device-page', path: 'none' }])
})

test.each([3000, 7000])('`synced` waits for a download of %i ms', async (ms) => {
  const home = new Household()
  await (await home.phone('ann', { mailbox: false })).store.put('milk', 2)
  const { store } = await openPage(home, after(ms))
  expect(await soon(store.synced())).toEqual(['device-ann'])
  expect(store.get('milk')).toBe(2)
})

test('`close` hands over a write made before the download, and the card of the device', async () => {
  const home = new Household()
  const ann = await home.phone('ann', { mailbox: false })
  const { group, store } = await openPage(home, after(3000))
  await store.put('milk', 2)
  await soon(group.close())
  await pass(5000)
  expect(ann.store.get('milk')).toBe(2)
  expect(ann.group.members()).toMatchObject([{ id: 'device-page', path: 'none' }])
})

test('with no server, `close` hands a write to another tab, which has its code by then', async () => {
  const [home, download] = [new Household(), vi.fn(after(100))]
  const options = { servers: [], browser: new SimulatedNetwork() }
  const other = await openPage(home, download, options)
  await pass(500)
  expect(download).toHaveBeenCalledOnce()
  const { group, store } = await openPage(home, after(3000), options)
  await pass(500)
  await store.put('milk', 2)
  await soon(group.close())
  expect(other.store.get('milk')).toBe(2)
})

// Which tab speaks first is random.
test('`close` hands a write to a tab that is downloading too', { repeats: 9 }, async () => {
  const [home, options] = [new Household(), { servers: [], browser: new SimulatedNetwork() }]
  const other = await openPage(home, after(2000), options)
  await pass(500)
  const { group, store } = await openPage(home, after(2000), options)
  await store.put('milk', 2)
  await soon(group.close())
  expect(other.store.get('milk')).toBe(2)
})

test.each([true, false])('a device that closes at once outlasts a removal (writes: %s)', async (writes) => {
  const [home, storage] = [new Household(), memoryStorage()]
  await home.visit('bo')
  const first = await openPage(home, after(3000), { storage, mailbox: true })
  if (writes) await first.store.put('milk', 2)
  await soon(first.group.close())
  const ann = await home.visit('ann', ({ group }) => group.remove('device-bo'))

  const { group, store } = await openPage(home, after(100), { storage, mailbox: true })
  await soon(store.synced())
  expect([group.status().removed, group.secret()]).toEqual([false, ann.group.secret()])
})

test('`close` waits for no download if it owes nothing', async () => {
  const [home, storage] = [new Household(), memoryStorage()]
  await soon((await openPage(home, after(100), { storage, mailbox: true })).group.close())
  await soon((await openPage(home, after(9000), { storage, mailbox: true })).group.close(), 100)
})

test('a download that hangs is warned of, and does not hold up `synced`', async () => {
  const [home, warn] = [new Household(), vi.spyOn(console, 'warn').mockImplementation(() => {})]
  await home.phone('ann', { mailbox: false })
  const { store } = await openPage(home, () => new Promise(() => {}))
  expect(await soon(store.synced())).toEqual([])
  expect(warn).toHaveBeenCalledOnce()
})

test('a download that fails is warned of once, and tried again', async () => {
  const [home, warn] = [new Household(), vi.spyOn(console, 'warn').mockImplementation(() => {})]
  const ann = await home.phone('ann', { mailbox: false })
  const download = vi
    .fn(after(100))
    .mockRejectedValueOnce(new Error('offline'))
    .mockRejectedValueOnce(new Error('offline'))
  const { store } = await openPage(home, download)
  await store.put('milk', 2)
  await soon(store.delivered())
  expect(ann.store.get('milk')).toBe(2)
  expect(warn).toHaveBeenCalledOnce()
})

test('a device that was away at a removal follows the notice on the old topic', async () => {
  const [home, storage] = [new Household(), memoryStorage()]
  const ann = await home.phone('ann')
  const bo = await home.phone('bo')
  const before = await openPage(home, after(100), { storage })
  await pass(5000)
  await soon(before.group.close())
  await soon(bo.group.close())
  await soon(ann.group.remove('device-bo'))

  // The code comes between two announcements, so the notice must be the one that was heard before it.
  const { group } = await openPage(home, after(4000), { storage })
  await pass(4500)
  expect(group.secret()).not.toBe(home.secret)
  expect(group.secret()).toBe(ann.group.secret())
})

test('a link made with no network brings its own code', async () => {
  const [home, download] = [new Household(), vi.fn(after(100))]
  const pages = [
    await openPage(home, download, { servers: [] }),
    await openPage(home, download, { servers: [], deviceId: 'device-other' }),
  ]
  memoryLinks().forEach((link, at) => pages[at].group.adopt(link, PEER_CODE))
  await pages[0].store.put('milk', 2)
  await soon(pages[0].store.delivered())
  expect([pages[1].store.get('milk'), download.mock.calls.length]).toEqual([2, 0])
})

test('with a mailbox, `close` and `synced` wait for its code', async () => {
  const home = new Household()
  const writer = await openPage(home, after(3000), { mailbox: true })
  expect(writer.group.status().mailbox).toBe('unavailable')
  await writer.store.put('milk', 2)
  await soon(writer.group.close())

  const { store } = await openPage(home, after(3000), { mailbox: true, deviceId: 'device-other' })
  await soon(store.synced())
  expect(store.get('milk')).toBe(2)
})

test('a mailbox whose code comes only at a later try gets what was written meanwhile', async () => {
  const [home, warn] = [new Household(), vi.spyOn(console, 'warn').mockImplementation(() => {})]
  const download = vi.fn(() => Promise.reject(new Error('offline')))
  const { group, store } = await openPage(home, download, { mailbox: true })
  await store.put('milk', 2)
  await pass(20_000)
  await expect(soon(group.remove('device-ann'))).rejects.toMatchObject({ code: 'NO_MAILBOX' })
  download.mockImplementation(after(100))
  await pass(25_000)
  expect([store.status().delivered, group.status().mailbox]).toEqual([true, 'ready'])
  expect(warn).toHaveBeenCalledOnce()
})

test('a removed device that is online gets nothing while the code is on its way', async () => {
  const [home, storage] = [new Household(), memoryStorage()]
  const [ann, bo] = [await home.phone('ann'), await home.phone('bo')]
  const before = await openPage(home, after(100), { storage, mailbox: true })
  await pass(20_000)
  await Promise.all([soon(before.group.close()), soon(bo.group.close())])
  await soon(ann.group.remove('device-bo'))
  await soon(ann.group.close())

  const removed = await home.phone('bo', { mailbox: false })
  const { group, store } = await openPage(home, after(4000), { storage, mailbox: true })
  await store.put('plan', 'private')
  await soon(store.delivered(), 60_000)
  expect([removed.store.get('plan'), group.secret()]).toEqual([undefined, ann.group.secret()])
})
