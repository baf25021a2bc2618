/** The invite on a big screen. All in the room can see it, so it lets them all in, and in return it ends soon. */
import { createSecret } from '../../group/secret.ts'
import { createInvite } from '../../pairing/invite/token.ts'
import { roomIdOf } from '../rooms/admission.ts'
import { addInvite, isOpen, spendInvite, type Invite } from '../rooms/invites.ts'
import type { Records } from '../rooms/records.ts'
import { createRoom, isFull, listed } from '../rooms/room.ts'

/** Then another takes its place, so that a photo of the screen is not a key for good. */
export const SHOWN_MS = 10 * 60_000
/** A phone that scanned the code just before it went has yet to load the app. */
export const GRACE_MS = 30_000

/** Returns the id of a room that holds only this device, as its big screen. One that nobody has joined is used again. */
export function makeScreenRoom({ rooms, profile }: Records, now: number): string {
  const unused = listed(rooms.all()).find(({ people, deviceId }) =>
    people.every(({ devices, screens }) => devices.length === 1 && screens?.includes(deviceId)),
  )
  if (unused?.people.length === 1) return unused.id
  const [secret, { deviceId, name }] = [createSecret(), profile.get()]
  const people = [{ id: deviceId, name, devices: [deviceId], screens: [deviceId] }]
  const id = roomIdOf(secret)
  rooms.put(createRoom({ id, secret, deviceId, people, usedAt: now }))
  return id
}

/** Those that a room's big screen answers, the newest first. */
export function screenInvites(invites: readonly Invite[], roomId: string): Invite[] {
  return invites
    .filter(({ screen, room, spent }) => screen && room === roomId && !spent)
    .sort((a, b) => b.createdAt - a.createdAt)
}

/** The invite to show now, which is made if need be. There is none for a room that can take nobody. */
export function showCode(records: Records, roomId: string, now: number): Invite | undefined {
  const { rooms, invites } = records
  const room = rooms.get(roomId)
  if (!room || room.leaving || room.removed || isFull(room)) {
    hideCode(records, roomId, now)
    return undefined
  }
  const shown = screenInvites(invites.all(), roomId).find((invite) => isOpen(invite, [room], now + GRACE_MS))
  if (shown) return shown
  const fields = { token: createInvite(), secret: room.secret, room: roomId, screen: true } as const
  return addInvite(invites, fields, now, SHOWN_MS + GRACE_MS)
}

/** For when something else takes the code's place. */
export function hideCode({ invites }: Records, roomId: string, now: number): void {
  for (const { id, expiresAt } of screenInvites(invites.all(), roomId))
    if (expiresAt > now + GRACE_MS) invites.update(id, (invite) => ({ ...invite, expiresAt: now + GRACE_MS }))
}

export function withdrawCodes({ invites }: Records, roomId: string): void {
  for (const { id } of screenInvites(invites.all(), roomId)) spendInvite(invites, id)
}
