import { afterEach, expect, test, vi } from 'vitest'
import { internalOf } from '../group/internal.ts'
import { openGroup } from '../group/open-group.ts'
import { createSecret, readSecret } from '../group/secret.ts'
import { memoryStorage } from '../store/storage/memory.ts'
import { GroupKeeper } from './group-keeper.ts'
import { openTab, until } from './testing/tab.ts'

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

const secretIn = async ({ keeper }) => (await keeper.opened()).secret()
const holds = async (storage, secret) =>
  (await storage.names()).some((name) => name.startsWith(readSecret(secret).group))
const keptIn = (storage) => storage.setting('provider/', (stored) => stored)

test('two tabs that start together make one group, which the next visit opens again', async () => {
  const storage = memoryStorage()
  const tabs = [openTab({}, storage), openTab({}, storage)]
  const [secret, other] = await Promise.all(tabs.map(secretIn))
  expect(other).toBe(secret)
  await (await tabs[0].list()).put('milk', 2)
  for (const tab of tabs) await tab.close()

  expect((await openTab({}, storage).list()).get('milk')).toBe(2)
  expect(await secretIn(openTab({}, storage, 'work'))).not.toBe(secret)
})

test("a storage with only release 1's methods keeps the secret too", async () => {
  const first = openTab({}, { ...memoryStorage(), setting: undefined, names: undefined })
  const secret = await secretIn(first)
  await first.close()
  expect(await secretIn(openTab({}, first.storage))).toBe(secret)
})

test('an effect that is undone and redone at once keeps its group, and one that returns later opens it again', async () => {
  const keeper = new GroupKeeper({}, '', memoryStorage())
  let undo = keeper.run()
  const group = await keeper.opened()
  undo()
  undo = keeper.run()
  expect(await keeper.opened()).toBe(group)

  undo()
  await until(keeper, () => !keeper.held.group)
  expect(internalOf(group).closed).toBe(true)
  undo = keeper.run()
  await (await (await keeper.opened()).openStore('list')).put('milk', 1)
  expect(keeper.held.group.secret()).toBe(group.secret())
  undo()
})

test('a group that opens after its provider has gone is not held', async () => {
  const storage = memoryStorage()
  const keeper = new GroupKeeper({}, '', { ...storage, deviceId: () => (undo(), storage.deviceId()) })
  const undo = keeper.run()
  await expect(keeper.opened()).rejects.toMatchObject({ code: 'CLOSED' })
})

test('equal options change nothing, and others swap the group with no moment that lacks a store', async () => {
  const { keeper, list } = openTab({ deviceName: 'Old', servers: [] })
  await (await list()).put('milk', 2)
  const { group } = keeper.held
  keeper.configure({ deviceName: 'Old', servers: [] })
  expect(await keeper.opened()).toBe(group)

  const seen = new Set()
  keeper.subscribe(() => seen.add(keeper.held.stores.get('list')?.get('milk')))
  keeper.configure({ deviceName: 'New', servers: [] })
  expect(internalOf(await keeper.opened()).deviceName).toBe('New')
  expect([...seen]).toEqual([2])
  expect(internalOf(group).closed).toBe(true)
})

test('entering a group moves every tab, and keeps the earlier group for a return', async () => {
  const tab = openTab()
  const other = openTab({}, tab.storage)
  await (await tab.list()).put('diary', 'private')
  const [first, second] = [await secretIn(tab), createSecret()]
  await tab.keeper.enter(second, false)
  expect((await tab.list()).entries()).toEqual([])
  await until(other.keeper, () => other.keeper.held.group?.secret() === second)

  await tab.keeper.enter(first, false)
  expect((await tab.list()).get('diary')).toBe('private')
})

test('what is brought along replaces nothing that the group wrote or deleted', async () => {
  const tab = openTab()
  const secret = createSecret()
  const theirs = await openGroup({ secret, storage: tab.storage })
  const list = await theirs.openStore('list')
  await Promise.all([list.put('milk', 1), list.put('eggs', 1), list.delete('eggs')])
  await theirs.close()

  const own = await tab.list()
  await Promise.all(['milk', 'eggs', 'tea'].map((key) => own.put(key, 9)))
  await (await tab.keeper.held.group.openStore('closed')).put('note', 'kept')
  await tab.close()
  const again = openTab({}, tab.storage)
  const group = await again.keeper.enter(secret, true)
  expect(Object.fromEntries((await again.list()).entries())).toEqual({ milk: 1, tea: 9 })
  expect((await group.openStore('closed')).get('note')).toBe('kept')
})

test('a write in the last moment before the swap is brought along too', async () => {
  const storage = memoryStorage()
  let list
  const { keeper, list: open } = openTab(
    {},
    { ...storage, deviceId: () => (void list?.put('late', 1), (list = null), storage.deviceId()) },
  )
  list = await open()
  await keeper.enter(createSecret(), true)
  expect((await open()).get('late')).toBe(1)
})

test('a page that closes before the entries are brought along leaves that to the next visit', async () => {
  const storage = memoryStorage()
  const tab = openTab({}, storage)
  await (await tab.list()).put('milk', 2)
  const { group } = tab.keeper.held
  const secret = createSecret()
  void until(tab.keeper, () => tab.keeper.held.group !== group).then(tab.close)
  await expect(tab.keeper.enter(secret, true)).rejects.toMatchObject({ code: 'CLOSED' })

  const again = openTab({}, storage)
  const list = await again.list()
  expect([await secretIn(again), await until(list, () => list.get('milk'))]).toEqual([secret, 2])
})

test('erase() signs out of this group and the earlier ones, in every tab, also when it is tapped twice', async () => {
  const tab = openTab()
  const secrets = [await secretIn(tab), createSecret()]
  const group = await tab.keeper.enter(secrets[1], false)
  await (await tab.list()).put('milk', 2)
  const other = openTab({}, tab.storage)
  await other.list()

  await Promise.all([group.erase(), group.erase()])
  const fresh = await secretIn(tab)
  expect(JSON.parse(await keptIn(tab.storage))).toEqual({
    secret: fresh,
    earlier: [],
    bringing: [],
    erasing: [],
  })
  await until(other.keeper, () => other.keeper.held.group?.secret() === fresh)
  expect(other.keeper.held.stores.get('list').entries()).toEqual([])
  for (const secret of secrets) expect(await holds(tab.storage, secret)).toBe(false)
})

test('a sign-out that is cut short stays signed out, and the next visit finishes erasing', async () => {
  const storage = memoryStorage()
  const tab = openTab({}, { ...storage, erase: () => Promise.reject(new Error('Cut')) })
  await (await tab.list()).put('milk', 2)
  const secret = await secretIn(tab)
  await expect(tab.keeper.held.group.erase()).rejects.toMatchObject({ code: 'STORAGE_FAILED' })
  await tab.close()
  expect(await holds(storage, secret)).toBe(true)

  expect(await secretIn(openTab({}, storage))).not.toBe(secret)
  await vi.waitFor(async () => expect(await keptIn(storage)).not.toContain(secret))
  expect(await holds(storage, secret)).toBe(false)
})

test('a given secret is not kept, and its group stays closed once it is erased', async () => {
  const options = { secret: createSecret() }
  const { keeper, storage } = openTab(options)
  await (await keeper.opened()).erase()
  await expect(keeper.opened()).rejects.toMatchObject({ code: 'CLOSED' })
  expect([await keptIn(storage), await storage.names()]).toEqual([undefined, []])

  keeper.configure({ secret: createSecret() })
  expect((await keeper.opened()).secret()).toBe(keeper.options.secret)
})

test.each([
  ['fails', () => Promise.reject(new Error('No disk'))],
  ['hangs', () => new Promise(() => {})],
])(
  'while storage %s there is an error and no stand-in group, and then the real one opens',
  async (_, broken) => {
    const first = openTab()
    const secret = await secretIn(first)
    await first.close()
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    vi.useFakeTimers()
    let setting = broken
    const { keeper } = openTab({}, { ...first.storage, setting: (...args) => setting(...args) })
    await vi.advanceTimersByTimeAsync(20_000)
    expect(keeper.held).toMatchObject({ group: undefined, error: { code: 'STORAGE_FAILED' } })
    expect(warn).toHaveBeenCalledOnce()

    setting = (...args) => first.storage.setting(...args)
    await vi.advanceTimersByTimeAsync(10_000)
    vi.useRealTimers()
    expect([keeper.held.group.secret(), keeper.held.error]).toEqual([secret, null])
  },
)

test('a damaged setting is reported, and not overwritten', async () => {
  vi.spyOn(console, 'warn').mockImplementation(() => {})
  const storage = memoryStorage()
  await storage.setting('provider/', () => '{"secret":"cut')
  await expect(openTab({}, storage).keeper.opened()).rejects.toThrow('"provider/" is damaged')
  expect(await keptIn(storage)).toBe('{"secret":"cut')
})
