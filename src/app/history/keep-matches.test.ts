import * as prng from 'lib0/prng'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { GAMES } from '../../games/index.ts'
import { diaryGame, Players } from '../../testing/players.ts'
import { finalScoreIn } from '../profile/profile.ts'
import { replayOf } from '../replay/replay-of.ts'
import { openPersisted } from '../storage/local-storage.ts'
import { memoryItem } from '../storage/testing/memory-item.ts'
import { HistorySchema, NO_HISTORY } from './history.ts'
import { keepMatches } from './keep-matches.ts'
import sample from './samples/format-1.json' with { type: 'json' }

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const subjects = import.meta.glob('../../games/*/testing/subject.ts', { eager: true, import: 'subject' })
const subjectOf = (id) => subjects[`../../games/${id}/testing/subject.ts`]

vi.setConfig({ testTimeout: 30_000 })
beforeEach(() => void vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

async function sit(players, name, partner, { item = memoryItem(), storage } = {}) {
  const player = await players.sit(name, partner, { storage })
  const history = openPersisted(item, HistorySchema, NO_HISTORY)
  keepMatches(player.controls, { history, partner, finalScoreOf: () => Promise.resolve(null), now: Date.now })
  return { ...player, item, history: history.get }
}

async function pair(...games) {
  const players = new Players(games.map((game) => ({ game, createBot: () => () => null })))
  const both = [await sit(players, 'alice', 'bob'), await sit(players, 'bob', 'alice')]
  await pass(1000)
  return [...both, players]
}

test.each(GAMES.map(({ id }) => id))('both players of %s keep a replay of the very match', async (id) => {
  const subject = subjectOf(id)
  const { game } = subject
  const [alice, bob] = await pair(game)
  const random = prng.create(7)
  const { options } = subject.setups.find(({ players }) => players === 2)
  alice.controls.takeSeat({ game: id, options, seat: 'A' })
  await pass(500)
  for (let count = 0; count < 100; count++) {
    for (const { view, controls } of [alice, bob]) {
      const { state, seat } = view()
      const input = subject.randomInput(state, seat, (bound) => prng.int32(random, 0, bound - 1))
      if (input !== null) controls.send(seat, input)
    }
    await pass(150)
  }
  bob.controls.leave()
  await pass(500)

  for (const { history } of [alice, bob]) {
    const [kept, ...others] = history().matches
    expect([kept.outcome, others]).toEqual([alice.view().outcome, []])
    expect(kept.recording.inputs.length).toBeGreaterThan(1)
    const replay = replayOf(game, kept)
    for (const { tick, grid, rest } of alice.published) {
      const state = replay.stateAt(tick)
      expect(game.encode(game.viewFor?.(state, 'B') ?? state)).toEqual({ grid, rest })
    }
  }
})

test('the standing counts every game once, through seat changes and reloads', async () => {
  const [alice, bob, players] = await pair(diaryGame, { ...diaryGame, id: 'other' })
  for (const [game, seat, winner] of [
    ['diary', 'A', alice],
    ['other', 'B', alice],
    ['other', 'A', bob],
    ['diary', 'A'],
  ]) {
    alice.controls.takeSeat({ game, options: { ticks: 5 }, seat })
    await pass(500)
    winner?.controls.send(winner.view().seat, 1)
    await pass(3000)
  }
  const before = alice.history()
  alice.host.crash()
  const reloaded = await sit(players, 'alice', 'bob', alice)
  await pass(2000)
  expect(reloaded.history()).toEqual(before)
  expect(before.matches).toHaveLength(4)
  expect(before.standings).toEqual([{ partner: 'bob', rival: 'device-bob', won: 2, lost: 1, drawn: 1 }])
  expect(bob.history().standings).toEqual([
    { partner: 'alice', rival: 'device-alice', won: 1, lost: 2, drawn: 1 },
  ])
})

test('a match finished against the computer is kept as that, and counts in no standing', async () => {
  const [alice, bob] = await pair(diaryGame)
  alice.controls.takeSeat({ game: 'diary', options: { ticks: 30 }, seat: 'A' })
  await pass(3000)
  bob.host.cutOff = true
  await pass(2000)
  alice.controls.finishAgainstBot()
  bob.host.cutOff = false
  await pass(8000)
  expect(alice.history()).toMatchObject({ matches: [{ lineup: 'bot' }], standings: [] })
  expect([bob.view().outcome.reason, bob.history()]).toEqual(['abandoned', NO_HISTORY])
})

test('a match with no result does not become a forfeit when the other player leaves it', async () => {
  const [alice, bob] = await pair(diaryGame)
  alice.controls.takeSeat({ game: 'diary', options: { ticks: 3000 }, seat: 'A' })
  await pass(500)
  bob.host.cutOff = true
  await pass(2000)
  alice.controls.finishAgainstBot()
  await pass(0)
  alice.controls.leave()
  bob.controls.leave()
  await pass(0)
  expect(bob.history().matches).toHaveLength(1)
  bob.host.cutOff = false
  await pass(3000)
  for (const { history } of [alice, bob]) expect(history()).toMatchObject({ matches: [], standings: [] })
})

test('a match that ended while its player was away is dated when it ended', async () => {
  const [alice, bob, players] = await pair(diaryGame)
  alice.controls.takeSeat({ game: 'diary', options: { ticks: 3000 }, seat: 'A' })
  await pass(500)
  bob.host.crash()
  await pass(2000)
  const endedAt = Date.now()
  alice.controls.leave()
  vi.setSystemTime(endedAt + 24 * 3600_000)
  const returned = await sit(players, 'bob', 'alice', bob)
  await pass(2000)
  for (const { history } of [alice, returned]) expect(history().matches).toMatchObject([{ endedAt }])
})

test.each([
  ['time', true],
  ['forfeit', false],
  ['abandoned', false],
])('a match that ends by "%s" can set a personal best: %s', (reason, counts) => {
  const kit = { finalScore: () => ({ category: 'any', value: 3 }) }
  const board = { lineup: 'party', seat: 'A', outcome: { winner: null, reason } }
  expect(finalScoreIn(kit, { board, session: { bots: [] } }) !== null).toBe(counts)
  expect(finalScoreIn(kit, { board, session: { bots: ['A'] } })).toBeNull()
})

// A change to a game's rules that fails this would break the replays that players have kept.
test('a history stored in format 1 opens whole, and each game’s replays reach their results', () => {
  const stored = openPersisted(memoryItem(sample), HistorySchema, NO_HISTORY).get()
  expect(stored).toEqual(sample)
  expect(new Set(stored.matches.map(({ game }) => game)).size).toBe(5)
  for (const match of stored.matches)
    expect(replayOf(subjectOf(match.game).game, match), match.id).not.toBeNull()
})

test('a recording that leads to another board is not shown', () => {
  const match = sample.matches.find(({ game }) => game === 'gomoku')
  const recording = { ...match.recording, inputs: match.recording.inputs.slice(20) }
  expect(replayOf(subjectOf('gomoku').game, { ...match, recording })).toBeNull()
})
