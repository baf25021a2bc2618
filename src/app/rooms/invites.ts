import * as v from 'valibot'
import type { Collection } from '../storage/collection.ts'
import { isFull, type Room } from './room.ts'

export const OPEN_INVITE_MS = 60 * 60_000
/** An invite that has ended is still answered, to tell whoever comes with it that they are too late. */
const ANSWERED_MS = 7 * 86_400_000
/** Of open ones, and again of ended ones. Each takes two topics on every server. */
const MAX_INVITES = 8
/** Enough to tell one device's invites apart in an address, and far too little to use one. */
const ID_LENGTH = 6

export const Invite = v.object({
  id: v.string(),
  token: v.string(),
  /** What every tab hands over: a fresh one, or the room's as it was. */
  secret: v.string(),
  createdAt: v.number(),
  expiresAt: v.number(),
  /** The room that it lets into. Without one it makes a new room. */
  room: v.optional(v.string()),
  /** Whose device the joiner becomes. Without one, the joiner is a new person. */
  person: v.optional(v.string()),
  /** A big screen's. It lets in all who bring it, and while it is open only the tab that shows it answers. */
  screen: v.optional(v.literal(true)),
  /** Used or withdrawn. */
  spent: v.fallback(v.boolean(), false),
  /** The room to which it has brought someone. */
  ledTo: v.optional(v.string()),
})
export type Invite = v.InferOutput<typeof Invite>

export function idOfInvite(token: string): string {
  return token.slice(0, ID_LENGTH)
}

/** A removal gives a room a new secret, and so withdraws its invites. */
export function isOpen(invite: Invite, rooms: readonly Room[], now: number): boolean {
  if (invite.spent || invite.expiresAt <= now) return false
  if (invite.room === undefined) return true
  const room = rooms.find(({ id }) => id === invite.room)
  if (!room || room.leaving || room.removed || room.secret !== invite.secret) return false
  // A full room may still take back someone who has lost their phone.
  return !isFull(room) || (invite.person !== undefined && invite.person !== room.person)
}

export function addInvite(
  invites: Collection<Invite>,
  fields: Pick<Invite, 'token' | 'secret' | 'room' | 'person' | 'screen'>,
  now: number,
  lastsMs = OPEN_INVITE_MS,
): Invite {
  const times = { createdAt: now, expiresAt: now + lastsMs }
  const invite = { ...fields, ...times, id: idOfInvite(fields.token), spent: false }
  invites.put(invite)
  dropOldInvites(invites, now)
  return invite
}

export function spendInvite(invites: Collection<Invite>, id: string, ledTo?: string): void {
  invites.update(id, (invite) => ({ ...invite, spent: true, ledTo: ledTo ?? invite.ledTo }))
}

export function dropOldInvites(invites: Collection<Invite>, now: number): void {
  const counts = { open: 0, ended: 0 }
  for (const { id, spent, expiresAt } of [...invites.all()].sort((a, b) => b.createdAt - a.createdAt)) {
    const count = ++counts[spent || expiresAt <= now ? 'ended' : 'open']
    if (count > MAX_INVITES || expiresAt + ANSWERED_MS < now) invites.remove(id)
  }
}
