import { locale } from '../../i18n/language.ts'
import { words as uiWords } from '../ui/words.ts'
import type { Room, StoredPerson } from './room.ts'
import { words } from './words.ts'

/** `waiting` has this room on the screen, and `busy` has another. It is `unknown` while no server is within reach. */
export type Presence = 'unknown' | 'offline' | 'online' | 'busy' | 'waiting'

/** The author of notes, messages and results, on any of their devices. `name` is as this device shows it. */
export interface Person extends StoredPerson {
  readonly presence: Presence
}

export interface People {
  readonly own: Person
  readonly others: readonly Person[]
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
  })
  const own = room.people.find(({ id }) => id === room.person)
  const rest = room.people.filter((person) => person !== own).map(shown)
  return {
    own: shown(own ?? { id: room.person, name: '', devices: [room.deviceId] }),
    others: rest.filter(({ devices }) => devices.length > 0),
    former: rest.filter(({ devices }) => devices.length === 0),
  }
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
  return new Intl.ListFormat(locale, { type: 'conjunction' }).format(people.map(({ name }) => name))
}

/** A room goes by its other people, unless it has been given a name. */
export function titleOf(room: Room, { others, former }: People = peopleOf(room)): string {
  return room.title ?? (listOfNames(others.length > 0 ? others : former) || words.onlyYou)
}
