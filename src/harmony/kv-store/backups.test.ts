import { expect, test } from 'vitest'
import {
  BUNDLE,
  changesOf,
  contentsOf,
  entriesOf,
  outcomeOf,
  PER_DEVICE,
  SINGLE,
  networkPerTest,
  shut,
} from '../testing/harmony-devices.ts'

const open = networkPerTest()

test.each([SINGLE, PER_DEVICE])(
  'restore brings back the snapshot, also after a reload (%o)',
  async (options) => {
    const first = await open('alice', options)
    await first.store.putBatch(entriesOf({ a: 1, b: Uint8Array.of(2), c: 3 }))
    await first.store.backup('saved')
    await first.store.putBatch(entriesOf({ a: 5, d: 4 }))
    await first.store.delete('c')
    await shut(first)
    const { store } = await open('alice', options, first.storage)
    const changes = changesOf(store, 0)
    await store.restore('saved')
    expect(await contentsOf(store)).toEqual(['a=1', 'b=2', 'c=3'])
    expect(changes).toEqual([expect.stringMatching(/^\+c=3 ~a=1 -d=4/)])
  },
)

test('a name is overwritten, and the empty name restores the newest', async () => {
  const { store } = await open('alice')
  await Promise.all([store.put('a', 1), store.backup('x'), store.put('a', 2), store.backup('y')])
  await Promise.all([store.delete('a'), store.put('b', 3), store.backup('x')])
  await store.restore('y')
  expect(await contentsOf(store)).toEqual(['a=2'])
  await store.restore('')
  expect(await contentsOf(store)).toEqual(['b=3'])
})

test.each([
  [true, 4],
  [false, 5],
])('with backup: %s, %i named backups fit', async (backup, capacity) => {
  const { store } = await open('alice', { ...SINGLE, backup })
  for (let n = 0; n < capacity; n++) await store.backup(`b${n}`)
  expect(await outcomeOf(() => store.backup('extra'))).toBe('rejects ""')
  await store.backup('b0')
  expect(await store.deleteBackup(['none', 'b1', 'b1'])).toEqual([
    ['b1', 0],
    ['none', 27459591],
  ])
  expect(await outcomeOf(() => store.backup('extra'))).toBe('succeeds')
})

test('the Ex methods tell backups apart by their path', async () => {
  const { store } = await open('alice')
  const [here, there] = ['/here', '/there'].map((filePath) => ({ fileName: 'b', filePath }))
  await Promise.all([store.put('a', 1), store.backupEx(here), store.put('a', 2), store.backupEx(there)])
  await store.restoreEx(here)
  expect(await store.get('a')).toBe(1)
  await store.deleteBackupEx(here)
  expect(await outcomeOf(() => store.restoreEx(here))).toBe('rejects 15100000')
  expect(await outcomeOf(() => store.restoreEx(there))).toBe('succeeds')
})

test('backups can be deleted once the store is closed, though not once its group is', async () => {
  const alice = await open('alice')
  const { store, manager } = alice
  for (const name of ['a', 'b', 'kept']) await store.backup(name)
  await manager.closeKVStore(BUNDLE, 'notes')
  expect(await store.deleteBackup(['a'])).toEqual([['a', 0]])
  await store.deleteBackupEx({ fileName: 'b' })
  expect(await outcomeOf(() => store.restore('kept'))).toBe('rejects 15100005')
  const again = await manager.getKVStore('notes', SINGLE)
  for (const name of ['a', 'b']) expect(await outcomeOf(() => again.restore(name))).toBe('rejects 401')
  await again.restore('kept')
  await shut(alice)
  expect(await outcomeOf(() => store.deleteBackup(['kept']))).toBe('rejects 15100005')
})

test.each([
  ['throws 401', (s) => s.backup('')],
  ['throws 401', (s) => s.backup('autoBackup')],
  ['throws 401', (s) => s.restore()],
  ['rejects 401', (s) => s.restore('unknown')],
  ['rejects 401', (s) => s.restore('')],
  ['throws 401', (s) => s.deleteBackup([])],
  ['rejects ""', (s) => Promise.all([s.backup('b'), s.startTransaction(), s.restore('b')])],
  ['throws 15100000', (s) => s.backupEx()],
  ['throws 15100000', (s) => s.backupEx({ fileName: 'a/b' })],
  ['rejects 15100000', (s) => s.deleteBackupEx({ fileName: 'unknown' })],
])('%s: %s', async (expected, call) => {
  const { store } = await open('alice')
  expect(await outcomeOf(() => call(store))).toBe(expected)
})
