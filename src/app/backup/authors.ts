/** Who a backup's people are in the room that it is restored to. A wiped phone has a new id, so ids cannot always say. */
import { createSecret, parseSecret } from '../../group/secret.ts'
import type { Records } from '../rooms/records.ts'
import { withName } from '../profile/profile.ts'
import { roomIdOf } from '../rooms/admission.ts'
import { createRoom, listed, type Room, type StoredPerson } from '../rooms/room.ts'
import { digest } from '../session/shared-stores.ts'
import type { Author, Backup } from './backup-file.ts'

/** From an id in the backup to a person of the room. Whoever is in neither is added as someone who has left. */
export type Matches = ReadonlyMap<string, string>

export function markOf({ secret }: Room): string {
  return digest(`backup ${parseSecret(secret)?.group}`)
}

function isOrHas({ id, devices }: StoredPerson, author: Author): boolean {
  return id === author.id || devices.includes(author.id)
}

export function unknownIn({ people }: Room, backup: Backup): Author[] {
  return backup.people.filter((author) => !people.some((person) => isOrHas(person, author)))
}

/** The room's present people whom the backup does not name. */
export function newcomersIn({ people }: Room, backup: Backup): StoredPerson[] {
  return people.filter(
    (person) => person.devices.length > 0 && !backup.people.some((author) => isOrHas(person, author)),
  )
}

function hasSamePeople(room: Room, backup: Backup): boolean {
  return unknownIn(room, backup).length === 0 && newcomersIn(room, backup).length === 0
}

export function isOfRoom(room: Room, backup: Backup): boolean {
  if (backup.room !== null) return backup.room === markOf(room)
  // Release 1's matches seat devices, so these must be the very two.
  const devices = room.people.flatMap((person) => person.devices)
  return hasSamePeople(room, backup) && backup.people.every(({ id }) => devices.includes(id))
}

/** Otherwise restoring would show it to someone new, or has to know who is who. */
export function needsNoQuestion(room: Room, backup: Backup): boolean {
  return isOfRoom(room, backup) || hasSamePeople(room, backup)
}

/** For the user to confirm: a name that is the same, and else that they saved it themselves. */
export function guessMatches(room: Room, backup: Backup): Matches {
  const [unknown, newcomers] = [unknownIn(room, backup), newcomersIn(room, backup)]
  const matches = new Map<string, string>()
  const isFree = (id: string): boolean =>
    newcomers.some((person) => person.id === id) && ![...matches.values()].includes(id)
  for (const { id, name } of unknown) {
    const namesake = newcomers.find((person) => person.name === name && isFree(person.id))
    if (namesake) matches.set(id, namesake.id)
  }
  const [owner] = backup.people
  if (unknown.includes(owner) && !matches.has(owner.id) && isFree(room.person))
    matches.set(owner.id, room.person)
  return matches
}

export function roomFor({ rooms }: Records, backup: Backup): Room | undefined {
  const own = listed(rooms.all()).filter(({ removed }) => !removed)
  return own.find((room) => isOfRoom(room, backup)) ?? own.find((room) => hasSamePeople(room, backup))
}

/** A room of one, in which this device is that person's. The others can be invited back as themselves. */
export function createRoomFor({ rooms, profile }: Records, backup: Backup, own: Author, now: number): string {
  // A wiped or new phone takes its owner's name. One that is in use keeps its own for its other rooms.
  if (listed(rooms.all()).length === 0) profile.update((latest) => withName(latest, own.name))
  const { deviceId, name } = profile.get()
  const secret = createSecret()
  const people = backup.people.map((author) => ({
    ...author,
    devices: author.id === own.id ? [deviceId] : [],
  }))
  const id = roomIdOf(secret)
  rooms.put(createRoom({ id, secret, deviceId, person: own.id, people, toldName: name, usedAt: now }))
  return id
}
