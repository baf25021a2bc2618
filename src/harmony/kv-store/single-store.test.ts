import { expect, test, vi } from 'vitest'
import { distributedKVStore as kv } from '../../entries/harmony.ts'
import {
  changesOf,
  contentsOf,
  entriesOf,
  outcomeOf,
  pass,
  PER_DEVICE,
  SINGLE,
  networkPerTest,
} from '../testing/harmony-devices.ts'

const open = networkPerTest()
const [LOCAL, REMOTE, ALL] = [0, 1, 2]
const predicates = { equalTo() {} }

test.each([
  ['', 0],
  ['<b>\ud800', 0],
  [0, 5],
  [-0, 5],
  [1.5, 5],
  [NaN, 5],
  [-Infinity, 5],
  [false, 4],
  [Uint8Array.of(0, 255), 3],
])('%o reads back with type %i, whatever type was supplied', async (value, type) => {
  const { store } = await open('alice')
  await store.putBatch([{ key: '__proto__', value: { type: 99, value } }])
  expect(await store.get('__proto__')).toEqual(value)
  expect(await store.getEntries('_')).toEqual([{ key: '__proto__', value: { type, value } }])
})

test.each([
  ['throws 401', (s) => s.put('a')],
  ['throws 401', (s) => s.put('a', null)],
  ['throws 401', (s) => s.put('a', {})],
  ['throws 401', (s) => s.put(1, 1)],
  ['throws 401', (s) => s.put('a', new Uint8Array())],
  ['succeeds', (s) => s.put('a', 1, 'surplus')],
  ['rejects 401', (s) => s.put('', 1)],
  ['rejects 401', (s) => s.put(' \t', 1)],
  ['rejects 401', (s) => s.put('\ud800', 1)],
  ['succeeds', (s) => s.put(` ${'é'.repeat(512)} `, 1)],
  ['rejects 401', (s) => s.put(`${'é'.repeat(512)}x`, 1)],
  ['succeeds', (s) => s.put('a', 'x'.repeat(4194303))],
  ['rejects 401', (s) => s.put('a', new Uint8Array(4194304))],
  ['succeeds', (s) => s.putBatch([])],
  ['throws 401', (s) => s.putBatch(['a'])],
  ['throws 401', (s) => s.putBatch([{}])],
  ['throws 401', (s) => s.putBatch([{ key: 'a', value: { type: 0, value: null } }])],
  ['succeeds', (s) => s.putBatch([{ key: 'a', value: { type: NaN, value: 1 } }])],
  ['throws 401', (s) => s.putBatch([{ key: 'a', value: { value: 1 } }])],
  ['throws 202', (s) => s.putBatch([{ name: 'a' }])],
  ['rejects ""', (s) => s.putBatch(Array(129).fill(entriesOf({ a: new Uint8Array(4194303) })[0]))],
  ['throws 202', (s) => s.delete(predicates)],
  ['throws 202', (s) => s.getResultSet(predicates)],
  ['succeeds', (s) => s.delete('absent')],
  ['succeeds', (s) => s.deleteBatch(['absent'])],
  ['throws 401', (s) => s.deleteBatch([])],
  ['throws 401', (s) => s.get()],
  ['rejects 15100004', (s) => s.get('absent')],
  ['throws 401', (s) => s.getEntries('')],
  ['throws 401', (s) => s.getResultSize('a')],
  ['throws 401', (s) => s.closeResultSet({})],
  ['throws 401', (s) => s.removeDeviceData('')],
  ['rejects ""', (s) => s.removeDeviceData('unknown')],
  ['rejects ""', (s) => s.commit()],
  ['rejects ""', (s) => s.rollback()],
  ['rejects 401', (s) => s.startTransaction(1)],
  ['rejects 401', (s) => s.getSecurityLevel(1)],
  ['rejects 15100006', (s) => s.rekey()],
  ['throws 401', (s) => s.enableSync(null)],
  ['succeeds', (s) => s.setSyncRange(['a'], ['b'])],
  ['throws 401', (s) => s.setSyncRange(['a'], [])],
  ['succeeds', (s) => Promise.all([0, 100, 86400000].map((ms) => s.setSyncParam(ms)))],
  ['rejects 401', (s) => s.setSyncParam(99)],
  ['rejects 401', (s) => s.setSyncParam(86400001)],
  ['throws 401', (s) => s.setSyncParam('100')],
  ['throws 401', (s) => s.sync([], 0)],
  ['throws 401', (s) => s.sync(['a'], 3)],
  ['throws 801', (s) => s.sync(['a'], new kv.Query(), 0)],
  ['throws 401', (s) => s.on('other', () => {})],
  ['throws 401', (s) => s.on('dataChange', 3, () => {})],
  ['throws 401', (s) => s.off('dataChange', () => {})],
  ['succeeds', (s) => s.off('syncComplete', () => {})],
])('%s: %s', async (expected, call) => {
  const { store } = await open('alice')
  expect(await outcomeOf(() => call(store))).toBe(expected)
})

test.each(['x', '', 0, true, null, undefined, Uint8Array.of(1)])(
  'an entry whose value is the bare %o is a ValuesBucket',
  async (value) => {
    const { store } = await open('alice')
    expect(await outcomeOf(() => store.putBatch([...entriesOf({ b: 1 }), { key: 'a', value }]))).toBe(
      'throws 202',
    )
    expect(await contentsOf(store)).toEqual([])
  },
)

test('a device store takes keys of 896 bytes, and an encrypted store accepts rekey', async () => {
  const { store } = await open('alice', { ...PER_DEVICE, encrypt: true })
  expect(await outcomeOf(() => store.put('k'.repeat(896), 1))).toBe('succeeds')
  expect(await outcomeOf(() => store.put('k'.repeat(897), 1))).toBe('rejects 401')
  expect(await outcomeOf(() => store.rekey())).toBe('succeeds')
})

test('with a callback, a method returns nothing and calls back later', async () => {
  const { store } = await open('alice')
  const [put, found, absent] = [vi.fn(), vi.fn(), vi.fn()]
  expect([store.put('a', 1, put), store.get('a', found), store.get('b', absent)]).toEqual([
    undefined,
    undefined,
    undefined,
  ])
  expect(found).not.toHaveBeenCalled()
  expect(await outcomeOf(() => store.put('a', put))).toBe('throws 401')
  await pass(0)
  expect([put.mock.calls, found.mock.calls]).toEqual([[[undefined, undefined]], [[undefined, 1]]])
  expect(absent.mock.calls[0][0].code).toBe(15100004)
})

test('keys are stripped, and read in the order of their bytes', async () => {
  const { store } = await open('alice')
  await store.putBatch(entriesOf({ 'k😀': 1, 'k\uffff': 2, ' kb\n': 3, ka: 4, other: 5 }))
  expect((await store.getEntries('k')).map(({ key }) => key)).toEqual(['ka', 'kb', 'k\uffff', 'k😀'])
  expect([await store.get('kb '), await store.getEntries('z')]).toEqual([3, []])
})

test('a batch may exceed 128 entries, and one bad entry stops all of it', async () => {
  const { store } = await open('alice')
  const many = Array.from({ length: 200 }, (_, n) => entriesOf({ [`k${n}`]: n })[0])
  expect(await outcomeOf(() => store.putBatch([...many, ...entriesOf({ ' ': 1 })]))).toBe('rejects 401')
  expect(await contentsOf(store)).toEqual([])
  await store.putBatch(many)
  expect(await outcomeOf(() => store.deleteBatch(['k1', '']))).toBe('rejects 401')
  expect(await store.getResultSize(new kv.Query())).toBe(200)
})

test('listeners run later, once for each write or batch, and hear the value of what was deleted', async () => {
  const { store } = await open('alice')
  await store.put('old', 0)
  const [local, remote, all] = [LOCAL, REMOTE, ALL].map((type) => changesOf(store, type))
  const writing = store.put('a', 1)
  expect(all).toEqual([])
  await writing
  await store.putBatch(entriesOf({ a: 1, b: 2 }))
  await store.delete('absent')
  await store.putBatch([])
  await store.deleteBatch(['a', 'old'])
  expect(local).toEqual(['+a=1', '+b=2 ~a=1', '-a=1 -old=0'])
  expect([all, remote]).toEqual([local, []])
})

test('a listener counts once for a type, the ninth is refused, and off removes one or all', async () => {
  const { store } = await open('alice')
  const listeners = Array.from({ length: 8 }, () => vi.fn())
  for (const listener of [...listeners, ...listeners]) store.on('dataChange', ALL, listener)
  expect(await outcomeOf(() => store.on('dataChange', ALL, () => {}))).toBe('throws 15100001')
  store.off('dataChange', listeners[0])
  await store.put('a', 1)
  store.off('dataChange')
  await store.put('a', 2)
  expect(listeners.map(({ mock }) => mock.calls.length)).toEqual([0, 1, 1, 1, 1, 1, 1, 1])
})

test.each([
  ['commit', ['b=0', 'c=1'], ['+b=0 +c=1 -a=1']],
  ['rollback', ['a=1'], []],
])('reads see pending writes, and %s ends the transaction', async (end, contents, notifications) => {
  const { store, manager } = await open('alice')
  await store.put('a', 1)
  const changes = changesOf(store, ALL)
  await store.startTransaction()
  const bytes = Uint8Array.of(1)
  await (await manager.getKVStore('notes', SINGLE)).putBatch(entriesOf({ b: 0, c: bytes }))
  bytes[0] = 9
  await store.delete('a')
  expect([await store.get('b'), await contentsOf(store), changes]).toEqual([0, ['b=0', 'c=1'], []])
  expect(await outcomeOf(() => store.get('a'))).toBe('rejects 15100004')
  expect(await outcomeOf(() => store.startTransaction())).toBe('rejects ""')
  expect(await outcomeOf(() => store.getResultSet('b'))).toBe('rejects ""')
  await store[end]()
  expect([await contentsOf(store), changes]).toEqual([contents, notifications])
})
