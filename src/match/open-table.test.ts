import { createElement } from 'react'
import { renderToString } from 'react-dom/server'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import * as z from 'zod'
import { defineGame, openTable } from '../entries/match.ts'
import { useTable } from '../entries/react.ts'
import { SimulatedDevices } from '../testing/simulated-devices.ts'

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const COUNTDOWN_MS = 2100

/** Plain JSON, with no grid, heading, scores or encoder. */
const RULES = {
  id: 'race',
  players: { min: 2, max: 4 },
  options: z
    .object({ length: z.number().default(3) })
    .prefault({})
    .nullable(),
  input: z.object({ steps: z.number().int().min(1).max(3) }),
  state: z.object({ length: z.number(), at: z.array(z.number()) }),
  setup: ({ options, players }) => ({ length: options?.length ?? 3, at: Array(players).fill(0) }),
  step: (state, inputs) => ({
    ...state,
    at: state.at.map((at, index) => at + (inputs['ABCD'[index]][0]?.steps ?? 0)),
  }),
  tickMs: () => 100,
  outcome: ({ at, length }) => {
    const winner = 'ABCD'[at.findIndex((each) => each >= length)]
    return winner ? { winner, reason: 'home' } : null
  },
}
const game = defineGame(RULES)
const withCode = (code, message) =>
  expect.objectContaining({ code, message: expect.stringContaining(message) })

let devices
beforeEach(() => {
  vi.useFakeTimers()
  devices = new SimulatedDevices()
})
afterEach(() => vi.useRealTimers())

async function arrive(name, playable = { game }, storage?) {
  const device = await devices.open(name, { storage })
  return { ...device, table: await openTable(device.group, playable) }
}

async function seated(names, playable?) {
  const all = []
  for (const name of names) {
    all.push(await arrive(name, playable))
    await pass(500)
    expect(all.at(-1).table.sit()).toBe(true)
  }
  await pass(200)
  return all
}

test.each([
  [{ players: undefined }, 'players: it must be { min, max }'],
  [{ players: { min: 3, max: 2 } }, 'min must not be above max'],
  [{ players: { min: 2, max: 5 } }, 'players.max: it must be 1, 2, 3 or 4'],
  [{ id: '' }, 'id: it must be a text'],
  [{ input: (value) => value }, 'input: it must be a Standard Schema'],
  [{ step: 7 }, 'step: it must be a function'],
  [{ encode: () => null }, 'both encode and decode'],
  [{ viewFor: (state) => state }, 'at most two players'],
])('defineGame refuses %o', (fault, message) => {
  expect(() => defineGame({ ...RULES, ...fault })).toThrow(withCode('BAD_GAME', message))
})

test('three play a game of plain JSON through a reload, and a fourth watches, replays it and puts it away', async () => {
  const [ann, ben, cat] = await seated(['ann', 'ben', 'cat'])
  const dan = await arrive('dan')
  await pass(500)
  expect([dan.table.view().seated, dan.table.sit('A')]).toEqual([{ A: ann.id, B: ben.id, C: cat.id }, false])
  // As a double tap.
  expect([ben.table.start({ options: { length: 4 } }), ben.table.start()]).toEqual([true, false])
  await pass(COUNTDOWN_MS + 500)
  const { session } = cat.table.view()
  cat.table.send({ steps: 2 })
  await pass(500)
  expect(cat.table.view().session).toBe(session)
  expect(() => cat.table.send({ steps: 9 })).toThrow(withCode('BAD_INPUT', 'at steps'))

  cat.host.crash()
  const again = await arrive('cat', { game }, cat.storage)
  expect(again.table.view().board).toMatchObject({ seat: 'C', state: { at: [0, 0, 2] } })
  await pass(COUNTDOWN_MS + 2000)
  again.table.send({ steps: 2 })
  await pass(500)
  const { board, standings } = dan.table.view()
  expect(board).toMatchObject({ seat: null, outcome: { winner: 'C', places: { A: 2, B: 2, C: 1 } } })
  expect(standings[0]).toEqual({ person: cat.id, played: 1, won: 1, points: 2 })
  const replay = dan.table.replay()
  expect([replay.stateAt(0).at, replay.stateAt(replay.ticks)]).toEqual([[0, 0, 0], board.state])
  const Winner = () => [useTable(dan.table).board.outcome.winner, useTable(null).board && 'a board']
  expect(renderToString(createElement(Winner))).toBe('C')

  dan.table.leave()
  expect(dan.table.view().board).toBe(null)
  for (const { table } of [ann, ben, again]) table.rematch()
  await pass(500)
  expect(dan.table.view().board).toMatchObject({ phase: 'countdown', state: { length: 4 } })
})

test('an empty seat needs a bot, and a mistake is named', async () => {
  const [{ table, group }] = await seated(['ann'])
  expect(table.start()).toBe(false)
  expect(() => table.start({ players: 1 })).toThrow(withCode('BAD_OPTION', 'for 2 to 4 players'))
  expect(() => table.start({ options: { length: 'far' } })).toThrow(
    withCode('BAD_OPTION', 'options at length'),
  )
  expect(() => table.start({ options: { length: undefined } })).toThrow(
    withCode('BAD_OPTION', 'must be JSON'),
  )
  expect(() => table.sit('E')).toThrow(withCode('BAD_OPTION', 'A, B, C, D'))
  await expect(openTable({}, { game })).rejects.toEqual(withCode('BAD_OPTION', 'from openGroup'))
  await expect(openTable(group, game)).rejects.toEqual(withCode('BAD_GAME', 'needs { game }'))
})

test.each([
  ['', game],
  [' with secrets', defineGame({ ...RULES, players: { min: 2, max: 2 }, viewFor: (state) => state })],
])('one person plays a game%s against the bot', async (_, rules) => {
  const [{ table }] = await seated(['ann'], { game: rules, createBot: () => () => ({ steps: 1 }) })
  expect(table.start()).toBe(true)
  await pass(COUNTDOWN_MS + 1000)
  expect(table.view()).toMatchObject({
    board: { seat: 'A', outcome: { winner: 'B' } },
    session: { bots: ['B'] },
  })
})

test.each([
  [
    'a state that is no JSON',
    { state: undefined, setup: () => ({ length: 1, at: [], when: new Date() }) },
    'must be JSON',
  ],
  ['a state that its schema refuses', { setup: () => ({ length: 'far', at: [] }) }, 'state at length'],
  ['a tick of no length', { tickMs: () => 0 }, 'tickMs gives 0'],
  ['an outcome with no reason', { outcome: () => ({ winner: 'A' }) }, 'outcome is malformed at reason'],
  ['places from 0', { outcome: () => ({ winner: 'A', reason: 'x', places: { A: 0 } }) }, 'at places.A'],
  ['rules that throw', { step: (state) => state.missing.at }, 'undefined'],
])('%s is a fault that says so', async (_, fault, message) => {
  const [{ table }] = await seated(['ann', 'ben'], { game: defineGame({ ...RULES, ...fault }) })
  table.start()
  await pass(COUNTDOWN_MS + 1000)
  expect(table.view()).toMatchObject({ board: null, fault: withCode('BAD_MATCH', message) })
})

test('a table that is opened again, on the same group or in another tab, takes over the seat', async () => {
  const [ann, ben] = await seated(['ann', 'ben'])
  ann.table.start()
  await pass(500)
  const [first, second] = await Promise.all([openTable(ann.group, { game }), openTable(ann.group, { game })])
  await first.close()
  await pass(COUNTDOWN_MS + 500)
  expect([ann.table.view().fault.code, second.view().board.phase]).toEqual(['OPENED_ELSEWHERE', 'playing'])
  expect(() => ann.table.pause()).toThrow(withCode('CLOSED', 'closed'))

  const tab = await arrive('ann', { game }, ann.storage)
  await pass(COUNTDOWN_MS + 2000)
  expect(second.view()).toMatchObject({ board: null, fault: { code: 'OPENED_ELSEWHERE' } })
  tab.table.send({ steps: 3 })
  await pass(500)
  expect(ben.table.view().board.outcome.winner).toBe('A')
})

test('of two who sit down anywhere before they have met, each gets a seat', async () => {
  const [ann, ben] = [await arrive('ann'), await arrive('ben')]
  for (const { table } of [ann, ben]) table.sit()
  await pass(1000)
  expect(new Set(Object.values(ann.table.view().seated))).toEqual(new Set([ann.id, ben.id]))
})

describe('a game of turns', () => {
  const turns = defineGame({
    ...RULES,
    tickMs: undefined,
    state: undefined,
    setup: ({ players }) => ({ length: 9, at: Array(players).fill(0), turn: 0 }),
    step: (state, inputs) => {
      const [input] = inputs['ABCD'[state.turn]]
      const at = input && state.at.with(state.turn, state.at[state.turn] + input.steps)
      return at ? { ...state, at, turn: (state.turn + 1) % at.length } : state
    },
  })

  async function started(names, playable = { game: turns }) {
    const all = await seated(names, playable)
    all[0].table.start()
    await pass(500)
    return all
  }

  test('asks a bot that answers out of turn only once for each state', async () => {
    const bot = vi.fn(() => ({ steps: 1 }))
    const [{ table }] = await started(['ann'], { game: turns, createBot: () => bot })
    expect(bot).toHaveBeenCalledTimes(1)
    table.send({ steps: 2 })
    await pass(500)
    expect(table.view().board.state.at).toEqual([2, 1])
  })

  test.each([
    [() => () => ({ steps: 7 }), 'refuses the input'],
    [() => 7, 'createBot must return a function'],
  ])('has a fault if its bot is wrong, also after the others have gone (%#)', async (createBot, message) => {
    const [ann, ben] = await started(['ann', 'ben'], { game: turns, createBot })
    ben.host.crash()
    await pass(3000)
    ann.table.finishAgainstBot()
    await pass(500)
    expect(ann.table.view()).toMatchObject({ board: null, fault: withCode('BAD_MATCH', message) })
  })

  test('takes the inputs of a host that was cut off, once it is back', async () => {
    const [ann, ben] = await started(['ann', 'ben', 'cat'])
    ann.host.cutOff = true
    for (const steps of [1, 2]) {
      ann.table.send({ steps })
      await pass(100)
    }
    await pass(7000)
    expect(ben.table.view().session).toMatchObject({ bots: [], awaited: ['A'] })
    ann.host.cutOff = false
    await pass(3000)
    expect(ann.table.view().board.pending.A).toEqual([])
    expect(ben.table.view().board.state.turn).toBe(1)
  })

  test('with no bot ends when a player leaves, and has no rematch', async () => {
    const [ann, , cat] = await started(['ann', 'ben', 'cat'])
    cat.table.leave()
    await Promise.all([cat.group.close(), pass(1000)])
    expect(ann.table.view()).toMatchObject({
      board: { outcome: { reason: 'abandoned' } },
      session: { rematchAwaits: null },
    })
  })
})

test('a view that looks like a result shows a watcher nothing, and each seat has the scores of its own view', async () => {
  const cards = defineGame({
    id: 'cards',
    players: { min: 2, max: 2 },
    input: z.number(),
    setup: () => ({ A: [1], B: [7, 8] }),
    step: (hands, { A }) => ({ ...hands, A: hands.A.filter((card) => card !== A[0]) }),
    outcome: ({ A }) => (A.length === 0 ? { winner: 'A', reason: 'out' } : null),
    scores: ({ A, B }) => ({ A: A.length, B: B.length }),
    viewFor: (hands, seat) => ({ A: [], B: [], [seat]: hands[seat] }),
  })
  const [ann] = await seated(['ann', 'ben'], { game: cards })
  const watcher = await arrive('cat', { game: cards })
  ann.table.start()
  await pass(1000)
  expect([watcher.table.view().board, ann.table.view().board.scores]).toEqual([
    null,
    { A: 1, B: 0, C: 0, D: 0 },
  ])
  ann.table.send(1)
  await pass(500)
  expect(watcher.table.view().board.outcome.winner).toBe('A')
})

test('a match for two mends an equal grid that a fast clock has written over its own', async () => {
  const [ann, ben] = await seated(['ann', 'ben'])
  const { group } = await devices.open('cat', { now: () => Date.now() + 60_000 })
  ann.table.start()
  await pass(COUNTDOWN_MS + 500)
  await (await group.openStore('distributed_db')).put('array', '')
  await pass(COUNTDOWN_MS + 1500)
  expect(ben.table.view().board.phase).toBe('playing')
})
