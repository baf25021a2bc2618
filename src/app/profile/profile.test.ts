import { describe, expect, it } from 'vitest'
import { memoryItem } from '../storage/testing/memory-item.ts'
import { bestsOf, createProfile, openProfileStore, withName, withScore } from './profile.ts'

describe('a profile', () => {
  it('tidies a name, cuts it between characters and refuses a blank one', () => {
    const profile = createProfile()
    expect(withName(profile, '  Ada \n L ').name).toBe('Ada L')
    expect(withName(profile, '🦊'.repeat(30)).name).toBe('🦊'.repeat(24))
    expect(withName(profile, '  ').name).toBe(profile.name)
  })
})

describe('the profile store', () => {
  it('is the same device after a reload', () => {
    const item = memoryItem()
    expect(openProfileStore(item).get()).toEqual(openProfileStore(item).get())
  })

  it.each([null, 'text', { format: 1 }, { ...createProfile(), deviceId: '../' }])(
    'replaces damaged data',
    (data) => {
      const item = memoryItem(data)
      const profile = openProfileStore(item).get()
      expect(profile.deviceId).toMatch(/^[\da-f]{24}$/)
      expect(item.read()).toEqual(profile)
    },
  )

  it('never overwrites a newer format', () => {
    const item = memoryItem({ format: 2 })
    const store = openProfileStore(item)
    store.update((profile) => withName(profile, 'Ada'))
    expect([store.get().name, store.isSaved(), item.read()]).toEqual(['Ada', false, { format: 2 }])
  })

  it('works in memory while storage is full, and saves it all afterwards', () => {
    const item = memoryItem()
    const store = openProfileStore(item)
    item.full = true
    store.update((profile) => withName(profile, 'Ada'))
    expect(store.isSaved()).toBe(false)
    item.full = false
    store.update((profile) => ({ ...profile, soloGame: 'maze' }))
    expect(item.read()).toMatchObject({ name: 'Ada', soloGame: 'maze' })
  })

  it('keeps what another tab wrote', () => {
    const item = memoryItem()
    const [one, other] = [openProfileStore(item), openProfileStore(item)]
    other.update((profile) => ({ ...profile, soloGame: 'maze' }))
    one.update((profile) => withName(profile, 'Ada'))
    other.refresh()
    expect(other.get()).toMatchObject({ name: 'Ada', soloGame: 'maze' })
  })
})

function after(better, ...scores) {
  return scores.reduce(
    (profile, [category, value], match) =>
      withScore(profile, { game: 'g', match: `${match}`, category, value }, better),
    createProfile(),
  )
}

it.each([
  ['higher', { value: 9, match: '1' }],
  ['lower', { value: 2, match: '2' }],
])('keeps the first %s value', (better, best) => {
  expect(after(better, ['a', 5], ['a', 9], ['a', 2], ['a', 9], ['a', 2]).bests).toMatchObject([best])
})

it('compares only within a category, and shows every category, the one played last first', () => {
  const profile = after('higher', ['small', 9], ['large', 50], ['small', 1])
  expect(profile.bests).toHaveLength(2)
  expect(bestsOf(profile, 'g')).toMatchObject([
    { category: 'small', value: 9 },
    { category: 'large', value: 50 },
  ])
  expect(bestsOf(profile, 'other')).toEqual([])
})
