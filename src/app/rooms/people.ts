import { locale, spaced } from '../../i18n/language.ts'
import { words as uiWords } from '../ui/words.ts'
import type { Room, StoredPerson } from './room.ts'
import { words } from './words.ts'

/** `waiting` has this room on the screen, and `busy` has another. It is `unknown` while no server is within reach. */
export type Presence = 'unknown' | 'offline' | 'online' | 'busy' | 'waiting'

/** The author of notes, messages and results, on any of their devices. `name` is as this device shows it. */
export interface Person extends StoredPerson {
  readonly presence: Presence
  /** They have no device but big screens, so they are never a rival, a seat or a row of the table. */
  readonly screen?: true
}

export interface People {
  readonly own: Person
  readonly others: readonly Person[]
  /** The others who can play: all but the big screens. */
  readonly players: readonly Person[]
  /** Those who have left or were removed. */
  readonly former: readonly Person[]
}

export function peopleOf(
  room: Room,
  presenceOf: (person: StoredPerson) => Presence = () => 'unknown',
): People {
  const shown = (person: StoredPerson): Person => ({
    ...person,
    name:
      (Object.hasOwn(room.nicknames, person.id) && room.nicknames[person.id]) || person.name || words.someone,
    presence: presenceOf(person),
    ...(hasOnlyScreens(person) && { screen: true }),
  })
  const own = room.people.find(({ id }) => id === room.person)
  const rest = room.people.filter((person) => person !== own).map(shown)
  const others = rest.filter(({ devices }) => devices.length > 0)
  return {
    own: shown(own ?? { id: room.person, name: '', devices: [room.deviceId] }),
    others,
    players: others.filter(({ screen }) => !screen),
    former: rest.filter(({ devices }) => devices.length === 0),
  }
}

function hasOnlyScreens({ devices, screens }: StoredPerson): boolean {
  return screens !== undefined && screens.length > 0 && devices.every((device) => screens.includes(device))
}

/** Those of a person's devices that can take a seat. */
export function playingDevices({ devices, screens }: StoredPerson): string[] {
  return devices.filter((device) => !screens?.includes(device))
}

/** A big screen is enough to play on against the computer, also if it is one's own second device. */
export function hasCompany({ own, others }: People): boolean {
  return others.length > 0 || playingDevices(own).length < own.devices.length
}

export function everyone({ own, others, former }: People): Person[] {
  return [own, ...others, ...former]
}

/** By the person's id or that of one of their devices. */
export function findPerson(id: string, people: People): Person | undefined {
  const all = everyone(people)
  return all.find(({ devices }) => devices.includes(id)) ?? all.find((person) => person.id === id)
}

/** "You" for one's own. */
export function nameOf(id: string, people: People): string {
  const person = findPerson(id, people)
  return person === people.own ? uiWords.you : (person?.name ?? words.someone)
}

export function listOfNames(people: readonly { readonly name: string }[]): string {
  return new Intl.ListFormat(locale, { type: 'conjunction' })
    .formatToParts(people.map(({ name }) => name))
    .reduce((text, { value }) => spaced`${text}${value}`, '')
}

/** A room goes by its other people, unless it has been given a name. */
export function titleOf(room: Room, { own, others, players, former }: People = peopleOf(room)): string {
  if (room.title !== undefined) return room.title
  if (players.length > 0) return listOfNames(players)
  if (own.screen || others.length > 0) return words.bigScreen
  return listOfNames(former.filter(({ screen }) => !screen)) || words.onlyYou
}
