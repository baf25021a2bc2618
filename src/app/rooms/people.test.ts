import { afterEach, expect, test, vi } from 'vitest'
import { hasCompany, listOfNames, peopleOf } from './people.ts'
import { createRoom } from './room.ts'

afterEach(() => vi.unstubAllGlobals())

test('a big screen is company, also as one’s own second device, and a second phone is not', () => {
  const ann = { id: 'ann', name: 'Ann', devices: ['ann'] }
  const withPeople = (...people) =>
    hasCompany(peopleOf(createRoom({ id: 'room', secret: 's', deviceId: 'ann', people })))
  expect(withPeople(ann, { id: 'tv', name: '', devices: ['tv'], screens: ['tv'] })).toBe(true)
  expect(withPeople({ ...ann, devices: ['ann', 'tv'], screens: ['tv'] })).toBe(true)
  expect(withPeople({ ...ann, devices: ['ann', 'tablet'] })).toBe(false)
})

test('a Chinese list sets Latin names off by a space', async () => {
  const people = [{ name: '小明' }, { name: 'Ann' }, { name: 'Ben' }]
  expect(listOfNames(people.slice(0, 2))).toBe('小明 and Ann')

  vi.resetModules()
  vi.stubGlobal('document', {})
  vi.stubGlobal('navigator', { languages: ['zh-CN'] })
  const chinese = await import('./people.ts')
  expect(chinese.listOfNames(people)).toBe('小明、Ann 和 Ben')
})
