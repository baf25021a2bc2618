import * as v from 'valibot'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { diaryGame, Players } from '../testing/players.ts'
import { otherSeat } from './game.ts'
import { MatchStore } from './records/match-store.ts'
import { MAX_PLAYED_INPUTS, MAX_RECORDED_TICKS } from './records/schemas.ts'
import { rebuild } from './replay.ts'

const COUNTDOWN_MS = 2100
const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const secretive = { ...diaryGame, viewFor: (state, seat) => ({ ...state, [otherSeat(seat)]: [] }) }

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

/** Both steer for four of the match's six seconds, which fills several chunks of the log. */
async function steer(game) {
  const players = new Players([{ game, createBot: () => () => 4 }])
  const both = [await players.sit('alice', 'bob'), await players.sit('bob', 'alice')]
  await pass(1000)
  both[0].controls.takeSeat({ game: 'diary', options: { ticks: 60 }, seat: 'A' })
  await pass(COUNTDOWN_MS + 200)
  for (let count = 0; count < 20; count++) {
    for (const { controls, view } of both) controls.send(view().seat, 1 + (count % 4))
    await pass(200)
  }
  return both
}

test('both devices can rebuild every published tick, in any order', async () => {
  const [alice, bob] = await steer(diaryGame)
  expect(bob.view().recording).toBeNull()
  await pass(3000)
  expect(bob.view().recording).toEqual(alice.view().recording)
  expect(bob.view().recording.inputs).toHaveLength(40)
  const replay = rebuild(diaryGame, bob.view().recording)
  expect(alice.published.at(-1).tick).toBe(60)
  for (const board of alice.published.toReversed())
    expect(replay.stateAt(board.tick)).toEqual(diaryGame.decode(board))
  expect([replay.stateAt(-5).tick, replay.stateAt(99).tick]).toEqual([0, 60])
})

test('a restart begins a new log and frees the old one', async () => {
  const both = await steer(diaryGame)
  expect(both[1].store.entries('log/')).toHaveLength(2)
  for (const { controls } of both) controls.rematch()
  await pass(COUNTDOWN_MS + 7000)
  expect(both[1].view().recording).toMatchObject({ round: 0, ticks: 60, inputs: [] })
  expect(both[1].store.entries('log/')).toEqual([])
})

test.each([
  ['a result', () => pass(3000)],
  ['a forfeit', (bob) => bob.controls.leave()],
])('in a game with secrets the guest gets the inputs only after %s', async (_, end) => {
  const [alice, bob] = await steer(secretive)
  expect(bob.store.entries('log')).toEqual([])
  await end(bob)
  await pass(500)
  expect(bob.view().recording).toEqual(alice.view().recording)
  const { A, B } = rebuild(secretive, bob.view().recording).stateAt(60)
  expect([A.length, B.length]).toEqual([20, 20])
})

test('a match finished against the bot is recorded from its first tick, with its seed', async () => {
  const both = await steer(diaryGame)
  const { seed } = both[1].store.get('match')
  both[1].host.cutOff = true
  await pass(2000)
  for (const { controls } of both) controls.finishAgainstBot()
  await pass(COUNTDOWN_MS + 3000)
  for (const { recording, state, lineup } of both.map(({ view }) => view())) {
    expect([lineup, recording.seed]).toEqual(['bot', seed])
    expect(rebuild(diaryGame, recording).stateAt(60)).toEqual(state)
  }
})

test('a log with a damaged chunk gives no recording, and the result stands', async () => {
  const [alice, bob] = await steer(diaryGame)
  await alice.store.put('log/1', 'scribble')
  await pass(3000)
  expect(bob.view()).toMatchObject({ outcome: { reason: 'time' }, recording: null })
})

test('a log stops growing at its limit', async () => {
  const { store } = await new Players().sit('alice', null)
  const { log } = new MatchStore(store, 'long')
  const sixteen = Array.from({ length: 16 }, () => [1, 'A', 1])
  const add = (count) =>
    store.transact((writes) => {
      for (let added = 0; added < count; added += 16) log.append(writes, sixteen)
    })
  await store.transact((writes) => log.begin(writes))
  await add(MAX_PLAYED_INPUTS)
  expect(log.read()).toHaveLength(MAX_PLAYED_INPUTS)
  await add(160)
  expect([log.read(), store.entries('log/').length]).toEqual([null, MAX_PLAYED_INPUTS / 16 + 1])
})

test.each([
  ['options', { options: { ticks: 'many' } }, 'refuses the options at ticks'],
  ['an input', { inputs: [[1, 'A', 9]] }, 'refuses the input'],
  ['a length', { ticks: MAX_RECORDED_TICKS + 1 }, v.ValiError],
])('a recording with %s that the game does not allow is refused', (_, fault, error) => {
  const sound = { options: { ticks: 5 }, seed: 1, round: 0, players: 2, ticks: 5, inputs: [[1, 'A', 1]] }
  expect(rebuild(diaryGame, sound).stateAt(5).A).toEqual([[1, 1]])
  expect(() => rebuild(diaryGame, { ...sound, ...fault })).toThrow(error)
})
