import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { diaryGame, Players } from '../testing/players.ts'
import { otherSeat } from './game.ts'

const COUNTDOWN_MS = 2100
const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const secretive = { ...diaryGame, viewFor: (state, seat) => ({ ...state, [otherSeat(seat)]: [] }) }

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

/** Alice hosts. Each has steered once, and then they lose each other. */
async function apart({ game = diaryGame, createBot = () => () => 4 } = {}) {
  const players = new Players([{ game, createBot: createBot ?? undefined }])
  const [alice, bob] = [await players.sit('alice', 'bob'), await players.sit('bob', 'alice')]
  await pass(1000)
  alice.controls.takeSeat({ game: 'diary', options: { ticks: 30 }, seat: 'A' })
  await pass(500)
  for (const { controls, view } of [alice, bob]) controls.send(view().seat, 1)
  await pass(COUNTDOWN_MS + 500)
  expect(alice.view().canFinishAgainstBot).toBe(false)
  bob.host.cutOff = true
  await pass(2000)
  return { players, alice, bob }
}

test('each may finish against the bot from the same board, and the shared match counts for nobody', async () => {
  const { alice, bob } = await apart()
  const { tick } = bob.view()
  for (const { controls } of [alice, bob]) controls.finishAgainstBot()
  await pass(0)
  expect(bob.view()).toMatchObject({
    lineup: 'bot',
    seat: 'B',
    phase: 'countdown',
    tick,
    scores: { A: 1, B: 1 },
  })
  bob.host.cutOff = false
  await pass(COUNTDOWN_MS + 3000)
  expect([alice.view().outcome.winner, bob.view().outcome.winner]).toEqual(['B', 'A'])

  for (const { controls } of [alice, bob]) controls.leave()
  expect(bob.view()).toMatchObject({
    lineup: 'two-devices',
    left: { B: true },
    tally: { A: 0, B: 0, draws: 0 },
  })
  bob.controls.takeSeat({ game: 'diary', options: { ticks: 30 }, seat: 'A' })
  await pass(500)
  expect(alice.view()).toMatchObject({ lineup: 'two-devices', phase: 'countdown' })
})

test('the match against the bot outlasts a reload, and the partner learns that the shared one is over', async () => {
  const { players, alice, bob } = await apart()
  alice.controls.finishAgainstBot()
  await pass(COUNTDOWN_MS + 500)
  alice.host.crash()
  const reloaded = await players.sit('alice', 'bob', { storage: alice.storage })
  expect(reloaded.view()).toMatchObject({ lineup: 'bot', state: alice.view().state })
  bob.host.cutOff = false
  await pass(2000)
  expect(bob.view()).toMatchObject({ outcome: { winner: null, reason: 'abandoned' }, left: { A: true } })
})

test('in a game with secrets only the host can go on, and still sees only its own view', async () => {
  const { alice, bob } = await apart({ game: secretive })
  expect([alice.view().canFinishAgainstBot, bob.view().canFinishAgainstBot]).toEqual([true, false])
  for (const { controls } of [alice, bob]) controls.finishAgainstBot()
  await pass(COUNTDOWN_MS + 500)
  expect(alice.view()).toMatchObject({ lineup: 'bot', phase: 'playing', state: { A: [[1, 1]], B: [] } })
  expect(bob.view().lineup).toBe('two-devices')
})

test('a game with no bot does not offer it', async () => {
  expect((await apart({ createBot: null })).alice.view().canFinishAgainstBot).toBe(false)
})

test('the partner’s new match comes in front of a finished one against the bot, for good', async () => {
  const { alice, bob } = await apart()
  alice.controls.finishAgainstBot()
  bob.host.cutOff = false
  await pass(COUNTDOWN_MS + 3000)
  expect(alice.view()).toMatchObject({ lineup: 'bot', phase: 'over' })
  bob.controls.takeSeat({ game: 'diary', options: { ticks: 30 }, seat: 'A' })
  await pass(500)
  expect(alice.view()).toMatchObject({ id: bob.view().id, phase: 'countdown' })
  alice.controls.leave()
  expect(alice.view()).toMatchObject({ lineup: 'two-devices', left: { B: true } })
})

test('an unfinished one against the bot stands still behind it, and comes back', async () => {
  const { alice, bob } = await apart()
  alice.controls.finishAgainstBot()
  bob.host.cutOff = false
  await pass(COUNTDOWN_MS + 100)
  const { id } = alice.view()
  bob.controls.takeSeat({ game: 'diary', options: { ticks: 30 }, seat: 'A' })
  await pass(COUNTDOWN_MS + 4000)
  expect(alice.view()).toMatchObject({ lineup: 'two-devices', phase: 'over' })
  alice.controls.leave()
  expect(alice.view()).toMatchObject({ id, phase: 'countdown' })
})
