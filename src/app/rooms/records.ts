import * as v from 'valibot'
import { openProfileStore, type Profile } from '../profile/profile.ts'
import { openCollection, type Collection } from '../storage/collection.ts'
import type { Persisted, StorageArea } from '../storage/local-storage.ts'
import { idOfInvite, Invite, OPEN_INVITE_MS } from './invites.ts'
import { createRoom, Room } from './room.ts'

/** What a browser keeps outside its groups' stores. All its tabs share it. */
export interface Records {
  readonly profile: Persisted<Profile>
  readonly rooms: Collection<Room>
  readonly invites: Collection<Invite>
}

const Maybe = v.fallback(v.optional(v.string()), undefined)

/** As release 1 kept them in the profile. */
const Partner = v.object({
  id: v.string(),
  secret: v.string(),
  name: v.fallback(v.string(), ''),
  invite: Maybe,
  ownId: Maybe,
  ownName: Maybe,
  nickname: Maybe,
  stranger: v.fallback(v.boolean(), false),
})
const OldInvite = v.object({ token: v.string(), expiresAt: v.number(), secret: Maybe, rejoins: Maybe })

export function openRecords(area: StorageArea): Records {
  const records = {
    profile: openProfileStore(area.item('tandem.profile')),
    rooms: openCollection(area, 'tandem.room.', Room),
    invites: openCollection(area, 'tandem.invite.', Invite),
  }
  moveOutOfProfile(records)
  return records
}

/** Takes up what other tabs have written, one of release 1 included, and saves what storage had refused. */
export function refreshRecords(records: Records): void {
  for (const part of [records.profile, records.rooms, records.invites]) part.refresh()
  moveOutOfProfile(records)
}

/** Each partner becomes a room of two. The profile lets go of them only once the rooms are saved. */
function moveOutOfProfile({ profile, rooms, invites }: Records): void {
  const { partners, invites: offered, deviceId: defaultId, name } = profile.get()
  const known = partners.flatMap((each) => v.parse(v.fallback(v.nullable(Partner), null), each) ?? [])
  if (known.length + offered.length === 0) return

  for (const [at, partner] of known.entries()) {
    const { id, secret, invite, nickname, stranger, ownId: deviceId = defaultId, ownName = name } = partner
    if (rooms.all().some((room) => room.secret === secret || room.id === id)) continue
    const people = [
      { id: deviceId, name: ownName, devices: [deviceId] },
      { id, name: partner.name, devices: [id] },
    ]
    const nicknames = nickname ? { [id]: nickname } : {}
    rooms.put(createRoom({ id, secret, deviceId, people, nicknames, invite, stranger, usedAt: -at }))
  }
  for (const each of offered) {
    const invite = v.parse(v.fallback(v.nullable(OldInvite), null), each)
    if (!invite || invites.get(idOfInvite(invite.token))) continue
    const { token, expiresAt, rejoins } = invite
    const ledTo = known.find((partner) => partner.invite === token)?.id
    invites.put({
      id: idOfInvite(token),
      token,
      // Release 1 stored none. The offer makes one, which takes code that the home screen does not have.
      secret: rooms.get(rejoins)?.secret ?? invite.secret ?? '',
      createdAt: expiresAt - OPEN_INVITE_MS,
      expiresAt,
      room: rejoins,
      person: rejoins,
      spent: ledTo !== undefined,
      ledTo,
    })
  }
  if (!rooms.isSaved() || !invites.isSaved()) return
  // One that cannot be read stays, for whoever can mend it.
  profile.update((latest) => ({
    ...latest,
    partners: latest.partners.filter((each) => !v.is(Partner, each) || !rooms.get(each.id)),
    invites: [],
  }))
}
