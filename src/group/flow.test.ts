import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { SimulatedDevices } from '../testing/simulated-devices.ts'

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

/** Each device has written a key with its own name, before and after they met. */
async function meet(...flows) {
  const devices = new SimulatedDevices()
  const both = []
  for (const [index, name] of ['alice', 'bob'].entries()) {
    const device = await devices.open(name)
    const shared = await device.group.openShared('notes', flows[index])
    await shared.store.put(name, 'early')
    both.push({
      ...device,
      ...shared,
      keys: () =>
        shared.store
          .entries()
          .map(([key]) => key)
          .join(),
    })
  }
  await pass(1000)
  for (const { store, group } of both) await store.put(group.deviceName, 'late')
  await pass(1000)
  return both
}

async function exchange(from, to, directions) {
  const result = from.sync.exchange(to.id, directions)
  await pass(1000)
  return result
}

test.each([
  ['auto', 'auto', 'alice,bob', 'alice,bob'],
  ['auto', 'manual', 'alice', 'alice,bob'],
  ['manual', 'manual', 'alice', 'bob'],
  ['auto', 'off', 'alice', 'bob'],
])('%s with %s: one holds %s and the other %s', async (first, second, ...held) => {
  expect((await meet(first, second)).map(({ keys }) => keys())).toEqual(held)
})

test.each([
  [{ push: true, pull: false }, 'alice', 'alice,bob'],
  [{ push: false, pull: true }, 'alice,bob', 'bob'],
  [{ push: true, pull: true }, 'alice,bob', 'alice,bob'],
])('an exchange %j moves data those ways, and only once', async (directions, ...held) => {
  const [alice, bob] = await meet('manual', 'manual')
  expect(await exchange(alice, bob, directions)).toBe('done')
  for (const { store } of [alice, bob]) await store.put('later', 1)
  for (const { store } of [alice, bob]) await store.delete('later')
  await alice.store.put('alice', 'withheld')
  await pass(1000)
  expect([alice.keys(), bob.keys()]).toEqual(held)
  expect(bob.store.get('alice')).not.toBe('withheld')
})

test.each([
  ['alice', { push: true, pull: false }, 'alice', 'alice,bob'],
  ['bob', { push: true, pull: false }, 'alice', 'alice,bob'],
  ['alice', { push: false, pull: true }, 'alice,bob', 'bob'],
  ['bob', { push: false, pull: true }, 'alice,bob', 'bob'],
  ['alice', { push: true, pull: true }, 'alice,bob', 'alice,bob'],
  ['bob', { push: true, pull: true }, 'alice,bob', 'alice,bob'],
])(
  'with %s a generation ahead, an exchange %j still moves data only those ways',
  async (ahead, directions, ...held) => {
    const [alice, bob] = await meet('manual', 'manual')
    ;({ alice, bob })[ahead].replica.startGeneration()
    await pass(1000)
    expect([alice.keys(), bob.keys()]).toEqual(['alice', 'bob'])
    expect(await exchange(alice, bob, directions)).toBe('done')
    await pass(1000)
    expect([alice.keys(), bob.keys()]).toEqual(held)
  },
)

test.each([0, 1])(
  'a manual store takes what an automatic one offers, with device %i a generation ahead',
  async (ahead) => {
    const [alice, bob] = await meet('auto', 'manual')
    ;[alice, bob][ahead].replica.startGeneration()
    for (const value of [1, 2]) {
      await alice.store.put('alice', value)
      await pass(1000)
      expect([alice.keys(), bob.store.get('alice')]).toEqual(['alice', value])
    }
  },
)

test('an exchange says why it moved nothing, and a store catches up when its flow is opened', async () => {
  const [alice, bob] = await meet('manual', 'off')
  const both = { push: true, pull: true }
  expect([await exchange(alice, bob, both), await exchange(alice, { id: 'nobody' }, both)]).toEqual([
    'absent',
    'unreachable',
  ])
  for (const { sync } of [alice, bob]) sync.setFlow('auto')
  await pass(1000)
  expect([alice.keys(), bob.keys()]).toEqual(['alice,bob', 'alice,bob'])
})

test('erasing a store empties this device’s copy only, and a peer can fill it again', async () => {
  const [alice, bob] = await meet('manual', 'manual')
  await exchange(alice, bob, { push: true, pull: true })
  await alice.group.eraseShared('notes')
  const { store } = await alice.group.openShared('notes', 'manual')
  await pass(1000)
  expect([store.entries(), bob.keys()]).toEqual([[], 'alice,bob'])
  expect(await exchange(bob, alice, { push: true, pull: false })).toBe('done')
  expect(store.entries()).toEqual(bob.store.entries())
})

test('a key’s last write names its device and time', async () => {
  const [alice, bob] = await meet('auto', 'auto')
  const time = Date.now()
  await bob.store.delete('alice')
  await pass(100)
  expect(alice.replica.describe('alice')).toMatchObject({ writer: bob.id, time, deleted: true })
  expect(alice.replica.describe('never')).toBeUndefined()
})
