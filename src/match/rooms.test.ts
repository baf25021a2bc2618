import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { deferred } from '../group/promises.ts'
import { companyOf, diaryGame, Players } from '../testing/players.ts'

const COUNTDOWN_MS = 2100
const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const diary = (seat, rival, ticks = 10_000) => ({ game: 'diary', options: { ticks }, seat, rival })

const PEOPLE = [['device-alice', 'device-alice2'], ['device-bob', 'device-bob2'], ['device-carol']]

let players
beforeEach(() => {
  vi.useFakeTimers()
  players = new Players([{ game: diaryGame }])
})
afterEach(() => vi.useRealTimers())

async function arrive(...names) {
  const devices = []
  for (const name of names) {
    const own = PEOPLE.find((ids) => ids.includes(`device-${name}`))
    devices.push(await players.sit(name, companyOf(own, ...PEOPLE.filter((ids) => ids !== own))))
  }
  await pass(1000)
  return devices
}

async function win(winner, loser) {
  winner.controls.takeSeat(diary('A', loser.id))
  await pass(300)
  loser.controls.leave()
  await pass(300)
}

test('two of three play, and the third is told who, and whether they are still there', async () => {
  const [alice, bob, carol] = await arrive('alice', 'bob', 'carol')
  carol.controls.takeSeat(diary('B', bob.id))
  await pass(COUNTDOWN_MS + 500)
  expect([alice.view().seat, bob.view().phase, carol.view().seat]).toEqual([null, 'playing', 'B'])
  expect(alice.controls.occupancy()).toMatchObject({
    players: { A: bob.id, B: carol.id },
    attended: true,
    ours: null,
  })

  carol.host.crash()
  await pass(15_000)
  expect(alice.controls.occupancy().attended).toBe(false)
  alice.controls.takeSeat(diary('B', bob.id))
  await pass(500)
  expect(bob.view()).toMatchObject({ players: { A: bob.id, B: alice.id }, phase: 'countdown' })
  expect([alice, bob, carol].map(({ id }) => alice.store.get(id))).toEqual(['B', 'A', undefined])
})

test('each pair has a tally of its own, whoever has played in between', async () => {
  const [alice, bob, carol] = await arrive('alice', 'bob', 'carol')
  await win(alice, bob)
  await win(alice, carol)
  expect([alice.view().tally, bob.view().seat]).toEqual([{ A: 1, B: 0, draws: 0 }, null])
  await win(carol, bob)
  await win(bob, alice)
  expect(alice.view().tally).toEqual({ A: 1, B: 1, draws: 0 })
  expect(carol.controls.standings()).toEqual([
    { person: alice.id, played: 3, won: 2, points: 2 },
    { person: carol.id, played: 2, won: 1, points: 1 },
    { person: bob.id, played: 3, won: 1, points: 1 },
  ])
})

test.each(['alice', 'bob'])('a new phone of %s’s finds the seat empty, and plays on', async (name) => {
  const [alice, bob] = await arrive('alice', 'bob')
  await win(alice, bob)
  alice.controls.takeSeat(diary('A', bob.id))
  await pass(COUNTDOWN_MS + 500)
  const [lost, rival] = name === 'alice' ? [alice, bob] : [bob, alice]
  lost.host.crash()
  const { tick, seat } = lost.view()
  const [next] = await arrive(`${name}2`)
  await pass(COUNTDOWN_MS + 500)
  expect(next.view()).toMatchObject({ seat, phase: 'playing', tally: { A: 1, B: 0 } })
  expect(next.shown[0].tick).toBeGreaterThanOrEqual(tick)
  expect(rival.view().tick).toBeGreaterThan(tick + 3)
  expect([rival.store.get(lost.id), rival.store.get(next.id)]).toEqual([undefined, seat])
})

test.each(['alice', 'bob'])('a second device of %s’s plays only when asked, and then alone', async (name) => {
  const [alice, bob] = await arrive('alice', 'bob')
  const [second] = await arrive(`${name}2`)
  const [first, rival] = name === 'alice' ? [alice, bob] : [bob, alice]
  first.controls.takeSeat(diary(name === 'alice' ? 'A' : 'B', rival.id))
  await pass(COUNTDOWN_MS + 500)
  expect([second.view().seat, second.controls.occupancy().ours]).toEqual([null, 'elsewhere'])

  const { seat } = first.view()
  second.controls.takeOver()
  await pass(COUNTDOWN_MS + 1000)
  first.controls.send(seat, 1)
  second.controls.send(seat, 3)
  await pass(500)
  expect(rival.view().state[seat].map(([, heading]) => heading)).toEqual([3])

  // Nobody may be looking at the first.
  second.host.crash()
  await pass(3000)
  expect([first.view().seat, first.controls.occupancy().ours]).toEqual([null, 'elsewhere'])
})

test('a match that release 1 stored goes on, also on a new phone, and its results count', async () => {
  const [alice, bob] = await arrive('alice', 'bob')
  const record = { id: 'old', game: 'diary', options: { ticks: 999 }, seed: 1, round: 0, attachment: null }
  await alice.store.transact((writes) => {
    writes.put('match', { ...record, lineup: 'two-devices', results: [['diary', bob.id, 2]] })
    writes.put(alice.id, 'A')
    writes.put(bob.id, 'B')
  })
  await pass(COUNTDOWN_MS + 500)
  bob.host.crash()
  const [next] = await arrive('bob2')
  expect(next.view()).toMatchObject({ id: 'old', seat: 'B', phase: 'countdown' })
  next.controls.takeSeat(diary('A', alice.id))
  await pass(300)
  expect(alice.view().tally).toEqual({ A: 2, B: 0, draws: 0 })
  expect(alice.controls.standings()[0]).toEqual({ person: bob.id, played: 2, won: 2, points: 2 })
})

test('a seat for the next match goes to one device, and is free again when that has gone', async () => {
  const all = await arrive('alice', 'bob', 'carol')
  const sitters = ({ controls }) => ['A', 'B'].map((seat) => controls.seating.offers()[seat]?.device)
  for (const { controls } of all.slice(0, 2)) controls.seating.sit('A', diary())
  await pass(300)
  const [winner] = sitters(all[2])
  expect(all.map(sitters)).toEqual(all.map(() => [expect.stringContaining(winner), undefined]))
  all.find(({ id }) => id === winner).host.crash()
  await pass(15_000)
  expect(sitters(all[2])).toEqual([undefined, undefined])
})

test('a restart can be refused, asked for again, withdrawn, and agreed to', async () => {
  const [alice, bob] = await arrive('alice', 'bob')
  alice.controls.takeSeat(diary('A', bob.id))
  const after = async (act) => {
    await pass(200)
    act()
    await pass(200)
    const restarts = new Set(alice.shown.map(({ id }) => id)).size - 1
    return [bob.view().refused, alice.view().rematch.B, restarts]
  }
  expect(await after(bob.controls.rematch)).toEqual([false, true, 0])
  expect(await after(alice.controls.declineRematch)).toEqual([true, false, 0])
  expect(await after(bob.controls.rematch)).toEqual([false, true, 0])
  expect(await after(bob.controls.declineRematch)).toEqual([false, false, 0])
  expect(await after(alice.controls.rematch)).toEqual([false, false, 0])
  expect(await after(bob.controls.rematch)).toEqual([false, false, 1])
})

test('closing a table forfeits nothing, and the rival knows that no rematch would be answered', async () => {
  const [alice, bob] = await arrive('alice', 'bob')
  alice.controls.takeSeat(diary('A', bob.id))
  await pass(500)
  expect(alice.view().rematchAwaits).toEqual(['B'])
  await bob.controls.close()
  await pass(200)
  expect(alice.view()).toMatchObject({ rematchAwaits: null, phase: 'paused', outcome: null })
})

test('a table has closed only once its last write is on disk', async () => {
  const [alice, bob] = await arrive('alice', 'bob')
  alice.controls.takeSeat(diary('A', bob.id))
  await pass(500)
  const { replica } = await alice.group.openShared('distributed_db')
  const disk = deferred()
  vi.spyOn(replica, 'saved').mockReturnValue(disk.promise)
  const closed = vi.fn()
  void alice.controls.close().then(closed)
  await pass(100)
  expect(closed).not.toHaveBeenCalled()
  disk.resolve()
  await pass(0)
  expect(closed).toHaveBeenCalled()
})
