import { expect, test } from 'vitest'
import { createRoom } from '../rooms/room.ts'
import { namesIn, personBehind, resultOf, rivalName } from './describe.ts'

const person = (id, name, devices = [id]) => ({ id, name, devices })
const room = (id, others, more = {}) =>
  createRoom({ id, secret: 's', deviceId: 'ann', people: [person('ann', 'Annie'), ...others], ...more })
const match = (more) => ({ lineup: 'two-devices', seat: 'B', outcome: { winner: null }, ...more })

const rooms = [
  room('three', [person('ben', 'Ben', ['ben-new']), person('cat', 'Cat')]),
  room('ben', [person('ben', 'Ben')], { nicknames: { ben: 'Benny' } }),
]

test('a match’s names are those that its room gives its two people', () => {
  const names = (more) => Object.values(namesIn(match(more), { name: 'Ann' }, rooms)).slice(0, 2)
  expect(names({ partner: 'three', rival: 'cat' })).toEqual(['Cat', 'Annie'])
  expect(names({ partner: 'three', rival: 'ben' })).toEqual(['Ben', 'Annie'])
  expect(names({ partner: 'ben' })).toEqual(['Benny', 'Annie'])
  expect(names({ partner: null })).toEqual(['Stranger', 'Ann'])
})

test('a party has its people’s names, bots that are told apart, and one’s own place', () => {
  const outcome = { winner: 'A', places: { A: 1, B: 3, C: 2, D: 3 } }
  const party = match({ lineup: 'party', partner: 'three', people: { B: 'ann', D: 'cat' }, outcome })
  expect(namesIn(party, { name: 'Ann' }, rooms)).toEqual({
    A: 'Bot A',
    B: 'Annie',
    C: 'Bot C',
    D: 'Cat',
  })
  expect([resultOf(party), resultOf({ ...party, seat: 'A' })]).toEqual(['3rd place', 'Won'])
})

test('over all rooms a person has their nickname, and one id', () => {
  expect([rivalName(rooms, 'ben'), rivalName(rooms, 'dan')]).toEqual(['Benny', 'Past partner'])
  expect(['ben-new', 'ben', 'cat'].map((id) => personBehind(rooms, id))).toEqual(['ben', 'ben', 'cat'])
})
