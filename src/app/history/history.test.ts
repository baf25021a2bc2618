import { describe, expect, test } from 'vitest'
import { openPersisted } from '../storage/local-storage.ts'
import { memoryItem } from '../storage/testing/memory-item.ts'
import * as history from './history.ts'
import { HistorySchema, MAX_MATCHES, NO_HISTORY, ranking, withMatch, withStanding } from './history.ts'

const recording = { options: {}, seed: 1, round: 0, players: 2, ticks: 9, inputs: [] }
const match = (id, more = {}) => ({
  id,
  endedAt: 1,
  game: 'maze',
  lineup: 'two-devices',
  partner: 'bob',
  seat: 'A',
  outcome: { winner: 'A', reason: 'caught' },
  grid: '0',
  feat: null,
  recording,
  ...more,
})
const keeping = (...matches) => matches.reduce(withMatch, NO_HISTORY)
const ids = ({ matches }) => matches.map(({ id }) => id)

describe('kept matches', () => {
  test("stay cleared while each game's solo store still holds its last", () => {
    const solo = ['maze', 'snake'].map((game) => match(game, { game, lineup: 'alone', partner: null }))
    expect(ids(solo.reduce(withMatch, { ...keeping(...solo), matches: [] }))).toEqual([])
  })

  test('are the most recent ones, newest first', () => {
    const kept = keeping(...Array.from({ length: MAX_MATCHES + 5 }, (_, index) => match(`m${index}`)))
    expect([ids(kept).length, ids(kept)[0], ids(kept).at(-1)]).toEqual([MAX_MATCHES, 'm54', 'm5'])
  })

  test('give way, oldest first, when the recordings outgrow their room', () => {
    const long = (share) => ({
      recording: { ...recording, options: 'x'.repeat(share * history.MAX_RECORDING_CHARACTERS) },
    })
    expect(ids(keeping(match('a'), match('b', long(0.6)), match('c'), match('d', long(0.6))))).toEqual([
      'd',
      'c',
    ])
    expect(keeping(match('a'), match('b', long(1))).matches).toEqual([
      match('b', { recording: null }),
      match('a'),
    ])
  })

  test('are corrected in their place, with their first date', () => {
    const kept = keeping(match('a', { recording: null }), match('b'), match('a', { endedAt: 99 }))
    expect(kept.matches).toEqual([match('b'), match('a')])
  })

  test.each(['bob', null])(
    'do not come back after clearing when their table (%s) is opened again',
    (partner) => {
      const last = match('a', { partner, lineup: partner ? 'two-devices' : 'alone' })
      const cleared = { ...keeping(last, match('stranger', { partner: null })), matches: [] }
      expect(ids(withMatch(cleared, last))).toEqual([])
    },
  )

  test('leave no trace of a forgotten partner', () => {
    const both = keeping(match('a'), match('b', { partner: 'eve' }))
    const before = withStanding(both, { partner: 'bob', won: 1, lost: 0, drawn: 0 })
    const after = history.withoutMatchesOf(before, 'bob')
    expect(ids(after)).toEqual(['b'])
    expect(JSON.stringify(after)).not.toContain('bob')
  })
})

describe('the stored history', () => {
  const open = (item) => openPersisted(item, HistorySchema, NO_HISTORY)

  test('loses only what is damaged', () => {
    const matches = [
      match('a'),
      { id: 7 },
      match('b', { recording: { ticks: -1 } }),
      match('c', { endedAt: 9e15 }),
    ]
    const stored = open(memoryItem({ format: 1, matches, standings: 'none' })).get()
    expect(stored).toEqual({ ...NO_HISTORY, matches: [match('a'), match('b', { recording: null })] })
  })

  test('of a newer version is left untouched', () => {
    const item = memoryItem({ format: 2, games: [1] })
    const store = open(item)
    store.update((before) => withMatch(before, match('a')))
    expect([ids(store.get()), store.isSaved(), item.read()]).toEqual([
      ['a'],
      false,
      { format: 2, games: [1] },
    ])
  })

  test('keeps the matches of two tabs', () => {
    const item = memoryItem()
    for (const [index, tab] of [open(item), open(item)].entries())
      tab.update((before) => withMatch(before, match(`m${index}`)))
    expect(ids(open(item).get())).toEqual(['m1', 'm0'])
  })
})

test('the ranking goes by wins, and equal wins share a place', () => {
  const standings = [
    { partner: 'bob', won: 2, lost: 3, drawn: 1 },
    { partner: 'eve', won: 1, lost: 5, drawn: 0 },
    { partner: 'kim', won: 0, lost: 0, drawn: 2 },
  ]
  expect(ranking(standings)).toEqual([
    { place: 1, partner: 'eve', won: 5, lost: 1, drawn: 0 },
    { place: 2, partner: 'bob', won: 3, lost: 2, drawn: 1 },
    { place: 2, partner: null, won: 3, lost: 8, drawn: 3 },
    { place: 4, partner: 'kim', won: 0, lost: 0, drawn: 2 },
  ])
})

test('the ranking adds up a person over rooms, live and days apart, from release 1 on', () => {
  const { standings } = [
    { partner: 'bob', won: 1, lost: 0, drawn: 0 },
    { partner: 'bob', rival: 'bob', won: 2, lost: 0, drawn: 0 },
    { partner: 'bob', rival: 'bob', daysApart: true, won: 0, lost: 1, drawn: 0 },
    { partner: '~new', rival: 'bob', won: 1, lost: 0, drawn: 1 },
    { partner: '~new', rival: 'eve', won: 0, lost: 2, drawn: 0 },
  ].reduce(withStanding, NO_HISTORY)
  expect(ranking(standings)).toEqual([
    { place: 1, partner: null, won: 3, lost: 3, drawn: 1 },
    { place: 2, partner: 'eve', won: 2, lost: 0, drawn: 0 },
    { place: 3, partner: 'bob', won: 1, lost: 3, drawn: 1 },
  ])
})

test('a match that ended days ago takes its place by date', () => {
  expect(ids(keeping(match('late', { endedAt: 9 }), match('early', { endedAt: 5 })))).toEqual([
    'late',
    'early',
  ])
})
