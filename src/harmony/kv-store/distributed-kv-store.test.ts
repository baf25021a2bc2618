import { expect, test, vi } from 'vitest'
import * as harmony from '../../entries/harmony.ts'
import { openGroup } from '../../group/open-group.ts'
import { createSecret } from '../../group/secret.ts'
import { StoreError } from '../../store/errors.ts'
import { memoryStorage } from '../../store/storage/memory.ts'
import {
  BUNDLE,
  contentsOf,
  outcomeOf,
  PER_DEVICE,
  SINGLE,
  networkPerTest,
  shut,
} from '../testing/harmony-devices.ts'

const kv = harmony.distributedKVStore
const open = networkPerTest()

test('exports its modules, whose constants are frozen and have the values of HarmonyOS', () => {
  expect(Object.keys(harmony).sort()).toEqual([
    'BusinessError',
    'createContext',
    'distributedDeviceManager',
    'distributedKVStore',
  ])
  const constants = Object.entries(kv).filter(([, value]) => typeof value === 'object')
  expect(constants.every(([, value]) => Object.isFrozen(value))).toBe(true)
  expect(Object.fromEntries(constants)).toEqual({
    Constants: {
      MAX_KEY_LENGTH: 1024,
      MAX_VALUE_LENGTH: 4194303,
      MAX_KEY_LENGTH_DEVICE: 896,
      MAX_STORE_ID_LENGTH: 128,
      MAX_QUERY_LENGTH: 512000,
      MAX_BATCH_SIZE: 128,
    },
    ValueType: { STRING: 0, INTEGER: 1, FLOAT: 2, BYTE_ARRAY: 3, BOOLEAN: 4, DOUBLE: 5 },
    SyncMode: { PULL_ONLY: 0, PUSH_ONLY: 1, PUSH_PULL: 2 },
    SubscribeType: { SUBSCRIBE_TYPE_LOCAL: 0, SUBSCRIBE_TYPE_REMOTE: 1, SUBSCRIBE_TYPE_ALL: 2 },
    KVStoreType: { DEVICE_COLLABORATION: 0, SINGLE_VERSION: 1 },
    SecurityLevel: { S1: 2, S2: 3, S3: 5, S4: 6 },
  })
})

test.each([
  [undefined],
  [{ bundleName: BUNDLE }],
  [{ bundleName: '', context: {} }],
  [{ bundleName: 'é'.repeat(129), context: {} }],
  [{ bundleName: BUNDLE, context: { group: Promise.resolve() } }],
])('createKVManager refuses bad config %#', async (config) => {
  expect(await outcomeOf(() => kv.createKVManager(config))).toBe('throws 401')
})

test.each([
  ['throws 401', (m) => m.getKVStore('', SINGLE)],
  ['throws 401', (m) => m.getKVStore('a-b', SINGLE)],
  ['throws 401', (m) => m.getKVStore('a'.repeat(129), SINGLE)],
  ['succeeds', (m) => m.getKVStore('a'.repeat(128), { ...SINGLE, schema: '', rootDir: '/data' })],
  ['throws 401', (m) => m.getKVStore('a')],
  ['throws 401', (m) => m.getKVStore('a', {})],
  ['throws 401', (m) => m.getKVStore('a', { securityLevel: 4 })],
  ['throws 401', (m) => m.getKVStore('a', { ...SINGLE, kvStoreType: 2 })],
  ['throws 401', (m) => m.getKVStore('a', { ...SINGLE, autoSync: 1 })],
  ['throws 401', (m) => m.getKVStore('a', { ...SINGLE, schema: {} })],
  ['rejects 401', (m) => m.getKVStore('a', { ...SINGLE, createIfMissing: false })],
  ['succeeds', (m) => m.getKVStore('notes', { ...SINGLE, createIfMissing: false })],
  ['rejects 15100002', (m) => m.getKVStore('notes', PER_DEVICE)],
  ['rejects 15100002', (m) => m.getKVStore('notes', { ...SINGLE, encrypt: true })],
  ['rejects 15100002', (m) => m.getKVStore('notes', { ...SINGLE, securityLevel: 2 })],
  ['succeeds', (m) => m.closeKVStore(BUNDLE, 'absent', 'stray')],
  ['throws 401', (m) => m.closeKVStore(BUNDLE)],
  ['throws 401', (m) => m.closeKVStore('', 'notes')],
  ['rejects 15100004', (m) => m.deleteKVStore(BUNDLE, 'absent')],
  ['rejects 15100004', (m) => m.deleteKVStore('another.app', 'notes')],
  ['throws 401', (m) => m.getAllKVStoreId()],
  ['succeeds', (m) => m.on('distributedDataServiceDie', () => {})],
  ['succeeds', (m) => m.off('distributedDataServiceDie', () => {})],
  ['throws 401', (m) => m.on('other', () => {})],
  ['throws 401', (m) => m.on('distributedDataServiceDie')],
])('%s: %s', async (expected, call) => {
  const { manager } = await open('alice')
  expect(await outcomeOf(() => call(manager))).toBe(expected)
})

test('opens share one counted handle, and the last close ends it and its listeners', async () => {
  const { manager, store, group } = await open('alice')
  const second = kv.createKVManager({ bundleName: BUNDLE, context: { group } })
  expect(await second.getKVStore('notes', SINGLE)).toBe(store)
  await manager.closeKVStore(BUNDLE, 'notes')
  await store.put('a', 1)
  const heard = []
  store.on('dataChange', 2, (change) => heard.push(change))
  await manager.closeKVStore(BUNDLE, 'notes')
  for (const call of [
    () => store.get('a'),
    () => store.put('a', 2),
    () => store.putBatch([]),
    () => store.backup('b'),
    () => store.commit(),
  ]) {
    expect(await outcomeOf(call)).toBe('rejects 15100005')
  }
  expect(await outcomeOf(() => store.on('dataChange', 2, () => {}))).toBe('throws 15100005')
  expect(await outcomeOf(() => store.off('dataChange'))).toBe('throws 15100005')
  const again = await manager.getKVStore('notes', SINGLE)
  await again.put('b', 2)
  expect([await contentsOf(again), heard]).toEqual([['a=1', 'b=2'], []])
})

test('deleting closes by force and erases rows and backups, unless a result set is open', async () => {
  const { manager, store } = await open('alice')
  await Promise.all([manager.getKVStore('notes', SINGLE), store.put('a', 1), store.backup('saved')])
  const resultSet = await store.getResultSet('a')
  expect(await outcomeOf(() => manager.deleteKVStore(BUNDLE, 'notes'))).toBe('rejects ""')
  expect([await store.get('a'), await manager.getAllKVStoreId(BUNDLE)]).toEqual([1, ['notes']])
  await store.closeResultSet(resultSet)
  await manager.deleteKVStore(BUNDLE, 'notes')
  expect(await outcomeOf(() => store.get('a'))).toBe('rejects 15100005')
  expect(await manager.getAllKVStoreId(BUNDLE)).toEqual([])
  const fresh = await manager.getKVStore('notes', SINGLE)
  expect([await contentsOf(fresh), await outcomeOf(() => fresh.restore('saved'))]).toEqual([
    [],
    'rejects 401',
  ])
})

test('a raised level keeps the rows and is remembered after a reload', async () => {
  const first = await open('alice')
  await first.store.put('a', 1)
  await shut(first)
  expect(await outcomeOf(() => first.store.get('a'))).toBe('rejects 15100005')
  const higher = { ...SINGLE, securityLevel: kv.SecurityLevel.S4 }
  await shut(await open('alice', higher, first.storage))
  expect(await outcomeOf(() => open('alice', SINGLE, first.storage))).toBe('rejects 15100002')
  const { store } = await open('alice', higher, first.storage)
  expect([await store.get('a'), await store.getSecurityLevel()]).toEqual([1, 6])
})

test('an app has at most 16 stores open', async () => {
  const { manager } = await open('alice')
  await Promise.all(Array.from({ length: 15 }, (_, n) => manager.getKVStore(`s${n}`, SINGLE)))
  expect(await outcomeOf(() => manager.getKVStore('extra', SINGLE))).toBe('rejects ""')
  expect(await manager.getAllKVStoreId(BUNDLE)).toHaveLength(16)
  await manager.closeKVStore(BUNDLE, 's0')
  expect(await outcomeOf(() => manager.getKVStore('extra', SINGLE))).toBe('succeeds')
})

test('local-only managers of one bundle share their stores, and nothing else sees them', async () => {
  const group = await openGroup({ secret: createSecret() })
  const storeOf = (bundleName, context) =>
    kv.createKVManager({ bundleName, context }).getKVStore('s', PER_DEVICE)
  await (await storeOf('local', {})).put('a', 1)
  await (await storeOf('x'.repeat(256), { group })).put('b', 2)
  expect(await contentsOf(await storeOf('local', { filesDir: '/' }))).toEqual(['a=1'])
  expect(await contentsOf(await storeOf('other', {}))).toEqual([])
  expect(await contentsOf(await storeOf('local', { group }))).toEqual([])
  await group.close()
})

test('a group that is passed as the context itself is named as a mistake, once', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const group = await openGroup({ secret: createSecret() })
  for (const bundleName of ['one', 'two'])
    harmony.distributedKVStore.createKVManager({ bundleName, context: group })
  expect(warn.mock.calls).toEqual([[expect.stringContaining('context: { group }')]])
  warn.mockRestore()
  await group.close()
})

test.each([
  ['NEWER_FORMAT', 'rejects 15100003'],
  ['STORAGE_FAILED', 'rejects ""'],
])('when storage answers %s, making a store %s', async (code, expected) => {
  const storage = { ...memoryStorage(), open: () => Promise.reject(new StoreError(code, 'refused')) }
  expect(await outcomeOf(() => open('alice', SINGLE, storage))).toBe(expected)
})
