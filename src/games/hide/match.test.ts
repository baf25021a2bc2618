import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { DOWN, LEFT, RIGHT, UP } from '../../match/game.ts'
import { memoryStorage } from '../../store/storage/memory.ts'
import { Players } from '../../testing/players.ts'
import { HideBot } from './bot/bot.ts'
import { liveMines, trailOf } from './rules/moves.ts'
import { hide } from './rules/rules.ts'
import { isOver, LAY_MINE, ROLES, TICK_MS } from './rules/state.ts'
import { STARTS } from './rules/terrain.ts'

// With seeded ids and a fake clock, two matches compare byte for byte. Yjs binds its source of ids on import.
const entropy = vi.hoisted(() => {
  const source = { state: 1 }
  crypto.getRandomValues = (array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength)
    for (const index of bytes.keys()) {
      source.state = (Math.imul(source.state, 1_664_525) + 1_013_904_223) >>> 0
      bytes[index] = source.state >>> 24
    }
    return array
  }
  return source
})

const COUNTDOWN_MS = 2100
const KEYS = { l: LEFT, u: UP, r: RIGHT, d: DOWN, m: LAY_MINE }
const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const choice = (role) => ({ game: 'hide', options: { role, seconds: 10, map: 'classic' } })

// Each comparison plays two whole matches, which is slow on a busy machine.
vi.setConfig({ testTimeout: 30_000 })
beforeEach(() => void vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

async function start(players, role, storage?) {
  const [host, guest] = [await players.sit('host', 'guest'), await players.sit('guest', 'host', { storage })]
  await pass(2000)
  host.controls.takeSeat({ ...choice(role), seat: 'A' })
  await pass(COUNTDOWN_MS + 100)
  return [host, guest]
}

/** Each device presses a key of its script at every tick. */
async function press(...scripts) {
  for (let tick = 0; scripts.some(([, keys]) => tick < keys.length); tick++) {
    for (const [{ controls, view }, keys] of scripts)
      if (keys[tick]) controls.send(view().seat, KEYS[keys[tick]])
    await pass(TICK_MS)
  }
}

/** Notes every Yjs update that a device merges or is handed on opening, as it came and when. */
function spyOn(storage, record) {
  const note = (store, update) =>
    record.push({ at: Date.now(), store, bytes: Buffer.from(update).toString('latin1') })
  return {
    ...storage,
    async open(name) {
      const { stored, log } = await storage.open(name)
      note(name, stored)
      const append = (updates) => {
        for (const update of updates) note(name, update)
        return log.append(updates)
      }
      return { stored, log: { ...log, append } }
    },
  }
}

/** By the host's role. The guest mines its start and walks to a corner. A busy host ends up on that mine. */
const SCRIPTS = {
  hider: { guest: 'muuuuu', busyHost: 'mllmlllulllld' },
  seeker: { guest: 'mdddd', busyHost: 'murmrrrdrrrrr' },
}

/** The guest reloads once with its storage, and once with none, which makes the host send all that it has. */
async function playUnseen(game, role, hostKeys) {
  vi.clearAllTimers()
  vi.setSystemTime(1e12)
  entropy.state = 1
  const [players, updates, packets] = [new Players([{ game }]), [], []]
  players.network.beforeDelivery = () => packets.push(Date.now())
  const storage = spyOn(memoryStorage(), updates)
  const [host, firstGuest] = await start(players, role, storage)
  let guest = firstGuest
  await press([host, hostKeys[0]], [guest, SCRIPTS[role].guest.padEnd(20, '-')])

  const resumedAt = []
  for (const reopened of [storage, spyOn(memoryStorage(), updates)]) {
    guest.host.crash()
    await pass(1000)
    guest = await players.sit('guest', 'host', { storage: reopened })
    await pass(1500 + COUNTDOWN_MS)
    resumedAt.push(guest.view().phase)
    await press([host, hostKeys[1]], [guest, '----'])
  }
  await pass(10_000)

  const reveal = updates.findIndex(({ bytes }) => bytes.includes('time-up'))
  const received = {
    updates: updates.slice(0, reveal),
    packets: packets.filter((at) => at < updates[reveal].at),
  }
  return { received, resumedAt, host, last: guest.view() }
}

async function playIdleAndBusy(game, role) {
  return [
    await playUnseen(game, role, ['', '']),
    await playUnseen(game, role, [SCRIPTS[role].busyHost, 'mlr']),
  ]
}

describe.each(ROLES)('with an unseen host as the %s', (role) => {
  test('the guest receives the same wherever the host goes and lays mines, until the reveal', async () => {
    const [idle, busy] = await playIdleAndBusy(hide, role)
    expect(busy.received).toEqual(idle.received)

    const frames = busy.received.updates.filter(({ bytes }) => /,\d+,50,null,\[/.test(bytes))
    expect(frames.length).toBeGreaterThanOrEqual(50)
    expect(busy.resumedAt).toEqual(['playing', 'playing'])
    expect(new Set(trailOf(idle.last.state, 'A')).size).toBe(1)
    expect(new Set(trailOf(busy.last.state, 'A')).size).toBeGreaterThan(10)
    expect([idle, busy].map(({ last }) => last.state.players.A.stock)).toEqual([3, 0])
    expect([idle, busy].map(({ last }) => last.state.players.B.spent.length)).toEqual([0, 1])
    expect(busy.last.state).toEqual(busy.host.view().state)
  })

  const leaks = {
    "the host's place": ({ players }, view) => ({
      ...view,
      terrain: view.terrain.replace(/./g, (mark, cell) => (cell === players.A.cell ? '.' : mark)),
    }),
    'a mine that went off': ({ players }, view) => ({
      ...view,
      players: { A: null, B: { ...view.players.B, mines: liveMines(players.B) } },
    }),
    "the host's stock of mines, at one tick only": ({ players, tick }, view) => ({
      ...view,
      players: { A: null, B: { ...view.players.B, stun: tick === 8 ? players.A.stock : 0 } },
    }),
  }

  test.each(Object.keys(leaks))('the comparison notices a view that leaks %s', async (name) => {
    const viewFor = (state, seat) =>
      seat === 'B' && !isOver(state)
        ? leaks[name](state, hide.viewFor(state, seat))
        : hide.viewFor(state, seat)
    const [idle, busy] = await playIdleAndBusy({ ...hide, viewFor }, role)
    expect(busy.received.updates).not.toEqual(idle.received.updates)
  })
})

test('trap: both positions are not sent to both players', async () => {
  const [host, guest] = await start(new Players([{ game: hide }]), 'seeker')
  await press([host, 'uu'], [guest, 'dd-'])
  expect(host.view().state.players).toMatchObject({ A: { cell: STARTS.seeker - 24 }, B: null })
  expect(guest.view().state.players).toMatchObject({ A: null, B: { cell: STARTS.hider + 24 } })
  expect(guest.store.get('array')).toMatch(/^[#.?]*H[#.?]*$/)
  expect([guest.store.get('player1_d'), guest.store.get('A_Inputs')]).toEqual([undefined, undefined])
})

test('trap: the faster key repeat does not win', async () => {
  const [host, guest] = await start(new Players([{ game: hide }]), 'seeker')
  for (let tick = 0; tick < 3; tick++) {
    for (let repeat = 0; repeat < 20; repeat++) host.controls.send('A', DOWN)
    await press([guest, 'd'])
  }
  const steps = ({ view }, role) => (view().state.players[view().seat].cell - STARTS[role]) / 12
  expect([steps(host, 'seeker'), steps(guest, 'hider')]).toEqual([3, 3])
})

test('trap: nobody moves, and no time passes, before the other has joined', async () => {
  const players = new Players([{ game: hide }])
  const host = await players.sit('host', 'guest')
  const guest = await players.sit('guest', 'host')
  guest.controls.setShown(false)
  await pass(2000)
  host.controls.takeSeat({ ...choice('hider'), seat: 'A' })
  await pass(COUNTDOWN_MS)
  await press([host, 'l'.repeat(60)])
  expect(host.view()).toMatchObject({ phase: 'paused', tick: 0, outcome: null })

  guest.controls.setShown(true)
  await pass(COUNTDOWN_MS + 1000)
  expect(host.view()).toMatchObject({ phase: 'playing', state: { players: { A: { cell: STARTS.hider } } } })
})

test.each([
  [0, 'B'],
  [1, 'A'],
])('trap: quitting does not deny the other a win (device %i quits)', async (quitter, winner) => {
  const both = await start(new Players([{ game: hide }]), 'seeker')
  await pass(1000)
  both[quitter].controls.leave()
  await pass(500)
  for (const { view } of both)
    expect(view()).toMatchObject({ outcome: { winner, reason: 'forfeit' }, tally: { [winner]: 1 } })
})

test('both are told of a capture, and a rematch swaps the roles', async () => {
  const both = await start(new Players([{ game: hide }]), 'seeker')
  await press([both[0], 'urrrrdrrrrr--'])
  for (const { view } of both) expect(view().outcome).toEqual({ winner: 'A', reason: 'found' })
  for (const { controls } of both) controls.rematch()
  await pass(500)
  for (const { view } of both) expect(view().state).toMatchObject({ seeker: 'B', tick: 0, moves: null })
})

test('a restart keeps the roles, on two devices and against the bot', async () => {
  const both = await start(new Players([{ game: hide }]), 'hider')
  const solo = await new Players([{ game: hide, createBot: () => () => null }]).sit('carol', null)
  solo.controls.startHere({ game: 'hide', options: { role: 'hider' }, lineup: 'bot' })
  await pass(3000)
  const all = [...both, solo]
  for (const { view } of all) expect(view().state.tick).toBeGreaterThan(0)
  for (const { controls } of all) controls.rematch()
  await pass(500)
  for (const { view } of all) expect(view().state).toMatchObject({ seeker: 'B', tick: 0 })
})

test('the bot is shown only its own views, and finds a hider who stands still', async () => {
  const [bot, shown] = [new HideBot(1), []]
  const createBot = () => (view, seat) => {
    shown.push(view)
    return bot.play(view, seat)
  }
  const { controls, view } = await new Players([{ game: hide, createBot }]).sit('solo', null)
  controls.startHere({ game: 'hide', options: { role: 'hider', seconds: 60, map: 'classic' }, lineup: 'bot' })
  await pass(COUNTDOWN_MS + 61_000)
  expect(view().outcome).toEqual({ winner: 'B', reason: 'found' })
  expect(shown[0]).toMatchObject({ players: { A: null }, terrain: expect.stringContaining('?') })
  expect(shown.filter(({ moves }) => moves !== null)).toEqual([])
})
