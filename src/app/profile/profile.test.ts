import { describe, expect, it } from 'vitest'
import { memoryItem } from '../storage/testing/memory-item.ts'
import {
  bestOf,
  createProfile,
  openInvite,
  openProfileStore,
  pairedBy,
  shownName,
  withInvite,
  withName,
  withNickname,
  withoutPartner,
  withPartner,
  withScore,
} from './profile.ts'

const bob = { id: 'bob-device', name: 'Bob', secret: 'secret', invite: 'first' }

describe('a profile', () => {
  it('tidies a name, cuts it between characters and refuses a blank one', () => {
    const profile = createProfile()
    expect(withName(profile, '  Ada \n L ').name).toBe('Ada L')
    expect(withName(profile, '🦊'.repeat(30)).name).toBe('🦊'.repeat(24))
    expect(withName(profile, '  ').name).toBe(profile.name)
  })

  it('lists each partner once, the most recent first', () => {
    const carol = { ...bob, id: 'carol-device', invite: 'second' }
    const renamed = { ...bob, name: 'Robert' }
    expect([bob, carol, renamed].reduce(withPartner, createProfile()).partners).toEqual([renamed, carol])
  })

  it('keeps a name given here when the partner changes theirs, until it is cleared', () => {
    const named = withNickname(withPartner(createProfile(), bob), bob.id, ' Grandpa ')
    const later = withPartner(named, { ...bob, name: 'Robert' })
    expect(later.partners.map(shownName)).toEqual(['Grandpa'])
    expect(withNickname(later, bob.id, '').partners.map(shownName)).toEqual(['Robert'])
  })

  it('withdraws the invites of a forgotten partner, and no others', () => {
    const invited = withInvite(
      withInvite(createProfile(), { token: 'first' }, 0),
      { token: 'again', rejoins: bob.id },
      0,
    )
    const profile = withoutPartner(withPartner(withInvite(invited, { token: 'open' }, 0), bob), bob)
    expect(profile).toMatchObject({ partners: [], invites: [{ token: 'open' }] })
  })

  it('lets no stranger push a partner off a full list', () => {
    const crowd = Array.from({ length: 25 }, (_, index) => ({ ...bob, id: `device-${index}` }))
    const full = crowd.reduce(withPartner, createProfile())
    expect(full.partners).toHaveLength(20)
    expect(withPartner(full, { ...bob, stranger: true }).partners.slice(1)).toEqual(full.partners)
  })

  it('keeps an invite open until it expires or is used', () => {
    const profile = withInvite(createProfile(), { token: 'first' }, 0)
    expect(openInvite(profile, 1)?.token).toBe('first')
    expect(openInvite(profile, 3_600_000)).toBeUndefined()
    expect(openInvite(withPartner(profile, bob), 1)).toBeUndefined()
  })

  it('keeps the first secret that an invite was given', () => {
    const offers = [undefined, 'one', 'another'].map((secret) => ({ token: 'first', secret }))
    const profile = offers.reduce((before, offer) => withInvite(before, offer, 0), createProfile())
    expect(profile.invites).toMatchObject([{ token: 'first', secret: 'one' }])
  })

  it('answers a spent invite for ten minutes', () => {
    const profile = withInvite(withPartner(createProfile(), bob), { token: 'first' }, 0)
    expect(profile.invites).toEqual([{ token: 'first', expiresAt: 600_000 }])
    expect(pairedBy(profile, 'first')).toEqual(bob)
  })

  it('does not reopen a spent invite when its partner pairs again', () => {
    const profile = withPartner(withInvite(createProfile(), { token: 'first' }, 0), bob)
    expect(openInvite(withPartner(profile, { ...bob, invite: 'second' }), 1)).toBeUndefined()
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
    store.update((profile) => withPartner(profile, bob))
    expect(item.read()).toMatchObject({ name: 'Ada', partners: [bob] })
  })

  it('keeps what another tab wrote', () => {
    const item = memoryItem()
    const [one, other] = [openProfileStore(item), openProfileStore(item)]
    other.update((profile) => withPartner(profile, bob))
    one.update((profile) => withName(profile, 'Ada'))
    other.refresh()
    expect(other.get()).toMatchObject({ name: 'Ada', partners: [bob] })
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

it('compares only within a category, and shows the one played last', () => {
  const profile = after('higher', ['small', 9], ['large', 50], ['small', 1])
  expect(profile.bests).toHaveLength(2)
  expect(bestOf(profile, 'g')).toMatchObject({ category: 'small', value: 9 })
  expect(bestOf(profile, 'other')).toBeUndefined()
})
