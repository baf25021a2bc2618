import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { diaryGame, Players } from '../testing/players.ts'
import { LEFT, UP } from './game.ts'
import { COUNTDOWN_MS } from './timing/ticker.ts'

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

/** A round trip of 150 ms, and ticks of 100 ms. It returns just after a tick has come on the guest's screen. */
async function play({ game = diaryGame, ticks = 10_000, rate = 1 } = {}) {
  const players = new Players([{ game }])
  players.network.latencyMs = 75
  const [host, guest] = [await players.sit('alice', 'bob'), await players.sit('bob', 'alice', { rate })]
  await pass(6000)
  host.controls.takeSeat({ game: 'diary', options: { ticks }, seat: 'A' })
  await pass(COUNTDOWN_MS)
  while (guest.view().shownTick < 5) await pass(1)
  return { host, guest, players }
}

test('an own turn shows at the next tick on either seat, before the host has published it', async () => {
  const { host, guest } = await play()
  await pass(90)
  host.controls.send('A', LEFT)
  guest.controls.send('B', UP)
  await pass(15)
  expect(host.view()).toMatchObject({ shownTick: 6, tick: 5, state: { A: [[6, LEFT]] }, pending: { A: [] } })
  expect(guest.view()).toMatchObject({ shownTick: 6, tick: 4, state: { B: [[6, UP]] }, pending: { B: [] } })
})

test("the rival's late turn corrects the picture and keeps the tick's timing", async () => {
  const { host, guest } = await play()
  await pass(90)
  host.controls.send('A', LEFT)
  await pass(15)
  const guess = guest.view()
  await pass(70)
  expect(guess.state.A).toEqual([])
  expect(guest.view()).toMatchObject({ shownTick: 6, arrivedAt: guess.arrivedAt, state: { A: [[6, LEFT]] } })
})

test('a guess that proves right stays the same object, and the next tick moves on from it', async () => {
  const { guest } = await play()
  const views = guest.shown.length
  await pass(1000)
  const states = new Set(guest.shown.slice(views - 1).map(({ state }) => state))
  expect(states.size).toBe(11)
  expect(states).toContain(guest.view().previous)
})

test('a result is not drawn ahead', async () => {
  const { host, guest } = await play({ ticks: 10 })
  await pass(1000)
  for (const { shown } of [host, guest]) {
    expect(shown.filter(({ state }) => state.tick === 10).map(({ phase }) => phase)).not.toContain('playing')
    expect(shown.at(-1)).toMatchObject({ phase: 'over', shownTick: 10 })
  }
})

test('in a silence a screen gets 400 ms ahead, and goes back to the published tick when play pauses', async () => {
  const { guest } = await play()
  guest.host.cutOff = true
  await pass(3000)
  expect(Math.max(...guest.shown.map(({ shownTick, tick }) => shownTick - tick))).toBe(4)
  const { tick } = guest.view()
  expect(guest.view()).toMatchObject({ phase: 'paused', shownTick: tick, state: { tick } })
})

test("with secrets, not even the host draws ahead with the rival's inputs", async () => {
  const { host, guest } = await play({ game: { ...diaryGame, viewFor: (state) => state } })
  guest.controls.send('B', UP)
  await pass(110)
  expect(host.store.get('B_Inputs')[3]).toHaveLength(1)
  expect(host.view()).toMatchObject({ shownTick: 6, tick: 5, state: { B: [] } })
})

test.each([0.99, 1.01])('a guest whose clock runs at %f keeps to the host over 1,000 ticks', async (rate) => {
  const { host, guest } = await play({ rate })
  await pass(100_050)
  expect(host.view().shownTick).toBeOneOf([1005, 1006])
  expect(guest.view().shownTick - host.view().shownTick).toBeOneOf([-1, 0, 1])
  const times = [...new Set(guest.shown.slice(-1500).map(({ arrivedAt }) => arrivedAt))]
  const lengths = times.slice(1).map((at, index) => at - times[index])
  expect(Math.min(...lengths)).toBeGreaterThan(93)
  expect(Math.max(...lengths)).toBeLessThan(107)
})
