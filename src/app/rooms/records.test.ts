import { describe, expect, test } from 'vitest'
import { createProfile } from '../profile/profile.ts'
import { memoryArea } from '../storage/testing/memory-item.ts'
import { addInvite, isOpen } from './invites.ts'
import { titleOf } from './people.ts'
import { openRecords, refreshRecords } from './records.ts'
import { createRoom, listed } from './room.ts'

const bob = { id: 'bob-device', name: 'Bob', secret: 'secret of bob', invite: 'token of bob' }
const cy = {
  id: 'cy-device',
  name: 'Cy',
  secret: 'secret of cy',
  invite: 'other',
  ownId: 'my-old-id',
  nickname: 'Gran',
}

function release1(fields) {
  return memoryArea({
    'tandem.profile': { ...createProfile(), deviceId: 'my-device', name: 'Ada', ...fields },
  })
}

const titlesIn = (area) => listed(openRecords(area).rooms.all()).map((room) => titleOf(room))

describe("release 1's profile", () => {
  test('gives a room of two for each partner, in their order and under their ids', () => {
    const area = release1({ partners: [cy, bob] })
    openRecords(area)
    const { rooms, profile } = openRecords(area)
    expect(listed(rooms.all())).toMatchObject([
      { id: cy.id, secret: cy.secret, deviceId: 'my-old-id', person: 'my-old-id' },
      { id: bob.id, secret: bob.secret, deviceId: 'my-device', person: 'my-device' },
    ])
    expect([titlesIn(area), profile.get().partners]).toEqual([['Gran', 'Bob'], []])
  })

  test('keeps its open invites open, and its spent ones spent', () => {
    const invites = [
      { token: bob.invite, expiresAt: 9 },
      { token: 'fresh token', expiresAt: 9 },
      { token: 'return token', expiresAt: 9, rejoins: bob.id },
    ]
    const records = openRecords(release1({ partners: [bob], invites }))
    expect(records.invites.all().filter((invite) => isOpen(invite, records.rooms.all(), 0))).toMatchObject([
      { token: 'fresh token' },
      { token: 'return token', room: bob.id, person: bob.id, secret: bob.secret },
    ])
  })

  test.each(['name', 'invite', 'nickname', 'stranger'])(
    "loses no pairing to a partner's damaged %s",
    (field) => {
      expect(titlesIn(release1({ partners: [{ ...bob, [field]: null }, cy] }))).toEqual([
        field === 'name' ? 'Someone' : 'Bob',
        'Gran',
      ])
    },
  )

  test.each(['name', 'soloSecret', 'soloGame', 'invites', 'bests', 'format'])(
    'nor to its own damaged %s',
    (field) => {
      const area = release1({ partners: [bob], [field]: { damaged: true } })
      expect([titlesIn(area), openRecords(area).profile.get().deviceId]).toEqual([['Bob'], 'my-device'])
    },
  )

  test('keeps a partner that cannot be read', () => {
    const damaged = { ...bob, secret: null }
    const area = release1({ partners: [damaged, cy] })
    expect([titlesIn(area), openRecords(area).profile.get().partners]).toEqual([['Gran'], [damaged]])
  })

  test('keeps its partners until their rooms are saved', () => {
    const area = release1({ partners: [bob] })
    area.full = true
    const records = openRecords(area)
    expect(records.rooms.all()).toHaveLength(1)
    expect(area.item('tandem.profile').read().partners).toEqual([bob])
    area.full = false
    refreshRecords(records)
    expect(titlesIn(area)).toEqual(['Bob'])
  })
})

describe('rooms', () => {
  const room = (id) => createRoom({ id, secret: id, deviceId: 'my-device', title: id })

  test("one tab's change costs no room that another has added", () => {
    const area = memoryArea()
    const [one, other] = [openRecords(area), openRecords(area)]
    one.rooms.put(room('first'))
    other.rooms.put(room('second'))
    one.rooms.update('first', (first) => ({ ...first, usedAt: 1 }))
    expect(titlesIn(area)).toEqual(['first', 'second'])
  })

  test.each(Object.keys(room('any')).filter((key) => !['id', 'secret', 'deviceId', 'person'].includes(key)))(
    'a damaged %s costs no room',
    (field) => {
      expect(titlesIn(memoryArea({ 'tandem.room.one': { ...room('one'), [field]: [null] } }))).toHaveLength(1)
    },
  )

  test('one that cannot be read costs no other, and is left alone', () => {
    const area = memoryArea({ 'tandem.room.one': { id: 'one' }, 'tandem.room.two': room('two') })
    expect([titlesIn(area), area.item('tandem.room.one').read()]).toEqual([['two'], { id: 'one' }])
  })
})

test('the newest eight invites are kept, and an ended one is answered for a week', () => {
  const { invites } = openRecords(memoryArea())
  const add = (at) => addInvite(invites, { token: `${at}`.padStart(6, '0'), secret: '' }, at)
  for (let at = 0; at < 10; at++) add(at)
  expect(invites.all().map(({ createdAt }) => createdAt)).toEqual([2, 3, 4, 5, 6, 7, 8, 9])
  add(7 * 86_400_000)
  expect(invites.all()).toHaveLength(9)
  add(8 * 86_400_000)
  expect(invites.all()).toHaveLength(2)
})
