import { expect, test } from 'vitest'
import { distributedKVStore as kv } from '../../entries/harmony.ts'
import {
  BUNDLE,
  changesOf,
  contentsOf,
  entriesOf,
  outcomeOf,
  pairsOf,
  pass,
  PER_DEVICE,
  SINGLE,
  networkPerTest,
} from '../testing/harmony-devices.ts'

const open = networkPerTest()
const { PULL_ONLY, PUSH_ONLY, PUSH_PULL } = kv.SyncMode
const [LOCAL, REMOTE] = [0, 1]
const AUTO = { ...SINGLE, autoSync: true }

/** Each device has written its own name as a key. */
async function meet(...optionsOfEach) {
  const devices = []
  for (const [at, options] of optionsOfEach.entries()) {
    const name = ['alice', 'bob', 'carol'][at]
    devices.push(await open(name, options))
    await devices[at].store.put(name, at)
  }
  await pass(2000)
  return devices
}

async function sync({ store }, ids, mode) {
  const reports = []
  store.on('syncComplete', (statuses) => reports.push(statuses))
  expect(store.sync(ids, mode)).toBeUndefined()
  await pass(2000)
  store.off('syncComplete')
  expect(reports).toHaveLength(1)
  return reports[0]
}

const contentsOfEach = (...devices) =>
  Promise.all(devices.map(async ({ store }) => (await contentsOf(store)).join(' ')))

test.each([
  [PULL_ONLY, ['alice=0 bob=1', 'bob=1', 'carol=2']],
  [PUSH_ONLY, ['alice=0', 'alice=0 bob=1', 'carol=2']],
  [PUSH_PULL, ['alice=0 bob=1', 'alice=0 bob=1', 'carol=2']],
])('mode %i moves data once, its way only, and only with the device named', async (mode, expected) => {
  const [alice, bob, carol] = await meet(SINGLE, SINGLE, SINGLE)
  expect(await contentsOfEach(alice, bob, carol)).toEqual(['alice=0', 'bob=1', 'carol=2'])
  expect(await sync(alice, [bob.id], mode)).toEqual([[bob.id, 0]])
  expect(await contentsOfEach(alice, bob, carol)).toEqual(expected)
  await alice.store.put('later', 1)
  await pass(2000)
  expect((await contentsOfEach(bob, carol)).join()).not.toContain('later')
})

test('autoSync sends its own changes, and does not fetch those of a manual peer', async () => {
  expect(await contentsOfEach(...(await meet(AUTO, SINGLE)))).toEqual(['alice=0', 'alice=0 bob=1'])
})

test('a transaction reaches peers whole, at its commit, as a remote change', async () => {
  const [alice, bob, carol] = await meet(AUTO, AUTO, AUTO)
  const heard = [changesOf(bob.store, LOCAL), changesOf(bob.store, REMOTE), changesOf(carol.store, REMOTE)]
  await alice.store.startTransaction()
  await alice.store.putBatch(entriesOf({ new: 1, bob: 5 }))
  await pass(1000)
  await alice.store.delete('carol')
  await alice.store.commit()
  await pass(1000)
  expect(heard).toEqual([[], ['+new=1 ~bob=5 -carol=2'], ['+new=1 ~bob=5 -carol=2']])
})

test('the later write or delete wins', async () => {
  const [alice, bob] = await meet(SINGLE, SINGLE)
  await sync(alice, [bob.id], PUSH_PULL)
  await Promise.all([alice.store.put('alice', 'early'), alice.store.delete('bob')])
  await pass(10)
  await Promise.all([bob.store.delete('alice'), bob.store.put('bob', 'late')])
  await sync(alice, [bob.id], PUSH_PULL)
  expect(await contentsOfEach(alice, bob)).toEqual(['bob=late', 'bob=late'])
})

test('enableSync(false) stops both directions until it is enabled again', async () => {
  const [alice, bob] = await meet(AUTO, AUTO)
  await alice.store.enableSync(false)
  await Promise.all([alice.store.put('alice', 'new'), bob.store.put('bob', 'new')])
  expect(await sync(alice, [bob.id], PUSH_PULL)).toEqual([[bob.id, 27459584]])
  expect(await sync(bob, [alice.id], PUSH_PULL)).toEqual([[alice.id, 27459591]])
  expect(await contentsOfEach(alice, bob)).toEqual(['alice=new bob=1', 'alice=0 bob=new'])
  await alice.store.enableSync(true)
  await pass(2000)
  expect(await contentsOfEach(alice, bob)).toEqual(Array(2).fill('alice=new bob=new'))
})

test('syncComplete tells each failure apart, and levels do not mix', async () => {
  const [alice, bob, carol] = await meet(AUTO, { ...AUTO, securityLevel: kv.SecurityLevel.S3 }, SINGLE)
  await carol.manager.closeKVStore(BUNDLE, 'notes')
  expect(await sync(alice, [bob.id, carol.id, 'stranger'], PUSH_PULL)).toEqual([
    [bob.id, 27459616],
    [carol.id, 27459591],
    ['stranger', 27459584],
  ])
  expect(await contentsOfEach(alice, bob)).toEqual(['alice=0', 'bob=1'])
  carol.host.cutOff = true
  await pass(30_000)
  expect(await sync(alice, [carol.id], PUSH_PULL)).toEqual([[carol.id, 27459599]])
})

test.each([
  [1, 100],
  [5000, 5000],
])('a delay of %i ms waits %i ms', async (delayMs, waitMs) => {
  const [alice, bob] = await meet(SINGLE, SINGLE)
  alice.store.sync([bob.id], PUSH_ONLY, delayMs)
  await pass(waitMs)
  expect(await contentsOfEach(bob)).toEqual(['bob=1'])
  await pass(90)
  expect(await contentsOfEach(bob)).toEqual(['alice=0 bob=1'])
})

test('deleting a store leaves the copies of its peers', async () => {
  const [alice, bob] = await meet(AUTO, AUTO)
  await alice.manager.deleteKVStore(BUNDLE, 'notes')
  const store = await alice.manager.getKVStore('notes', SINGLE)
  expect(await contentsOf(store)).toEqual([])
  await sync({ store }, [bob.id], PULL_ONLY)
  expect(await contentsOfEach({ store }, bob)).toEqual(Array(2).fill('alice=0 bob=1'))
})

test('on a device store, each device has its own row of a key', async () => {
  const [alice, bob, carol] = await meet(...Array(3).fill({ ...PER_DEVICE, autoSync: true }))
  const [local, remote] = [changesOf(alice.store, LOCAL), changesOf(alice.store, REMOTE)]
  for (const [at, { store }] of [alice, bob, carol].entries()) await store.put('k/1', at)
  await pass(1000)
  expect([local, remote.sort()]).toEqual([
    [`+k/1=0 @${alice.id}`],
    [`+k/1=1 @${bob.id}`, `+k/1=2 @${carol.id}`],
  ])
  const read = async (...args) => pairsOf(await alice.store.getEntries(...args)).join(' ')
  expect([await alice.store.get('k/1'), await alice.store.get(bob.id, 'k/1')]).toEqual([0, 1])
  expect([await read('k'), await read(carol.id, 'k')]).toEqual(['k/1=0', 'k/1=2'])
  const prefixed = () => new kv.Query().prefixKey('k')
  expect([
    await read(prefixed()),
    await read(bob.id, prefixed()),
    await read(prefixed().deviceId(carol.id)),
  ]).toEqual(['k/1=0', 'k/1=1', 'k/1=2'])
  expect(await alice.store.getResultSize(bob.id, new kv.Query())).toBe(6)
  expect((await alice.store.getResultSet(bob.id, 'b')).getCount()).toBe(1)
  expect(await outcomeOf(() => read(new kv.Query().deviceId(bob.id)))).toBe('rejects ""')
  expect(await outcomeOf(() => read(carol.id, prefixed().deviceId(bob.id)))).toBe('rejects ""')
  expect(await outcomeOf(() => alice.store.get('', 'k/1'))).toBe('throws 401')

  await alice.store.backup('b')
  await Promise.all([alice.store.deleteBatch(['k/1', 'bob']), bob.store.put('k/1', 'new')])
  await pass(1000)
  await alice.store.restore('b')
  await pass(1000)
  expect(await contentsOfEach(carol)).toEqual(['alice=0 bob=1 carol=2 k/1=0 k/1=new k/1=2'])
})

test.each([SINGLE, PER_DEVICE])(
  'removeDeviceData hides rows on this device only, until a write or a pull (%o)',
  async (kind) => {
    const options = { ...kind, autoSync: true }
    const [first, bob, carol] = await meet(options, options, options)
    const changes = changesOf(first.store, REMOTE)
    await first.store.removeDeviceData(bob.id)
    expect(await outcomeOf(() => first.store.removeDeviceData(first.id))).toBe('rejects ""')
    expect(changes).toEqual([expect.stringMatching(/^-bob=1/)])
    await first.group.close()
    const alice = await open('alice', options, first.storage)
    await alice.store.removeDeviceData(carol.id)
    await pass(2000)
    expect(await contentsOfEach(alice, bob)).toEqual(['alice=0', 'alice=0 bob=1 carol=2'])
    await carol.store.put('carol', 'new')
    await pass(1000)
    expect(await contentsOfEach(alice)).toEqual(['alice=0 carol=new'])
    await sync(alice, [bob.id], PULL_ONLY)
    expect(await contentsOfEach(alice)).toEqual(['alice=0 bob=1 carol=new'])
  },
)
