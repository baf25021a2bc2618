import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Players } from '../testing/players.ts'

const COUNTDOWN_MS = 2100
const pass = (ms) => vi.advanceTimersByTimeAsync(ms)

let players
beforeEach(() => {
  vi.useFakeTimers()
  players = new Players()
})
afterEach(() => vi.useRealTimers())

async function start({ ticks = 10_000, lineup = 'alone' } = {}) {
  const player = await players.sit('alice', null)
  player.controls.startHere({ game: 'diary', options: { ticks }, lineup })
  await pass(0)
  return player
}

test('a match counts down from three and then ticks at a fixed interval, without drift', async () => {
  const { view, shown } = await start()
  await pass(COUNTDOWN_MS + 100_000)
  expect(shown.slice(0, 5).map(({ countdown, phase }) => countdown ?? phase)).toEqual([
    3,
    2,
    1,
    'playing',
    'playing',
  ])
  expect(view().tick).toBe(1000)
})

test('time lost to a stall is not made up in a burst', async () => {
  const { view } = await start()
  await pass(COUNTDOWN_MS + 1000)
  vi.setSystemTime(Date.now() + 5000)
  await pass(500)
  expect(view().tick).toBe(15)
})

test('quick turns queue for the following ticks, and a flood keeps the last', async () => {
  const { controls, view } = await start()
  await pass(COUNTDOWN_MS + 150)
  for (const heading of [1, 2, 3, 3, 3, 4]) controls.send('A', heading)
  await pass(1000)
  expect(view().state.A).toEqual([
    [2, 1],
    [3, 2],
    [4, 4],
  ])
})

test('of the turns pressed during the countdown, the last is the first move', async () => {
  const { controls, view } = await start()
  for (const heading of [1, 2, 3]) controls.send('A', heading)
  await pass(COUNTDOWN_MS + 500)
  expect(view().state.A).toEqual([[1, 3]])
})

test('two players on one device each steer their own seat', async () => {
  const { controls, view, store } = await start({ lineup: 'shared-device' })
  controls.send('A', 1)
  controls.send('B', 4)
  await pass(COUNTDOWN_MS + 100)
  expect(view().state).toMatchObject({ A: [[1, 1]], B: [[1, 4]] })
  expect([store.get('player1_d'), store.get('player2_d')]).toEqual([1, 4])
})

test.each([
  ['paused', (controls) => controls.pause(), (controls) => controls.resume()],
  ['hidden', (controls) => controls.setShown(false), (controls) => controls.setShown(true)],
])('a %s match stands still, takes no input, and goes on after a countdown', async (_how, stop, go) => {
  const { controls, view } = await start()
  await pass(COUNTDOWN_MS + 500)
  stop(controls)
  controls.send('A', 1)
  await pass(60_000)
  expect(view()).toMatchObject({ phase: 'paused', tick: 5 })
  go(controls)
  expect(view().phase).toBe('countdown')
  await pass(COUNTDOWN_MS + 100)
  expect(view()).toMatchObject({ phase: 'playing', tick: 6, scores: { A: 0 } })
})

test('a reload continues from the same tick', async () => {
  const before = await start()
  before.controls.send('A', 2)
  await pass(COUNTDOWN_MS + 700)
  before.host.crash()
  const { view } = await players.sit('alice', null, { storage: before.storage })
  await pass(0)
  expect(view()).toMatchObject({ phase: 'countdown', tick: 7, state: before.view().state })
})

test('no timer of the match runs on after its end', async () => {
  const { view, group } = await start({ ticks: 5 })
  await pass(COUNTDOWN_MS + 500)
  expect(view()).toMatchObject({ phase: 'over', tick: 5 })
  await group.close()
  await pass(50)
  expect(vi.getTimerCount()).toBe(0)
})

test('a new match inherits no key of the last', async () => {
  const { controls, view, store } = await start({ ticks: 5 })
  controls.send('A', 3)
  await pass(COUNTDOWN_MS + 500)
  expect(store.get('A_Score')).toBe(1)
  controls.rematch()
  await pass(COUNTDOWN_MS + 100)
  expect(store.get('match').round).toBe(1)
  expect(view()).toMatchObject({ tick: 1, outcome: null, state: { A: [] }, tally: { A: 1 } })
  expect(['A_Score', 'player1_d', 'result'].map((key) => store.get(key))).toEqual([0, undefined, undefined])
})

test.each([
  ['There is no game called chess', { game: 'chess', options: {} }],
  ['Expected number', { game: 'diary', options: { ticks: 'many' } }],
])('a match that cannot be shown says why (%s), and a new one can be started', async (why, choice) => {
  const { controls, view } = await start()
  controls.startHere({ ...choice, lineup: 'alone' })
  await pass(0)
  expect([view(), controls.fault().message]).toEqual([null, expect.stringContaining(why)])
  controls.startHere({ game: 'diary', options: { ticks: 5 }, lineup: 'alone' })
  await pass(0)
  expect([view().phase, controls.fault()]).toEqual(['countdown', null])
})
