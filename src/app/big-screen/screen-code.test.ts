import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { pass, soon } from '../../group/testing/household.ts'
import { SimulatedNetwork } from '../../testing/simulated-network.ts'
import { peopleOf, titleOf } from '../rooms/people.ts'
import { isScreen } from '../rooms/room.ts'
import { Browser } from '../rooms/testing/browsers.ts'
import { GRACE_MS, hideCode, makeScreenRoom, showCode, SHOWN_MS, withdrawCodes } from './screen-code.ts'

// Simulated seconds of key agreements take real ones on a busy machine.
vi.setConfig({ testTimeout: 120_000 })

let network, tv, id
const device = (name) => new Browser(network, { mailbox: false }).openTab(name)
const show = () => showCode(tv.records, id, Date.now())
const namesOf = (people) => people.map(({ name }) => name).sort()

beforeEach(() => {
  vi.useFakeTimers()
  network = new SimulatedNetwork()
  tv = device('Television')
  id = makeScreenRoom(tv.records, Date.now())
})
afterEach(() => vi.useRealTimers())

test('all who scan one code at once get in, until the room is full', async () => {
  const code = show()
  const phones = Array.from({ length: 8 }, (_, at) => device(`Phone ${at}`))
  const outcomes = await soon(Promise.all(phones.map((phone) => phone.join(code))))

  expect(outcomes.filter(({ room }) => room !== id)).toEqual([{ problem: 'INVITE_SPENT' }])
  expect(peopleOf(tv.rooms[0]).players).toHaveLength(7)
  expect(show()).toBeUndefined()
})

test('two who claim a member’s id each get one of their own, and a member who scans again stays one', async () => {
  const [code, ann] = [show(), device('Ann')]
  await soon(ann.join(code))
  for (const name of ['Eve', 'Mal']) await soon(device(name).join(code, { id: ann.rooms[0].deviceId, name }))
  expect(await soon(ann.join(code))).toEqual({ room: id })
  expect(namesOf(peopleOf(tv.rooms[0]).players)).toEqual(['Ann', 'Eve', 'Mal'])
})

test('a code outlasts a reload, and ends soon after it has left the screen', async () => {
  const first = show()
  tv.kill()
  tv = tv.browser.openTab()
  expect([makeScreenRoom(tv.records, Date.now()), show()]).toEqual([id, first])

  vi.setSystemTime(first.createdAt + SHOWN_MS)
  const second = show()
  expect(second.token).not.toBe(first.token)
  expect(await soon(device('Ann').join(first))).toEqual({ room: id })
  expect(makeScreenRoom(tv.records, Date.now())).not.toBe(id)

  hideCode(tv.records, id, Date.now())
  expect(await soon(device('Ben').join(second))).toEqual({ room: id })
  vi.setSystemTime(Date.now() + GRACE_MS)
  const late = device('Late')
  for (const code of [first, second]) expect(await soon(late.join(code))).toEqual({ problem: 'INVITE_SPENT' })
  const third = show()
  withdrawCodes(tv.records, id)
  expect(await soon(late.join(third))).toEqual({ problem: 'INVITE_SPENT' })
})

test('a screen is no player, from the welcome on and while it is off, until it says so', async () => {
  const [code, ann, ben] = [show(), device('Ann'), device('Ben')]
  const atOnce = await soon(ann.join(code).then(() => ann.rooms[0]))
  expect([peopleOf(atOnce).players, titleOf(atOnce)]).toEqual([[], 'Big screen'])
  await pass(3000)
  tv.kill()

  // Ben hears of the screen from Ann alone.
  await soon(ben.join(ann.invite(id)))
  await pass(3000)
  const { others, players } = ben.room().view().people
  expect([namesOf(others), namesOf(players), titleOf(ben.rooms[0])]).toEqual([
    ['Ann', 'Television'],
    ['Ann'],
    'Ann',
  ])

  tv = tv.browser.openTab()
  await pass(3000)
  expect(isScreen(tv.rooms[0])).toBe(true)
  tv.room().setScreen(false)
  await pass(3000)
  expect([isScreen(tv.rooms[0]), namesOf(ben.room().view().people.players)]).toEqual([
    false,
    ['Ann', 'Television'],
  ])
})

test('someone whose laptop is a screen still plays, and is there only when their phone is', async () => {
  const [ann, ben, laptop] = [device('Ann'), device('Ben'), device('Laptop')]
  const { room } = await soon(ben.join(ann.invite()))
  await soon(laptop.join(ann.invite(room, ann.rooms[0].person)))
  await pass(3000)
  laptop.room().setScreen(true)
  laptop.hub.visit(room)
  await pass(3000)
  expect(ben.room().view().people.players).toMatchObject([
    { name: 'Ann', presence: 'online', screens: [laptop.rooms[0].deviceId] },
  ])
})

test('a screen and its only phone that pair anew get a room to play in', async () => {
  const ann = device('Ann')
  await soon(ann.join(show()))
  const { room } = await soon(ann.join(tv.invite()))
  expect(isScreen(tv.records.rooms.get(room))).toBe(false)
})
