import { locale } from '../../i18n/language.ts'
import type { BySeat } from '../../match/game.ts'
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

export function namesIn(match: KeptMatch, profile: Profile, rooms: readonly Room[]): BySeat<string> {
  const { lineup, seat, partner, rival } = match
  if (lineup === 'shared-device') return { A: uiWords.player('A'), B: uiWords.player('B') }
  const room = rooms.find(({ id }) => id === partner)
  const own = room ? peopleOf(room).own.name : profile.name
  const person = partner === null ? words.stranger : rivalName(rooms, rival ?? partner, partner)
  const other = lineup === 'two-devices' ? person : uiWords.bot
  return seat === 'A' ? { A: own, B: other } : { A: other, B: own }
}

export function resultOf({ lineup, seat, outcome: { winner } }: KeptMatch): string {
  if (!winner) return lineup === 'alone' ? words.results.over : words.results.drawn
  if (lineup === 'shared-device') return playWords.result.wins(uiWords.player(winner))
  return winner === seat ? words.results.won : words.results.lost
}
