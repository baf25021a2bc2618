import * as prng from 'lib0/prng'
import { expect, test, vi } from 'vitest'
import { subject } from '../../games/gomoku/testing/subject.ts'
import { GAMES_OF_TURNS } from '../../games/of-turns.ts'
import { TurnTable } from '../../match/turns/turn-table.ts'
import { effort } from '../../testing/effort.ts'
import { companyOf } from '../../testing/players.ts'
import { exchange, openReplica, pull } from '../../testing/replicas.ts'
import { HistorySchema, NO_HISTORY } from '../history/history.ts'
import { keepTurnGames } from '../history/keep-matches.ts'
import { replayOf } from '../replay/replay-of.ts'
import { openPersisted } from '../storage/local-storage.ts'
import { memoryItem } from '../storage/testing/memory-item.ts'
import { followTurns } from './turns.ts'

const DAY_MS = 24 * 3600_000
const PEOPLE = ['ann', 'ben', 'cat']
let today = 1e12

const flat = (view) => view && { ...view.board, ...view.session }

async function phone(person, deviceId = person, random) {
  const now = () => today
  const store = await openReplica({ deviceId, now })
  const history = openPersisted(memoryItem(), HistorySchema, NO_HISTORY)
  const company = companyOf([person], ...PEOPLE.filter((id) => id !== person).map((id) => [id]))
  const reports = []
  followTurns(store, person, (turn) => reports.push(turn))
  const self = {
    store,
    history,
    reports,
    view: () => flat(self.table.view()),
    send: (input) => self.table.send(self.view().seat, { at: self.view().state.moveNumber, ...input }),
    start: (rival, seat = 'A') =>
      self.table.start({ game: 'gomoku', options: { size: 15, level: 'easy' }, seat, rival }),
    /** Opens the room afresh. */
    async visit() {
      self.table?.close()
      self.table = new TurnTable({ store, deviceId, company, games: GAMES_OF_TURNS, now, random })
      keepTurnGames(self.table, { history, partner: 'room', finalScoreOf: async () => null, now })
      self.table.setShown(true)
      await store.saved()
    },
  }
  await self.visit()
  return self
}

const meet = (a, b) => exchange(a.store, b.store)

/** Ann is one stone short of five. */
async function nearlyWon(seat = 'A') {
  const [ann, ben] = [await phone('ann'), await phone('ben')]
  ann.start('ben', seat)
  meet(ann, ben)
  for (let move = 0; move < (seat === 'A' ? 8 : 9); move++) {
    const mover = (move % 2 === 0) === (seat === 'A') ? ann : ben
    mover.send({ kind: 'place', cell: mover === ann ? move >> 1 : 30 + move * 2 })
    meet(ann, ben)
  }
  return [ann, ben]
}

test('the home screen hears whose turn it is, once for each change, and of an end until it is seen', async () => {
  const [ann, ben, cat] = [await phone('ann'), await phone('ben'), await phone('cat')]
  ben.table.close()
  ann.start('ben')
  ann.send({ kind: 'took-hint' })
  ann.send({ kind: 'place', cell: 0 })
  for (const other of [ben, cat]) meet(ann, other)
  ann.send({ kind: 'resign' })
  meet(ann, ben)
  const turn = (person, over = false) => ({ game: 'gomoku', person, over })
  expect(ann.reports.slice(0, 3)).toEqual([null, turn('ann'), turn('ben')])
  expect(ben.reports).toEqual([null, turn('ben'), turn('ben', true)])
  await ben.visit()
  expect([ann.reports.at(-1), ben.reports.at(-1), cat.reports, cat.view()]).toEqual([
    null,
    null,
    [null],
    null,
  ])
})

test.each(['A', 'B'])('a win in seat %s and a resignation made apart end in one result', async (seat) => {
  const [ann, ben] = await nearlyWon(seat)
  ann.send({ kind: 'place', cell: 4 })
  today += DAY_MS
  ben.send({ kind: 'resign' })
  expect([ann, ben].map(({ view }) => view().outcome.reason)).toEqual(['five', 'resigned'])
  today += DAY_MS
  meet(ann, ben)
  await ann.visit()
  await ben.visit()
  const { outcome, endedAt, grid, game } = ann.view()
  expect(outcome).toEqual({ winner: seat, reason: seat === 'A' ? 'five' : 'resigned' })
  expect(today - endedAt).toBe(seat === 'A' ? 2 * DAY_MS : DAY_MS)
  for (const { history } of [ann, ben]) {
    expect(history.get().matches).toMatchObject([{ outcome, endedAt, grid }])
    expect(replayOf(game, history.get().matches[0])).not.toBeNull()
  }
  expect(ben.history.get().standings).toMatchObject([{ rival: 'ann', won: 0, lost: 1 }])
})

test('a game that was cleared from the history stays cleared', async () => {
  const [ann] = await nearlyWon()
  ann.send({ kind: 'place', cell: 4 })
  await vi.waitFor(() => expect(ann.history.get().matches).toHaveLength(1))
  ann.history.update((history) => ({ ...history, matches: [] }))
  await ann.visit()
  expect(ann.history.get().matches).toEqual([])
})

test('a board that was put away opens by itself again only when the rival has moved', async () => {
  const [ann, ben] = await nearlyWon()
  ben.table.leave()
  await ben.visit()
  expect([ben.view(), ben.table.entries()[0].prospect]).toEqual([null, 'their-turn'])
  ann.send({ kind: 'place', cell: 99 })
  meet(ann, ben)
  expect(ben.view().tick).toBe(9)
})

test('two who start at once get one game, and two who have moved apart lose neither', async () => {
  for (const moves of [false, true]) {
    const [ann, ben] = [await phone('ann'), await phone('ben')]
    ann.start('ben')
    ben.start('ann')
    if (moves) for (const each of [ann, ben]) each.send({ kind: 'place', cell: 0 })
    meet(ann, ben)
    expect(ann.table.entries()).toHaveLength(moves ? 2 : 1)
    expect(ann.view().id === ben.view().id).toBe(!moves)
  }
})

test('a result is seen before the rematch that followed it', async () => {
  const [ann, ben] = await nearlyWon()
  ben.table.close()
  ann.send({ kind: 'place', cell: 4 })
  ann.table.rematch()
  meet(ann, ben)
  await ben.visit()
  expect(ben.view()).toMatchObject({ phase: 'over', rematch: { A: true } })
  ben.table.rematch()
  expect(ben.view()).toMatchObject({ id: ann.view().id, state: { first: 'B' }, tally: { A: 1, B: 0 } })
})

test.each([true, false])('old games are cleared away and still count (seen by both: %s)', async (seen) => {
  const [ann, ben] = [await phone('ann'), await phone('ben')]
  const sizes = []
  for (let round = 0; round < 14; round++) {
    ann.start('ben')
    ann.send({ kind: 'resign' })
    if (seen) meet(ann, ben)
    if (seen) meet(ann, ben)
    sizes.push(ann.store.entries().length)
  }
  expect(sizes.at(-1)).toBe(sizes[seen ? 0 : 8])
  expect(ann.view().tally).toEqual({ A: 0, B: 14, draws: 0 })
})

test('what is malformed counts for nothing, and stray keys go when they are old', async () => {
  const [ann] = await nearlyWon()
  const { id, grid } = ann.view()
  await ann.store.transact((writes) => {
    writes.put('game/bad', { game: 'gomoku' })
    writes.put(`move/${id}/9/A/x`, { input: { kind: 'place', at: 8, cell: -1 }, time: today })
    writes.put(`move/${id}/ten/A/x`, { input: { kind: 'resign' }, time: today })
    writes.put(`move/${id}/11/C/x`, { input: { kind: 'resign' }, time: today })
    writes.put(`move/${id}/12/A/x`, 'resign')
    writes.put('move/gone/1/A/x', { input: { kind: 'resign' }, time: today })
  })
  await ann.visit()
  expect(ann.table.entries()).toMatchObject([{ view: { board: { grid, outcome: null } } }])
  expect(ann.store.get('move/gone/1/A/x')).toBeDefined()
  today += 31 * DAY_MS
  await ann.visit()
  expect([ann.store.get('move/gone/1/A/x'), ann.view().grid]).toEqual([undefined, grid])
})

test('moves, takebacks and resignations made apart on three devices come to one game', async () => {
  const done = { takebacks: 0, overruled: 0, endings: new Set() }
  for (let seed = 1; seed <= effort({ quick: 12, full: 200 }); seed++) {
    const random = prng.create(seed)
    const below = (bound) => prng.int32(random, 0, bound - 1)
    const bits = () => below(2 ** 30)
    const phones = [
      await phone('ann', 'ann', bits),
      await phone('ann', 'tablet', bits),
      await phone('ben', 'ben', bits),
    ]
    phones[0].start('ben', below(2) ? 'A' : 'B')
    for (const other of phones.slice(1)) meet(phones[0], other)
    for (let step = 0; step < 120; step++) {
      const actor = prng.oneOf(random, phones)
      const { state, seat } = actor.view()
      actor.send(below(150) === 0 ? { kind: 'resign' } : subject.randomInput(state, seat, below))
      const hearer = prng.oneOf(random, phones)
      const before = hearer.view().state.stones
      pull(hearer.store, prng.oneOf(random, phones).store)
      if (before.some((cell, index) => hearer.view().state.stones[index] !== cell)) done.overruled++
    }
    phones[below(3)].send({ kind: 'resign' })
    for (const other of [1, 2, 1]) meet(phones[0], phones[other])

    // A device that has seen no step of it must come to the same.
    const fresh = await phone('ben', 'new', bits)
    meet(fresh, phones[0])
    const { state, outcome, endedAt, recording, game } = fresh.view()
    for (const each of phones) {
      expect(each.view(), `seed ${seed}`).toMatchObject({ state, outcome, endedAt, recording })
      await each.visit()
      for (const kept of each.history.get().matches) {
        expect(kept.outcome, `seed ${seed}`).toEqual(outcome)
        expect(replayOf(game, kept).stateAt(recording.ticks), `seed ${seed}`).toEqual(state)
      }
    }
    expect(phones[2].history.get().matches, `seed ${seed}`).toHaveLength(1)
    done.takebacks += recording.inputs.filter(([, , { kind }]) => kind === 'allow').length
    done.endings.add(outcome.winner)
  }
  expect(Math.min(done.takebacks, done.overruled, done.endings.size)).toBeGreaterThan(1)
}, 120_000)
