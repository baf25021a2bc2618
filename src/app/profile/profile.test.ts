import { describe, expect, it } from 'vitest'
import { testSlot } from '../test-slot.ts'
import { openProfileStore } from './profile-store.ts'
import {
  createProfile,
  openInvite,
  pairedBy,
  withInvite,
  withName,
  withNickname,
  withoutPartner,
  withPartner,
  shownName,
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
    const slot = testSlot()
    expect(openProfileStore(slot).get()).toEqual(openProfileStore(slot).get())
  })

  it.each([null, 'text', { format: 1 }, { ...createProfile(), deviceId: '../' }])(
    'replaces damaged data',
    (data) => {
      const slot = testSlot(data)
      const profile = openProfileStore(slot).get()
      expect(profile.deviceId).toMatch(/^[\da-f]{24}$/)
      expect(slot.read()).toEqual(profile)
    },
  )

  it('never overwrites a newer format', () => {
    const slot = testSlot({ format: 2 })
    const store = openProfileStore(slot)
    store.update((profile) => withName(profile, 'Ada'))
    expect([store.get().name, store.isSaved(), slot.read()]).toEqual(['Ada', false, { format: 2 }])
  })

  it('works in memory while storage is full, and saves it all afterwards', () => {
    const slot = testSlot()
    const store = openProfileStore(slot)
    slot.full = true
    store.update((profile) => withName(profile, 'Ada'))
    expect(store.isSaved()).toBe(false)
    slot.full = false
    store.update((profile) => withPartner(profile, bob))
    expect(slot.read()).toMatchObject({ name: 'Ada', partners: [bob] })
  })

  it('keeps what another tab wrote', () => {
    const slot = testSlot()
    const [one, other] = [openProfileStore(slot), openProfileStore(slot)]
    other.update((profile) => withPartner(profile, bob))
    one.update((profile) => withName(profile, 'Ada'))
    other.refresh()
    expect(other.get()).toMatchObject({ name: 'Ada', partners: [bob] })
  })
})
