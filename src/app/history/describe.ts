import { locale } from '../../i18n/language.ts'
import { bySeat, SEATS, seatsOf, type BySeat, type Seat } from '../../match/game.ts'
import { withBotNames } from '../play/seat-names.ts'
import { words as playWords } from '../play/words.ts'
import type { Profile } from '../profile/profile.ts'
import { findPerson, peopleOf } from '../rooms/people.ts'
import { listed, type Room } from '../rooms/room.ts'
import { words as uiWords } from '../ui/words.ts'
import type { KeptMatch } from './history.ts'
import { words } from './words.ts'

const DATE = new Intl.DateTimeFormat(locale, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: 'numeric',
})

export function dateOf({ endedAt }: KeptMatch): string {
  return DATE.format(endedAt)
}

/**
 * Names are looked up rather than kept, so that they follow a rename and a change of language. Of the rooms that know
 * the person, the one named comes first, then one with a nickname.
 */
export function rivalName(rooms: readonly Room[], id: string, roomId?: string): string {
  const known = listed(rooms).flatMap((room) => {
    const person = findPerson(id, peopleOf(room))
    return person ? [{ room, person }] : []
  })
  const best =
    known.find(({ room }) => room.id === roomId) ??
    known.find(({ room, person }) => Object.hasOwn(room.nicknames, person.id)) ??
    known[0]
  return best?.person.name ?? words.formerPartner
}

/** A room made from someone's new or second phone knows them by that device's id, and an older room by their own. */
export function personBehind(rooms: readonly Room[], id: string): string {
  const people = rooms.flatMap((room) => room.people)
  return people.find((person) => person.id !== id && person.devices.includes(id))?.id ?? id
}

/** Only a match of more than two has places. */
export function seatsIn({ lineup, outcome: { places } }: KeptMatch): Seat[] {
  return places ? SEATS.filter((seat) => seat in places) : seatsOf(lineup === 'alone' ? 1 : 2)
}

export function namesIn(match: KeptMatch, profile: Profile, rooms: readonly Room[]): BySeat<string> {
  const { lineup, partner, rival, people } = match
  if (lineup === 'shared-device') return bySeat(uiWords.player)
  const room = rooms.find(({ id }) => id === partner)
  return withBotNames(seatsIn(match), (seat) => {
    if (seat === match.seat) return room ? peopleOf(room).own.name : profile.name
    if (partner === null) return lineup === 'two-devices' ? words.stranger : undefined
    const person = lineup === 'two-devices' ? (rival ?? partner) : people?.[seat]
    return person && rivalName(rooms, person, partner)
  })
}

export function resultOf({ lineup, seat, outcome: { winner, places } }: KeptMatch): string {
  const place = places?.[seat] ?? 1
  if (place > 1) return playWords.result.place(place)
  if (!winner) return lineup === 'alone' ? words.results.over : words.results.drawn
  if (lineup === 'shared-device') return playWords.result.wins(uiWords.player(winner))
  return winner === seat ? words.results.won : words.results.lost
}
