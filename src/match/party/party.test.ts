import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { deferred } from '../../group/promises.ts'
import { BOT_INPUT, numbersGame, Party, pass, TICK_MS } from './testing/party.ts'

beforeEach(() => vi.useFakeTimers({ now: 1_800_000_000_000 }))
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

async function playing(settings, ticks = 10_000, players?) {
  const party = new Party(settings)
  await party.start(ticks, players)
  return party
}

const inputsOf = (page, seat) => page.view().state[seat].map(([, input]) => input)

test('three people and a bot play to places, which go into the table, and a rematch needs all who stay', async () => {
  const party = await playing({ people: 3, watchers: 1 }, 16, 4)
  await party.finish()
  const { A, B, C, W } = party.pages
  const { outcome, scores, grid, id } = W.view()
  expect(W.view()).toMatchObject({ seat: null, seats: ['A', 'B', 'C', 'D'], bots: ['D'] })
  expect(new Set(inputsOf(W, 'D'))).toEqual(new Set([BOT_INPUT]))
  const behind = (seat) => Object.values(scores).filter((score) => score < scores[seat]).length
  const ahead = (seat) => Object.values(scores).filter((score) => score > scores[seat]).length
  for (const seat of 'ABCD') expect(outcome.places[seat]).toBe(1 + ahead(seat))
  expect([A.id, C.id, W.id, 'array', 'D_Score'].map((key) => W.store.get(key))).toEqual([
    'A',
    'C',
    undefined,
    grid,
    scores.D,
  ])
  const table = W.controls.standings()
  for (const seat of 'ABC')
    expect(table).toContainEqual({
      person: `device-${seat}`,
      played: 1,
      won: Number(outcome.winner === seat),
      points: behind(seat),
    })

  for (const { controls } of [B, C, W]) controls.rematch()
  await pass(500)
  expect(B.view()).toMatchObject({ id, rematchAwaits: ['A'] })
  A.controls.leave()
  await party.untilPlaying('BCW')
  expect(A.view()).toMatchObject({ seat: null, bots: ['A', 'D'] })
  expect(A.controls.standings()).toEqual(table)
  expect(W.store.entries().filter(([key]) => key.includes(id))).toEqual([])
})

test('a locked phone pauses the match for 3 s, a bot stands in, and the player gets the seat back', async () => {
  const party = await playing({ people: 3 })
  const { A, C } = party.pages
  C.controls.setShown(false)
  await pass(2900)
  expect(A.view()).toMatchObject({
    pauseCause: 'partner-hidden',
    awaited: ['C'],
    bots: [],
    canFinishAgainstBot: false,
  })
  await pass(200)
  expect(A.view()).toMatchObject({ phase: 'countdown', bots: ['C'] })
  await party.play(4000)
  expect(inputsOf(A, 'C').at(-1)).toBe(BOT_INPUT)
  C.controls.setShown(true)
  await pass(200)
  expect([A.view().phase, C.view().phase, A.view().bots]).toEqual(['countdown', 'countdown', []])
  C.controls.send('C', 777)
  await pass(3000)
  expect(inputsOf(A, 'C').at(-1)).toBe(777)
})

test('the others do not stop for one who is done and locks their phone, comes back, or leaves', async () => {
  const party = await playing({ people: 4, game: { ...numbersGame, isDone: (_, seat) => seat === 'C' } })
  const { A, B, C } = party.pages
  const { tick } = B.view()
  B.shown.length = 0
  for (const shown of [false, true]) {
    C.controls.setShown(shown)
    await party.play(16 * TICK_MS)
    expect(A.view().bots).toEqual([])
  }
  expect(C.view().phase).toBe('playing')
  C.controls.leave()
  await party.play(4 * TICK_MS)
  expect(B.view().tick - tick).toBeGreaterThanOrEqual(35)
  expect(new Set(B.shown.map(({ phase }) => phase))).toEqual(new Set(['playing']))
})

test.for(['crashes', 'locks'])('when the host %s, the others play again within 8 s', async (how) => {
  const party = await playing({ people: 3 })
  const { A, B } = party.pages
  const { tick } = B.view()
  if (how === 'crashes') A.host.crash()
  else A.controls.setShown(false)
  await pass(2000)
  expect(2000 + (await party.untilPlaying('BC'))).toBeLessThan(7000)
  expect([...party.terms.values()]).toMatchObject([{}, { page: { id: B.id }, first: tick }])
})

test('a reload of each device undoes no tick and brings in no bot', async () => {
  const party = await playing({ people: 3, watchers: 1 }, 24)
  const grids = new Map()
  const collect = ({ shown }) => {
    for (const { tick, scores } of shown)
      grids.set(tick, (grids.get(tick) ?? new Set()).add(JSON.stringify(scores)))
  }
  for (const name of 'ABCW') {
    const page = party.page(name)
    const { tick } = page.view()
    page.host.crash()
    collect(page)
    await pass(800)
    await party.load(name)
    await party.untilPlaying('ABCW')
    expect(party.page(name).shown[0].tick).toBeGreaterThanOrEqual(tick)
  }
  await party.finish()
  Object.values(party.pages).forEach(collect)
  expect([...grids.values()].map(({ size }) => size)).toEqual(Array(25).fill(1))
  for (const seat of 'ABC') expect(inputsOf(party.page('A'), seat)).not.toContain(BOT_INPUT)
})

test('two people with a bot wait for each other, however long it takes', async () => {
  const party = await playing({ people: 2 }, 10_000, 3)
  party.page('B').host.cutOff = true
  await pass(15_000)
  for (const name of 'AB')
    expect(party.page(name).view()).toMatchObject({ phase: 'paused', bots: ['C'], canFinishAgainstBot: true })
  party.page('B').host.cutOff = false
  await party.untilPlaying('AB')
})

test('a seat that is there but confirms nothing sits out', async () => {
  const party = await playing({ people: 3 })
  const { replica } = await party.page('C').group.openShared('distributed_db')
  vi.spyOn(replica, 'transact').mockResolvedValue()
  await pass(3000 + 2 * TICK_MS + 200)
  expect(party.page('A').view().bots).toEqual(['C'])
  await party.untilPlaying('AB', 3000)
})

test('a result waits until a majority has it on disk', async () => {
  const party = await playing({ people: 3 }, 4)
  const disk = deferred()
  for (const name of 'BC') {
    const { replica } = await party.page(name).group.openShared('distributed_db')
    vi.spyOn(replica, 'saved').mockReturnValue(disk.promise)
  }
  await pass(3000)
  expect(party.page('B').view()).toMatchObject({ outcome: null, tick: 3 })
  disk.resolve()
  await party.finish(party.names, 200)
})

test('a game of turns for three steps at each input, and outlives its host', async () => {
  const party = new Party({ people: 3, game: { ...numbersGame, tickMs: undefined } })
  await party.start(30)
  party.page('A').host.crash()
  await party.finish('BC')
})

test('a match that everyone leaves counts for nobody', async () => {
  const party = await playing({ people: 3, watchers: 1 })
  for (const name of 'ABC') party.page(name).controls.leave()
  await pass(500)
  const { controls, view } = party.page('W')
  expect([view().outcome.reason, controls.occupancy(), controls.standings()]).toEqual(['abandoned', null, []])
})

describe.for([2, 3])('watching %i players', (people) => {
  test('one who comes half way is soon drawing ahead, a tick at a time', async () => {
    const party = await playing({ people, watchers: 1 })
    party.players.network.latencyMs = 75
    party.page('W').host.crash()
    await party.play(2000)
    await party.load('W')
    await party.play(4000)
    const { shown } = party.page('W')
    shown.length = 0
    await party.play(8 * TICK_MS)
    const arrivals = [...new Set(shown.map(({ arrivedAt }) => arrivedAt))].slice(1)
    expect(arrivals).toHaveLength(8)
    for (const [at, time] of arrivals.slice(1).entries())
      expect(Math.abs(time - arrivals[at] - TICK_MS)).toBeLessThan(15)
    expect(shown.some(({ tick, shownTick }) => shownTick > tick)).toBe(true)
  })

  test.for(['freezes', 'has a slow line'])('a watcher that %s costs the players no tick', async (how) => {
    const party = await playing({ people, watchers: 1 })
    const { A, W } = party.pages
    if (how === 'freezes') W.host.crash()
    else W.host.up.bitsPerSecond = W.host.down.bitsPerSecond = 2000
    const { tick } = A.view()
    A.shown.length = 0
    await party.play(40 * TICK_MS)
    expect(A.view().tick - tick).toBeGreaterThanOrEqual(39)
    expect(new Set(A.shown.map(({ phase }) => phase))).toEqual(new Set(['playing']))
  })
})

describe('watching a game with secrets', () => {
  const viewFor = (state, seat) =>
    numbersGame.outcome(state) ? state : { ...state, [seat === 'A' ? 'B' : 'A']: [] }

  test('shows only the watchers’ view, until the end', async () => {
    const viewForWatcher = (view) => ({ ...view, A: [], B: [] })
    const party = await playing(
      { people: 2, watchers: 1, game: { ...numbersGame, viewFor, viewForWatcher } },
      20,
    )
    await party.until(() => party.page('W').view().recording)
    await party.finish()
    const before = party.page('W').shown.filter(({ outcome }) => !outcome)
    expect(inputsOf(party.page('W'), 'B').length).toBeGreaterThan(0)
    expect(before.length).toBeGreaterThan(19)
    for (const view of before) expect(view).toMatchObject({ state: { A: [], B: [] }, scores: { A: 0, B: 0 } })
  })

  test('shows nothing until then, if the game has no such view', async () => {
    const party = new Party({ people: 2, watchers: 1, game: { ...numbersGame, viewFor } })
    for (const name of party.names) await party.load(name)
    await pass(1000)
    party.page('A').controls.takeSeat({ game: 'diary', options: { ticks: 8 }, seat: 'A', rival: 'device-B' })
    await party.until(() => party.page('W').view())
    expect(party.page('W').shown[0].phase).toBe('over')
  })
})
