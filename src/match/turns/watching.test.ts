import { expect, test } from 'vitest'
import { companyOf, diaryGame } from '../../testing/players.ts'
import { exchange, openReplica } from '../../testing/replicas.ts'
import { TurnTable } from './turn-table.ts'

const PEOPLE = ['ann', 'ben', 'cat']
const games = [{ ...diaryGame, tickMs: undefined, toMove: () => 'A' }]

async function phone(person) {
  const store = await openReplica({ deviceId: person })
  const company = companyOf([person], ...PEOPLE.filter((id) => id !== person).map((id) => [id]))
  return { store, table: new TurnTable({ store, deviceId: person, company, games, now: Date.now }) }
}

test('a third person can watch a game of turns, writes nothing, and has it in the room’s table', async () => {
  const [ann, cat] = [await phone('ann'), await phone('cat')]
  ann.table.start({ game: 'diary', options: { ticks: 2 }, seat: 'A', rival: 'ben' })
  ann.table.send('A', 1)
  exchange(ann.store, cat.store)
  expect([cat.table.view(), cat.table.entries(), cat.table.standings()]).toEqual([null, [], []])

  cat.table.open(cat.table.watchable()[0].board.id)
  cat.table.setShown(true)
  cat.table.send('B', 2)
  ann.table.send('A', 3)
  exchange(ann.store, cat.store)
  cat.table.rematch()
  expect(cat.table.view().board).toMatchObject({ seat: null, tick: 2, outcome: { winner: 'A' } })
  expect(cat.store.entries().filter(([key]) => cat.store.describe(key).writer === 'cat')).toEqual([])
  expect(cat.table.standings()).toEqual([
    { person: 'ann', played: 1, won: 1, points: 1 },
    { person: 'ben', played: 1, won: 0, points: 0 },
  ])

  cat.table.start({ game: 'diary', options: { ticks: 2 }, seat: 'B', rival: 'ann' })
  expect(cat.table.view()).toMatchObject({ board: { seat: 'B' }, session: { players: { A: 'ann' } } })
})
