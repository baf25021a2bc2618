import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { diaryGame, Players } from '../testing/players.ts'

const COUNTDOWN_MS = 2100
const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const diary = (seat, ticks = 10_000) => ({ game: 'diary', options: { ticks }, seat })

let players
beforeEach(() => {
  vi.useFakeTimers()
  players = new Players()
})
afterEach(() => vi.useRealTimers())

async function meet() {
  const both = [await players.sit('alice', 'bob'), await players.sit('bob', 'alice', { startsAt: 777_000 })]
  await pass(2000)
  return both
}

/** Alice hosts, and about ten ticks have passed. */
async function play(ticks) {
  const [alice, bob] = await meet()
  bob.controls.takeSeat(diary('B', ticks))
  await pass(COUNTDOWN_MS + 1100)
  return [alice, bob]
}

function expectOneHistory(...devices) {
  const boards = new Map()
  for (const board of devices.flatMap(({ published }) => published)) {
    expect(board).toEqual(boards.get(board.tick) ?? board)
    boards.set(board.tick, board)
  }
}

test('taking a seat gives the partner the other and starts the match on both', async () => {
  const [alice, bob] = await play()
  expect([alice.view(), bob.view()]).toMatchObject([
    { seat: 'A', phase: 'playing' },
    { seat: 'B', phase: 'playing' },
  ])
  expect([bob.store.get(alice.id), alice.store.get(bob.id)]).toEqual(['A', 'B'])
  expect(bob.view().tick).toBeGreaterThan(5)
})

test.each([-25, -5, -1, 0, 1, 5, 25])(
  'both take seat A, %i ms apart: one match, opposite seats',
  async (gap) => {
    const both = await meet()
    const [first, second] = gap < 0 ? both : both.toReversed()
    first.controls.takeSeat(diary('A'))
    await pass(Math.abs(gap))
    second.controls.takeSeat(diary('A'))
    await pass(COUNTDOWN_MS + 1000)
    expect(both.map(({ view }) => view().seat).toSorted((a, b) => a.localeCompare(b))).toEqual(['A', 'B'])
    expect(first.view()).toMatchObject({ id: second.view().id, phase: 'playing' })
    expect(second.view().tick).toBeGreaterThan(5)
  },
)

test('each device moves its own player only, and each score has its own key', async () => {
  const [alice, bob] = await play()
  for (const seat of ['A', 'B']) {
    alice.controls.send(seat, 1)
    bob.controls.send(seat, 3)
    bob.controls.send(seat, 4)
  }
  await pass(500)
  for (const { view, store } of [alice, bob]) {
    expect([view().state.A, view().state.B].map((inputs) => inputs.map(([, heading]) => heading))).toEqual([
      [1],
      [3, 4],
    ])
    expect(view().scores).toEqual({ A: 1, B: 2, C: 0, D: 0 })
    expect(['A_Score', 'B_Score', 'player1_d', 'player2_d'].map((key) => store.get(key))).toEqual([
      1, 2, 1, 4,
    ])
  }
})

test.each([5, 50, 100])(
  'at %i ms each way, turns pressed together land on one tick, at full speed',
  async (ms) => {
    players.network.latencyMs = ms
    const [alice, bob] = await play()
    const from = alice.view().tick
    for (let press = 0; press < 20; press++) {
      for (const { controls, view } of [alice, bob]) controls.send(view().seat, 2)
      await pass(300)
    }
    await pass(1000)
    expect(alice.view().state.B).toHaveLength(20)
    expect(alice.view().state.B).toEqual(alice.view().state.A)
    expect(alice.view().tick - from).toBe(70)
  },
)

test.each([2000, 20_000])('through an outage of %i ms no tick passes, and then play resumes', async (ms) => {
  const [alice, bob] = await play()
  bob.host.cutOff = true
  const { tick } = alice.view()
  await pass(1500)
  for (const { view } of [alice, bob])
    expect(view()).toMatchObject({ phase: 'paused', pauseCause: 'partner-unreachable' })
  await pass(ms - 1500)
  bob.host.cutOff = false
  await pass(2000)
  for (const { view } of [alice, bob]) expect(view()).toMatchObject({ phase: 'countdown', tick })
  await pass(COUNTDOWN_MS + 500)
  expect(bob.view().tick).toBeGreaterThan(tick)
  expectOneHistory(alice, bob)
})

test.each([[['bob']], [['alice']], [['alice', 'bob']]])('reloading %j undoes no tick', async (names) => {
  const [alice, bob] = await play()
  bob.controls.send('B', 1)
  await pass(500)
  const [before, now] = [diaryGame.decode(alice.published.at(-1)), { alice, bob }]
  for (const name of names) now[name].host.crash()
  for (const name of names) {
    now[name] = await players.sit(name, name === 'bob' ? 'alice' : 'bob', { storage: now[name].storage })
  }
  await pass(1500)
  expect([now.alice.view(), now.bob.view()]).toMatchObject([
    { seat: 'A', phase: 'countdown', state: before },
    { seat: 'B', phase: 'countdown', state: before },
  ])
  await pass(COUNTDOWN_MS)
  expect(now.bob.view().tick).toBeGreaterThan(before.tick)
  expectOneHistory(alice, bob, now.alice, now.bob)
})

test.each(['alice', 'bob'])(
  'a copy of %s is listed beside the match, and takes the seat once it is left',
  async (name) => {
    const [alice, bob] = await play()
    const [first, partner] = name === 'alice' ? [alice, bob] : [bob, alice]
    const copy = await players.sit(name, name === 'bob' ? 'alice' : 'bob')
    await pass(12_000)
    expect(partner.group.peers().map(({ path }) => path)).toEqual(['direct', 'direct'])
    const during = partner.view().tick
    await pass(1000)
    expect(partner.view().tick).toBeGreaterThan(during + 5)

    const { seat } = first.view()
    first.host.crash()
    await pass(10_000)
    const after = partner.view().tick
    copy.controls.send(seat, 3)
    await pass(1000)
    expect([copy.view().seat, partner.view().phase]).toEqual([seat, 'playing'])
    expect(partner.view().state[seat].at(-1)[0]).toBeGreaterThan(after)
  },
)

test('a host that comes back with nothing stored continues from the guest’s board', async () => {
  const [alice, bob] = await play()
  alice.host.crash()
  const { tick } = bob.view()
  const wiped = await players.sit('alice', 'bob')
  await pass(COUNTDOWN_MS + 2000)
  expect(wiped.shown[0].tick).toBe(tick)
  expect(bob.view().tick).toBeGreaterThan(tick)
})

test('a hidden page pauses both, and either player may end a pause', async () => {
  const [alice, bob] = await play()
  bob.controls.setShown(false)
  await pass(100)
  expect(alice.view().pauseCause).toBe('partner-hidden')
  bob.controls.setShown(true)
  bob.controls.pause()
  await pass(100)
  expect([alice.view().pauseCause, bob.view().pauseCause]).toEqual(['partner', 'you'])
  alice.controls.resume()
  await pass(100)
  expect([alice.view().phase, bob.view().phase]).toEqual(['countdown', 'countdown'])
})

test('a rematch needs both, and the tally follows the players when they change seats', async () => {
  const [alice, bob] = await play(20)
  bob.controls.send('B', 1)
  await pass(2000)
  bob.controls.rematch()
  await pass(500)
  expect(alice.view()).toMatchObject({
    outcome: { winner: 'B' },
    rematch: { A: false, B: true },
    tally: { A: 0, B: 1 },
  })
  alice.controls.rematch()
  await pass(COUNTDOWN_MS + 2500)
  expect(bob.store.get('match').round).toBe(1)
  expect(bob.view()).toMatchObject({ phase: 'over', tally: { A: 0, B: 1, draws: 1 } })
  bob.controls.takeSeat(diary('A'))
  await pass(500)
  expect(alice.view()).toMatchObject({ seat: 'B', tally: { A: 1, B: 0, draws: 1 } })
})

test('leaving forfeits a match in progress, once', async () => {
  const [alice, bob] = await play()
  alice.controls.leave()
  await pass(100)
  bob.controls.leave()
  await pass(100)
  expect(bob.view()).toMatchObject({ outcome: { winner: 'B', reason: 'forfeit' }, tally: { A: 0, B: 1 } })
})

test('a malformed input from the guest is passed over', async () => {
  const [alice, bob] = await play()
  const [match, run, through] = bob.store.get('B_Inputs')
  await bob.store.put('B_Inputs', [
    match,
    run,
    through,
    [
      [1, through + 1, 'up'],
      [2, through + 2, 2],
    ],
  ])
  await pass(500)
  expect(alice.view().state.B).toEqual([[through + 2, 2]])
})
