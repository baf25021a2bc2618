/** How a pairing becomes a room, on either side. Rooms are told apart by their group, never by an id that a peer chose. */
import { deriveName } from '../../base/keys.ts'
import { parseSecret, readSecret } from '../../group/secret.ts'
import type { Device, OfferOptions, Pairing } from '../../pairing/invite/exchange.ts'
import { readInvite } from '../../pairing/invite/token.ts'
import { tidyName, withName } from '../profile/profile.ts'
import { isOpen, spendInvite, type Invite } from './invites.ts'
import { refreshRecords, type Records } from './records.ts'
import { createRoom, isScreen, listed, othersIn, withDevice, withScreen, type Room } from './room.ts'

/** No device's id has the mark, so it cannot be that of a room from release 1. */
export function roomIdOf(secret: string): string {
  return `~${readSecret(secret).group}`
}

export function ownDevice({ profile }: Records): Device {
  const { deviceId: id, name } = profile.get()
  return { id, name }
}

/** One for each other device of these rooms. Two devices that both still hold one keep its room. */
export function pairingsIn(rooms: readonly Room[]): Pairing[] {
  return listed(rooms).flatMap(({ secret, deviceId: ownId, people, removed }) =>
    people.flatMap(({ name, devices }) =>
      devices.flatMap((id) => (id === ownId || removed ? [] : [{ secret, ownId, partner: { id, name } }])),
    ),
  )
}

/** Two who share only a larger room get one of their own, and so do two devices of one person, and a big screen and a phone. */
function pairsIn(rooms: readonly Room[]): Pairing[] {
  return rooms.flatMap((room) => {
    const people = othersIn(room)
    const hasScreen = room.people.some(({ devices }) => devices.some((device) => isScreen(room, device)))
    return people.length === 1 && !hasScreen ? pairingsIn([{ ...room, people }]) : []
  })
}

export function isStillOpen(records: Records, id: string, now: number): boolean {
  refreshRecords(records)
  const invite = records.invites.get(id)
  return invite !== undefined && isOpen(invite, records.rooms.all(), now)
}

type Terms = Pick<OfferOptions, 'device' | 'secret' | 'known' | 'into' | 'many' | 'onPaired'>

/** What an invite offers, by its link or by a typed code. */
export function termsOf(records: Records, invite: Invite, now: () => number): Terms {
  const { rooms, invites } = records
  const room = rooms.get(invite.room)
  const own = ownDevice(records)
  return {
    device: { ...own, id: room?.deviceId ?? own.id },
    secret: invite.secret,
    known: () => (room ? pairingsIn(rooms.all().filter(({ id }) => id === room.id)) : pairsIn(rooms.all())),
    into: room && ((joiner) => admit(rooms.get(room.id) ?? room, invite, joiner)),
    many: invite.screen ?? false,
    onPaired(pairing) {
      const roomId = keepPairing(records, pairing, { role: 'inviter', now: now() })
      if (!invite.screen) spendInvite(invites, invite.id, roomId)
    },
  }
}

/** For a joiner that has not proved itself a member already. */
function admit(room: Room, invite: Invite, joiner: Device): Omit<Pairing, 'ownId'> {
  const [inviter, owner] = [room.person, invite.person].map((wanted) => {
    const person = room.people.find(({ id }) => id === wanted)
    return person && { id: person.id, name: person.name }
  })
  // Anyone can claim any id. Only a device that has left may have its own again, and only as the same person.
  const isTaken = room.people.some(
    ({ id, devices }) =>
      devices.includes(joiner.id) || (id === joiner.id && (owner ? id !== owner.id : devices.length > 0)),
  )
  // Every tab must derive the same id from an ordinary invite, and a big screen another for each joiner.
  const label = invite.screen ? `device ${joiner.id} ${room.people.length}` : 'device'
  const id = isTaken ? deriveName(readInvite(invite.token), label) : joiner.id
  const owners = inviter && { inviter, joiner: owner, ...(isScreen(room) && { screen: true as const }) }
  return { secret: invite.secret, partner: { ...joiner, id }, owners }
}

interface Occasion {
  readonly role: 'inviter' | 'joiner'
  readonly now: number
  /** The token that the joiner brought. */
  readonly invite?: string
}

/** Returns the id of the room, which is new unless this device has one for the group. */
export function keepPairing(records: Records, pairing: Pairing, { role, now, invite }: Occasion): string {
  const { rooms, profile } = records
  const { secret, partner, ownId, owners } = pairing
  refreshRecords(records)
  const { group } = readSecret(secret)
  const found = rooms.all().find((room) => parseSecret(room.secret)?.group === group)
  // The inviter says who a removed device comes back as, and has listed it so already.
  const person = owners?.joiner?.id ?? ownId
  const isSomeoneElse =
    role === 'joiner' && owners && found?.removed && (found.deviceId !== ownId || found.person !== person)
  const known = found?.leaving || isSomeoneElse ? undefined : found
  const becomes = role === 'joiner' && !known ? owners?.joiner : undefined
  // A wiped or new phone takes its owner's name. One that is in use keeps its own for its other rooms.
  if (becomes && listed(rooms.all()).length === 0) profile.update((latest) => withName(latest, becomes.name))

  const { name } = profile.get()
  const labels = isSomeoneElse && !found.leaving && { nicknames: found.nicknames, title: found.title }
  const fields = { id: found?.id ?? roomIdOf(secret), secret, deviceId: ownId, ...labels }
  let room = known ?? createRoom(becomes ? { ...fields, person, toldName: name } : fields)
  if (!known) room = withDevice(room, becomes ?? { id: ownId, name }, ownId)

  const theirs = (role === 'inviter' ? owners?.joiner : owners?.inviter) ?? partner
  const isReconnect = role === 'inviter' && owners?.joiner !== undefined && theirs.id !== room.person
  const superseded = (isReconnect && room.people.find(({ id }) => id === theirs.id)?.devices) || []
  room = withDevice(room, { id: theirs.id, name: tidyName(theirs.name) }, partner.id)
  if (role === 'joiner' && owners?.screen) room = withScreen(room, partner.id)
  rooms.put({
    ...room,
    usedAt: now,
    invite: invite ?? room.invite,
    invitedTo: secret === room.secret ? room.invitedTo : secret,
    replaced: [...new Set([...room.replaced, ...superseded])].filter((id) => id !== partner.id),
  })
  return room.id
}
