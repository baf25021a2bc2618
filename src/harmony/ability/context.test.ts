import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createContext, distributedDeviceManager, distributedKVStore as kv } from '../../entries/harmony.ts'
import { SimulatedDevices } from '../../testing/simulated-devices.ts'
import { BUNDLE, outcomeOf, pass, SINGLE } from '../testing/harmony-devices.ts'

const TOPIC = 'harmony/ability'
const WANT = { deviceId: 'device-bob', bundleName: BUNDLE, abilityName: 'Game' }

let devices, alice, logged
beforeEach(async () => {
  vi.useFakeTimers()
  logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  devices = new SimulatedDevices()
  alice = await open('alice')
})
afterEach(() => {
  vi.clearAllTimers()
  vi.useRealTimers()
  vi.restoreAllMocks()
  vi.unstubAllGlobals()
})

/** With the storage of an open device, it is another tab. */
async function open(name, { abilities = { Game: vi.fn() }, storage, settleMs = 3000 } = {}) {
  const device = await devices.open(name, { storage })
  const context = abilities && createContext({ group: device.group, bundleName: BUNDLE, abilities })
  await pass(settleMs)
  return { ...device, ...abilities, context }
}

/** Starts from Alice, and gives `started` or the error's code and message. Fails if that takes longer. */
async function start(want, withinMs) {
  let outcome = 'still waiting'
  alice.context.startAbility({ ...WANT, ...want }).then(
    () => (outcome = 'started'),
    ({ code, message }) => (outcome = `${code} ${message}`),
  )
  await pass(withinMs)
  return outcome
}

/** Takes the device's first `count` messages of that kind off the wire. Returns a function that sends them late. */
function holdBack({ group }, kind, count = Infinity) {
  const [send, held] = [group.send, []]
  group.send = (...args) => (args[1].kind === kind && count-- > 0 ? held.push(args) : send(...args))
  return () => held.forEach((args) => send(...args))
}

test('the named device, and no other, runs the ability with a copy of the want before the call resolves', async () => {
  const [bob, carol] = [await open('bob'), await open('carol')]
  const parameters = { seat: 'B', board: [1, { deep: null }] }
  const starting = alice.context.startAbility({ ...WANT, parameters }).then(() => bob.Game.mock.calls.length)
  parameters.seat = 'changed'
  await pass(30_000)
  expect(await starting).toBe(1)
  expect(bob.Game.mock.calls).toEqual([[{ ...WANT, parameters: { seat: 'B', board: [1, { deep: null }] } }]])
  expect([alice.Game.mock.calls, carol.Game.mock.calls]).toEqual([[], []])
})

test('with a callback, it returns nothing and calls back', async () => {
  await open('bob')
  const [started, refused] = [vi.fn(), vi.fn()]
  expect(alice.context.startAbility(WANT, started)).toBeUndefined()
  alice.context.startAbility({ ...WANT, abilityName: 'Other' }, refused)
  await pass(2000)
  expect([started.mock.calls, refused.mock.calls[0][0].code]).toEqual([[[undefined, undefined]], 16000001])
})

test.each(['', undefined, 'device-alice'])(
  'the device id %j starts it here, after the call',
  async (deviceId) => {
    const starting = alice.context.startAbility({ ...WANT, deviceId })
    expect(alice.Game).not.toHaveBeenCalled()
    await starting
    expect(alice.Game.mock.calls).toEqual([[{ ...WANT, deviceId: deviceId ?? '' }]])
  },
)

test('the context serves the device manager and createKVManager', async () => {
  const bob = await open('bob')
  expect(distributedDeviceManager.createDeviceManager(BUNDLE).getLocalDeviceNetworkId()).toBe(bob.id)
  const [here, there] = await Promise.all(
    [alice, bob].map(({ context }) =>
      kv.createKVManager({ bundleName: BUNDLE, context }).getKVStore('game', { ...SINGLE, autoSync: true }),
    ),
  )
  await here.put('a', 1)
  await pass(1000)
  expect(await there.get('a')).toBe(1)
})

test('a later context replaces the abilities that it names, and keeps the others', async () => {
  const bob = await open('bob', { abilities: { Game: vi.fn(), Menu: vi.fn() } })
  const Game = vi.fn()
  createContext({ group: bob.group, bundleName: BUNDLE, abilities: { Game } })
  expect([await start({}, 100), await start({ abilityName: 'Menu' }, 100)]).toEqual(['started', 'started'])
  expect([bob.Game, Game, bob.Menu].map(({ mock }) => mock.calls.length)).toEqual([0, 1, 1])
})

test('a group that has just opened waits to learn who is online', async () => {
  await open('bob')
  alice = await open('carol', { settleMs: 0 })
  expect(alice.group.peers()).toEqual([])
  expect(await start({}, 2000)).toBe('started')
})

test.each([
  ['has been away for a while', 30_000, 0],
  ['has gone unnoticed', 0, 7000],
])('a device that %s gives 16000050, and never gets the want', async (_, awayMs, withinMs) => {
  const bob = await open('bob')
  bob.host.cutOff = true
  await pass(awayMs)
  expect(await start({}, withinMs)).toBe('16000050 The device device-bob is not within reach')
  bob.host.cutOff = false
  await pass(60_000)
  expect(bob.Game).not.toHaveBeenCalled()
  expect(await start({}, 100)).toBe('started')
})

test('a device that was never seen gives 16000050, and does not get the want when it comes', async () => {
  expect(await start({}, 2000)).toMatch(/^16000050 .* not within reach/)
  expect((await open('bob')).Game).not.toHaveBeenCalled()
})

test('a want that arrives after the caller gave up is dropped', async () => {
  const bob = await open('bob')
  const release = holdBack(alice, 'start')
  expect(await start({}, 15_100)).toMatch(/^16000050 .* stopped answering/)
  release()
  await pass(1000)
  expect(bob.Game).not.toHaveBeenCalled()
})

test('so is one that arrives after a sleep, in which only the wall clock moved', async () => {
  const bob = await open('bob')
  holdBack(alice, 'start', 1)
  vi.spyOn(bob.group.clock, 'now').mockReturnValue(bob.group.clock.now())
  alice.group.onMessage(TOPIC, ({ kind }) => kind === 'offer' && vi.setSystemTime(Date.now() + 60_000))
  expect(await start({}, 3000)).toMatch(/^16000050 .* too late/)
  expect(bob.Game).not.toHaveBeenCalled()
})

test('a want that is on its way is not reported as failed while it may still arrive', async () => {
  const bob = await open('bob')
  alice.group.onMessage(TOPIC, ({ kind }) => kind === 'offer' && (bob.host.cutOff = true))
  const starting = start({}, 7000)
  expect(await starting).toBe('still waiting')
  expect(alice.group.peers()).toMatchObject([{ path: 'none' }])
})

test.each(['ask', 'offer', 'start', 'done'])('it runs once though the first %s is lost', async (kind) => {
  const bob = await open('bob')
  const releases = [alice, bob].map((device) => holdBack(device, kind, 1))
  expect(await start({}, 3000)).toBe('started')
  for (const release of releases) release()
  await pass(1000)
  expect(bob.Game).toHaveBeenCalledOnce()
})

test('of two tabs, one runs it', async () => {
  const first = await open('bob')
  const second = await open('bob', { storage: first.storage })
  expect(await start({}, 5000)).toBe('started')
  expect(first.Game.mock.calls.length + second.Game.mock.calls.length).toBe(1)
})

test.each([null, {}])('a tab whose abilities are %j does not speak for a slower one', async (abilities) => {
  const first = await open('bob', { abilities })
  const second = await open('bob', { storage: first.storage })
  holdBack(second, 'offer', 1)
  expect(await start({}, 1000)).toBe('started')
  expect(second.Game).toHaveBeenCalledOnce()
})

test('a tab that shows goes before a quicker hidden one, which runs it only when alone', async () => {
  const first = await open('bob')
  const second = await open('bob', { storage: first.storage })
  // The first ask finds both hidden. By the next, only the second tab answers, and it shows.
  vi.stubGlobal('document', { hidden: true })
  const starting = start({}, 200)
  expect(await starting).toBe('still waiting')
  holdBack(first, 'offer', 1)
  vi.stubGlobal('document', { hidden: false })
  await pass(2000)
  expect([first.Game.mock.calls.length, second.Game.mock.calls.length]).toEqual([0, 1])

  vi.stubGlobal('document', { hidden: true })
  holdBack(second, 'offer')
  expect(await start({}, 1100)).toBe('started')
  expect(first.Game).toHaveBeenCalledOnce()
})

test.each(
  ['device-bob', ''].flatMap((deviceId) => [
    { deviceId, abilityName: 'Other' },
    { deviceId, abilityName: 'constructor' },
    { deviceId, bundleName: 'com.example.other' },
  ]),
)('an unknown ability gives 16000001: %j', async (want) => {
  await open('bob')
  expect(await start(want, 1100)).toMatch(/^16000001 The device has no ability/)
})

test('so does a device that made no context', async () => {
  await open('bob', { abilities: null })
  expect(await start({}, 8000)).toMatch(/^16000001 .* no context answers/)
})

const thrower = (thrown) => () => {
  throw thrown
}

test.each([
  ['throws', thrower(new Error('no board')), 'no board'],
  ['rejects', () => Promise.reject(new Error('no board')), 'no board'],
  ['throws a long text', thrower('x'.repeat(9000)), 'x'.repeat(500)],
  ['throws no error', thrower(Object.create(null)), 'it threw something that is no Error'],
])('an ability that %s gives 16000050, there and here', async (_, Game, reason) => {
  await open('bob', { abilities: { Game } })
  createContext({ group: alice.group, bundleName: BUNDLE, abilities: { Game } })
  for (const deviceId of ['device-bob', ''])
    expect(await start({ deviceId }, 100)).toBe(`16000050 The ability Game failed: ${reason}`)
  expect(logged).toHaveBeenCalledTimes(2)
})

test('an ability whose promise never settles has started after 3 s', async () => {
  const bob = await open('bob', { abilities: { Game: vi.fn(() => new Promise(() => {})) } })
  expect(await start({}, 3100)).toBe('started')
  expect(bob.Game).toHaveBeenCalledOnce()
})

test('closing the group ends a call, and refuses the next', async () => {
  await open('bob', { abilities: null })
  const waiting = alice.context.startAbility(WANT).catch((error) => error)
  void alice.group.close()
  await pass(100)
  expect(await waiting).toMatchObject({ code: 16000050, message: 'The group is closed' })
  expect(await start({ deviceId: '' }, 0)).toBe('16000050 The group is closed')
})

test('malformed messages from a peer start nothing, and the device goes on working', async () => {
  const [bob, carol] = [await open('bob'), await open('carol')]
  const heard = []
  carol.group.onMessage(TOPIC, (message) => heard.push(message))
  const tell = (message, { group } = carol) => (group.send(TOPIC, message, { to: bob.id }), pass(100))
  const good = { kind: 'start', call: 'c', ticket: 'unknown', want: JSON.stringify(WANT) }
  for (const message of [null, 'ask', Uint8Array.of(1), { kind: 'ask' }, { kind: 'new', call: 'c' }, good])
    await tell(message)
  expect(heard).toEqual([])

  const wants = [{ parameters: 7 }, { abilityName: 'Other' }, { parameters: { a: 'x'.repeat(102_400) } }]
  for (const want of ['{', 'null', ...wants.map((each) => JSON.stringify({ ...WANT, ...each }))]) {
    await tell({ ...WANT, kind: 'ask', call: 'c' })
    const { ticket } = heard.at(-1)
    await tell({ ...good, ticket }, alice)
    await tell({ ...good, ticket, want })
    expect(heard.at(-1)).toEqual({ kind: 'done', call: 'c', failure: expect.any(String) })
  }
  expect([bob.Game.mock.calls, logged.mock.calls]).toEqual([[], []])
  expect(await start({}, 100)).toBe('started')
})

test('an answer counts only if it is well formed, and from the device that was asked', async () => {
  const [bob, carol] = [await open('bob', { abilities: null }), await open('carol')]
  bob.group.onMessage(TOPIC, ({ kind, call }) => {
    if (kind === 'ask') return bob.group.send(TOPIC, { kind: 'offer', call, ticket: 't', hidden: false })
    bob.group.send(TOPIC, { kind: 'done', call, failure: 7 })
    carol.group.send(TOPIC, { kind: 'done', call, failure: null })
  })
  expect(await start({}, 15_100)).toMatch(/^16000050 .* stopped answering/)
})

test.each([
  () => alice.context.startAbility(),
  () => alice.context.startAbility({ ...WANT, deviceId: 7 }),
  () => alice.context.startAbility({ ...WANT, bundleName: undefined }),
  () => alice.context.startAbility({ ...WANT, abilityName: '' }),
  () => alice.context.startAbility({ ...WANT, parameters: [] }),
  () => alice.context.startAbility({ ...WANT, parameters: { when: new Date() } }),
  () => alice.context.startAbility({ ...WANT, parameters: { text: 'x'.repeat(102_400) } }),
  () => createContext(),
  () => createContext({ group: Promise.resolve(alice.group), bundleName: BUNDLE }),
  () => createContext({ group: alice.group }),
  () => createContext({ group: alice.group, bundleName: BUNDLE, abilities: { Game: 'page' } }),
])('throws 401 at once: %s', async (call) => {
  expect(await outcomeOf(call)).toBe('throws 401')
})
