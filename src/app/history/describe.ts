import { locale } from '../../i18n/language.ts'
import type { BySeat } from '../../match/game.ts'
import { words as playWords } from '../play/words.ts'
import type { Profile } from '../profile/profile.ts'
import { records } from '../profile/profile-store.ts'
import { titleOf } from '../rooms/people.ts'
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

/** Names are looked up rather than kept, so that they follow a rename and a change of language. */
export function partnerName(_profile: Profile, id: string | null): string {
  if (id === null) return words.stranger
  const room = records.rooms.get(id)
  return room ? titleOf(room) : words.formerPartner
}

export function namesIn({ lineup, seat, partner }: KeptMatch, profile: Profile): BySeat<string> {
  if (lineup === 'shared-device') return { A: uiWords.player('A'), B: uiWords.player('B') }
  const rival = lineup === 'two-devices' ? partnerName(profile, partner) : uiWords.bot
  return seat === 'A' ? { A: profile.name, B: rival } : { A: rival, B: profile.name }
}

export function resultOf({ lineup, seat, outcome: { winner } }: KeptMatch): string {
  if (!winner) return lineup === 'alone' ? words.results.over : words.results.drawn
  if (lineup === 'shared-device') return playWords.result.wins(uiWords.player(winner))
  return winner === seat ? words.results.won : words.results.lost
}
