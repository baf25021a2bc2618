import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { GAMES_OF_TURNS } from '../../games/of-turns.ts'
import { pass, soon } from '../../group/testing/household.ts'
import { TurnTable } from '../../match/turns/turn-table.ts'
import { companyOf } from '../../testing/players.ts'
import { SimulatedNetwork } from '../../testing/simulated-network.ts'
import { withName } from '../profile/profile.ts'
import { isOpen, spendInvite } from './invites.ts'
import { titleOf } from './people.ts'
import { Browser } from './testing/browsers.ts'

// Simulated seconds of key agreements take real ones on a busy machine.
vi.setConfig({ testTimeout: 120_000 })

let network
beforeEach(() => {
  vi.useFakeTimers()
  network = new SimulatedNetwork()
})
afterEach(() => vi.useRealTimers())

const phone = (name, options) => new Browser(network, options).openTab(name)
const notesOf = (tab, id) => tab.room(id).stores.notes.store
const keysOf = (tab, id) =>
  notesOf(tab, id)
    .entries()
    .map(([key]) => key)
const namesOf = (tab, kind = 'others') =>
  tab
    .room()
    .view()
    .people[kind].map(({ name }) => name)
    .sort()
const presenceIn = (tab, id) => tab.room(id).view().people.others[0].presence

async function join(joiner, invite, device) {
  const outcome = await soon(joiner.join(invite, device))
  await pass(3000)
  return outcome.room ?? outcome.problem
}

async function pair(options) {
  const [ann, ben] = [phone('Ann', options), phone('Ben', options)]
  const id = await join(ben, ann.invite())
  await notesOf(ann).put('milk', 1)
  await pass(2000)
  return { ann, ben, id, benId: ben.rooms[0].person }
}

describe('no pairing costs a room', () => {
  test('one side forgets the other, and they pair again', async () => {
    const { ann, ben, id, benId } = await pair()
    ben.forget(id)
    await pass(5000)
    expect([ben.records.rooms.all(), await ben.browser.disk.names()]).toEqual([[], []])
    expect([namesOf(ann), namesOf(ann, 'former')]).toEqual([[], ['Ben']])

    const second = await join(ben, ann.invite())
    expect(ann.rooms.map((room) => room.id)).toEqual([second, id])
    expect([keysOf(ann, id), keysOf(ben, second)]).toEqual([['milk'], []])

    expect(await join(ben, ann.invite(id, benId))).toBe(id)
    expect([keysOf(ben, id), ben.rooms[0].person, namesOf(ann)]).toEqual([['milk'], benId, ['Ben']])
  })

  test('two who still share a room keep it', async () => {
    const { ann, ben, id } = await pair()
    expect(await join(ann, ben.invite())).toBe(id)
    expect([ann.rooms.length, ben.rooms.length]).toEqual([1, 1])
  })

  test('a 21st room pushes none out', async () => {
    const ann = phone('Ann', { mailbox: false })
    for (let count = 0; count < 21; count++) {
      const friend = phone(`Friend ${count}`, { mailbox: false })
      await soon(ann.join(friend.invite()))
      friend.kill()
    }
    await pass(1000)
    expect(ann.rooms).toHaveLength(21)
  })

  test('a device that claims a known id gets a room of its own, or an id of its own', async () => {
    const { ann, id, benId } = await pair()
    const other = await join(phone('Eve'), ann.invite(), { id: benId, name: 'Eve' })
    expect(ann.rooms.map((room) => [room.id, titleOf(room)])).toEqual([
      [other, 'Eve'],
      [id, 'Ben'],
    ])

    const second = phone('Eve')
    await join(second, ann.invite(id), { id: benId, name: 'Eve' })
    expect(second.rooms[0].person).not.toBe(benId)
    expect(namesOf(ann)).toEqual(['Ben', 'Eve'])
  })
})

describe('members', () => {
  test('a third person gets all that there is, and everyone learns of everyone', async () => {
    const { ann, ben, id } = await pair()
    const cy = phone('Cy')
    expect(await join(cy, ben.invite(id))).toBe(id)
    expect([ann, ben, cy].map((tab) => titleOf(tab.rooms[0]).split(' and ').sort())).toEqual([
      ['Ben', 'Cy'],
      ['Ann', 'Cy'],
      ['Ann', 'Ben'],
    ])
    expect(keysOf(cy)).toEqual(['milk'])
    expect(await join(cy, ann.invite())).not.toBe(id)
  })

  test('a second device is the same person, and either can change the name', async () => {
    const { ann, ben, id, benId } = await pair()
    const tablet = phone()
    await join(tablet, ben.invite(id, benId))
    expect(tablet.records.profile.get().name).toBe('Ben')
    expect(ann.room().view().people).toMatchObject({
      others: [{ id: benId, devices: { length: 2 } }],
      former: [],
    })
    tablet.records.profile.update((profile) => withName(profile, 'Benedict'))
    await pass(2000)
    expect([namesOf(ann), ben.room().view().people.own.name]).toEqual([['Benedict'], 'Benedict'])
  })

  test('two devices of one person that pair get a room without the partner', async () => {
    const { ben, id, benId } = await pair()
    const tablet = phone()
    await join(tablet, ben.invite(id, benId))
    const own = await join(tablet, ben.invite())
    expect(ben.rooms.map((room) => room.id)).toEqual([own, id])
  })

  test.each([
    ['phone', 'a new person'],
    ['phone', 'the inviter'],
    ['tablet', 'a new person'],
    ['tablet', 'the inviter'],
  ])('a removed %s that is invited as %s comes back as that', async (which, as) => {
    const { ann, ben, id, benId } = await pair()
    const tablet = phone()
    await join(tablet, ben.invite(id, benId))
    const removed = which === 'phone' ? ben : tablet
    await soon(ann.room().remove([removed.rooms[0].deviceId]))
    await pass(5000)
    const person = as === 'the inviter' ? ann.rooms[0].person : undefined
    await join(removed, ann.invite(id, person))
    await notesOf(removed).put('back', 1)
    await pass(5000)
    const [room] = removed.rooms
    expect([room.person, room.removed]).toEqual([person ?? room.deviceId, false])
    expect(room.person).not.toBe(benId)
    expect(ann.rooms[0].people.flatMap(({ devices }) => devices)).toHaveLength(3)
    expect([keysOf(ann), keysOf(removed)]).toEqual(Array(2).fill(['back', 'milk']))
  })

  test('a ninth device is refused', async () => {
    const { ann, id } = await pair({ mailbox: false })
    const invites = Array.from({ length: 7 }, () => ann.invite(id))
    const outcomes = []
    for (const invite of invites) {
      const friend = phone('Friend', { mailbox: false })
      outcomes.push(await join(friend, invite))
      friend.kill()
    }
    expect(outcomes).toEqual([...Array(6).fill(id), 'INVITE_SPENT'])
  })

  test('a removed device is told, gets nothing new, and can be invited back', async () => {
    const { ann, ben, id, benId } = await pair()
    const early = ann.invite(id)
    await soon(ann.room().remove([benId]))
    await notesOf(ann).put('secret', 1)
    await pass(5000)
    expect([ben.rooms[0].removed, keysOf(ben), namesOf(ann, 'former')]).toEqual([true, ['milk'], ['Ben']])
    expect(await join(phone('Cy'), early)).toBe('INVITE_SPENT')

    expect(await join(ben, ann.invite(id, benId))).toBe(id)
    await pass(3000)
    expect([ben.rooms[0].removed, keysOf(ben), namesOf(ann)]).toEqual([false, ['milk', 'secret'], ['Ben']])
  })

  test('a game of turns is no news to a removed device, nor while it waits for someone who has gone', async () => {
    const { ann, ben, id, benId } = await pair()
    const { stores, person, group } = ann.room()
    const table = new TurnTable({
      store: stores.turns.store,
      deviceId: group.deviceId,
      company: companyOf([person], [benId]),
      games: GAMES_OF_TURNS,
      now: Date.now,
    })
    table.start({ game: 'gomoku', options: { size: 15, level: 'easy' }, seat: 'B', rival: benId })
    const awaited = async () => (await pass(5000), [ann, ben].map((tab) => tab.room().view().turn?.person))
    expect(await awaited()).toEqual([benId, benId])
    await soon(ann.room().remove([benId]))
    expect(await awaited()).toEqual([undefined, undefined])
    await join(ben, ann.invite(id, benId))
    expect(await awaited()).toEqual([benId, benId])
  })

  test('a partner who has never been online since is shut out too', async () => {
    const [ann, ben] = [phone('Ann'), phone('Ben')]
    await ben.hub.close()
    await join(ben, ann.invite())
    await soon(ann.room().remove([ben.rooms[0].deviceId]))
    await notesOf(ann).put('secret', 1)
    const later = ben.browser.openTab()
    await pass(5000)
    expect([later.rooms[0].removed, keysOf(later)]).toEqual([true, []])
  })

  test('leaving is finished after a reload half way', async () => {
    const { ben, id } = await pair()
    network.setServerUp(false)
    ben.forget(id)
    await pass(500)
    ben.kill()
    const again = ben.browser.openTab()
    await pass(10_000)
    expect([again.records.rooms.all(), await ben.browser.disk.names()]).toEqual([[], []])
  })
})

describe('Reconnect', () => {
  test('brings a wiped phone back under its name with a new id, and offers to remove the old one', async () => {
    const { ann, ben, id, benId } = await pair()
    ben.kill()
    await pass(10_000)
    const wiped = phone()
    await join(wiped, ann.invite(id, benId))
    expect(wiped.rooms[0]).toMatchObject({ person: benId, deviceId: wiped.records.profile.get().deviceId })
    expect([wiped.records.profile.get().name, namesOf(ann), keysOf(wiped)]).toEqual([
      'Ben',
      ['Ben'],
      ['milk'],
    ])
    expect(ann.rooms[0].replaced).toEqual([benId])

    await soon(ann.room().remove([benId]))
    await pass(3000)
    expect([ann.rooms[0].replaced, namesOf(ann), wiped.rooms[0].removed]).toEqual([[], ['Ben'], false])
  })

  test('ends once the partner is back by themselves', async () => {
    const { ann, ben, id, benId } = await pair()
    ben.kill()
    await pass(10_000)
    const invite = ann.invite(id, benId)
    ben.browser.openTab()
    await pass(3000)
    expect(ann.records.invites.get(invite.id)).toMatchObject({ spent: true, ledTo: id })
    expect(await join(phone('Eve'), invite)).toBe('INVITE_SPENT')
  })

  test.each([
    ['ends once the partner has written since', 'after', true],
    ['outlasts what the partner had written before', 'before', false],
  ])('%s, though the two were never online together', async (_, when, spent) => {
    const { ann, ben, id, benId } = await pair()
    ann.kill()
    let invite = when === 'after' && ann.invite(id, benId)
    await pass(1000)
    ben.addNote(id, 'Here')
    await pass(3000)
    ben.kill()
    await pass(10_000)
    invite ||= ann.invite(id, benId)
    const later = ann.browser.openTab()
    await pass(5000)
    expect([later.notesIn(id), later.records.invites.get(invite.id).spent]).toEqual([['Here'], spent])
  })
})

test('an invite that is withdrawn, or has expired, lets nobody in', async () => {
  const ann = phone('Ann')
  const [withdrawn, old] = [ann.invite(), ann.invite()]
  spendInvite(ann.records.invites, withdrawn.id)
  expect(await join(phone('Ben'), withdrawn)).toBe('INVITE_SPENT')
  expect(isOpen(old, [], Date.now())).toBe(true)
  vi.setSystemTime(Date.now() + 3_600_000)
  expect([await join(phone('Ben'), old), ann.rooms]).toEqual(['INVITE_SPENT', []])
})

test('presence tells waiting from busy from online, and lasts no longer than the page', async () => {
  const { ann, ben, id } = await pair()
  const other = await join(phone('Cy'), ben.invite())
  const seen = async () => (await pass(500), presenceIn(ann, id))
  expect(await seen()).toBe('online')
  const leave = ben.hub.visit(other)
  expect(await seen()).toBe('busy')
  leave()
  ben.hub.visit(id)
  expect(await seen()).toBe('waiting')
  ben.hub.setVisible(false)
  expect(await seen()).toBe('online')
  ben.hub.setVisible(true)
  await seen()

  const second = ben.browser.openTab()
  ben.kill()
  await pass(10_000)
  expect(await seen()).toBe('online')
  second.kill()
  await pass(10_000)
  expect(await seen()).toBe('offline')
  network.setServerUp(false)
  expect(await seen()).toBe('unknown')
})

test('a move reaches the mailbox although the page is gone a moment later', async () => {
  const { ann, ben } = await pair()
  ben.kill()
  await pass(20_000)
  await ann.room().stores.turns.store.put('move', 1)
  await pass(300)
  ann.kill()
  const later = ben.browser.openTab()
  await pass(3000)
  expect(later.room().stores.turns.store.get('move')).toBe(1)
})
