import * as v from 'valibot'
import { validItems } from '../storage/local-storage.ts'

export const MAX_DEVICES = 8
/** Starts the id of a stranger's room, so that its address is known for one after the room has gone. */
export const STRANGER_MARK = '~~'

const Text = v.fallback(v.string(), '')
const Flag = v.fallback(v.boolean(), false)
const Maybe = v.fallback(v.optional(v.string()), undefined)

/** A person's id is that of their first device in the room. One who has left has no device. */
const StoredPerson = v.object({
  id: v.string(),
  name: Text,
  devices: validItems(v.string()),
  /** Those of their devices that are big screens, if any are. */
  screens: v.fallback(v.optional(v.array(v.string())), undefined),
})
export type StoredPerson = v.InferOutput<typeof StoredPerson>

/** What this device keeps of one group. Only damage to its ids or its secret makes it unreadable. */
export const Room = v.object({
  /** For addresses, locks and the history. No peer chooses it. A partner of release 1 gives their room their id. */
  id: v.string(),
  /** The newest that the group has given. */
  secret: v.string(),
  deviceId: v.string(),
  /** Whose device this is. */
  person: v.string(),
  /** A copy of the room's store of people, for the home screen, and its seed when it is new or lost. */
  people: validItems(StoredPerson),
  /** The names given on this device, which outlast any that people choose. */
  nicknames: v.fallback(v.record(v.string(), v.string()), {}),
  /** The room's name on this device. */
  title: Maybe,
  /** This device's name when the room last heard of it. Only a change of that renames the person. */
  toldName: Maybe,
  /** The invite that led this device here, so that opening it again does too. */
  invite: Maybe,
  /** A secret from a later invite. It counts only once this device has been removed. */
  invitedTo: Maybe,
  /** Devices whose owner has been reconnected on another, and which this one offers to remove. */
  replaced: validItems(v.string()),
  usedAt: v.fallback(v.number(), 0),
  /** Of a quick match: it has games and reactions only, and is not remembered. */
  stranger: Flag,
  removed: Flag,
  /** Set first, so that a reload half way still ends with everything erased. */
  leaving: Flag,
})
export type Room = v.InferOutput<typeof Room>

export function createRoom(fields: Pick<Room, 'id' | 'secret' | 'deviceId'> & Partial<Room>): Room {
  return v.parse(Room, { person: fields.deviceId, ...fields })
}

/** The rooms that the user has, the one used last first. */
export function listed(rooms: readonly Room[]): Room[] {
  return rooms.filter(({ stranger, leaving }) => !stranger && !leaving).sort((a, b) => b.usedAt - a.usedAt)
}

export function othersIn({ people, person }: Room): StoredPerson[] {
  return people.filter(({ id, devices }) => id !== person && devices.length > 0)
}

/** Whether a device shows the room as a big screen, and so takes no seat. */
export function isScreen({ people, deviceId }: Room, device = deviceId): boolean {
  return people.some(({ screens }) => screens?.includes(device))
}

export function withScreen(room: Room, device: string): Room {
  if (isScreen(room, device)) return room
  const people = room.people.map((person) =>
    person.devices.includes(device) ? { ...person, screens: [...(person.screens ?? []), device] } : person,
  )
  return { ...room, people }
}

export function isFull({ people }: Room): boolean {
  return people.flatMap(({ devices }) => devices).length >= MAX_DEVICES
}

/** Gives a person a device, and adds the person if they are new. */
export function withDevice(room: Room, { id, name }: Omit<StoredPerson, 'devices'>, device: string): Room {
  if (room.people.some(({ devices }) => devices.includes(device))) return room
  const people = room.people.some((person) => person.id === id)
    ? room.people
    : [...room.people, { id, name, devices: [] }]
  return {
    ...room,
    people: people.map((person) =>
      person.id === id ? { ...person, devices: [...person.devices, device] } : person,
    ),
  }
}
