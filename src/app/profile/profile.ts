import * as v from 'valibot'
import type { GameKit, GameListing, Score } from '../../games/kit/kit.ts'
import { ABANDONED, FORFEIT, type MatchView } from '../../match/view.ts'
import { openPersisted, validItems, type Persisted, type StorageItem } from '../storage/local-storage.ts'
import { words as uiWords } from '../ui/words.ts'

const PROFILE_FORMAT = 1
export const MAX_NAME_LENGTH = 24

const BestSchema = v.object({ game: v.string(), category: v.string(), value: v.number(), match: v.string() })

/** A damaged field is replaced, and costs no other. */
function profileSchema(blank: Profile): v.GenericSchema<unknown, Profile> {
  return v.object({
    format: v.pipe(
      v.custom((format) => typeof format !== 'number' || format <= PROFILE_FORMAT),
      v.transform(() => blank.format),
    ),
    deviceId: v.fallback(v.pipe(v.string(), v.regex(/^[\w-]{8,64}$/)), blank.deviceId),
    name: v.fallback(v.pipe(v.string(), v.nonEmpty()), blank.name),
    soloSecret: v.fallback(v.nullable(v.string()), null),
    soloGame: v.fallback(v.nullable(v.string()), null),
    partners: v.fallback(v.array(v.unknown()), []),
    invites: v.fallback(v.array(v.unknown()), []),
    bests: validItems(BestSchema),
  })
}

export interface Profile {
  readonly format: typeof PROFILE_FORMAT
  readonly deviceId: string
  readonly name: string
  /** Made at the first solo match. */
  readonly soloSecret: string | null
  /** The game whose match is in progress in release 1's one solo store. `solo/saved-matches.ts` lists the others. */
  readonly soloGame: string | null
  /** Release 1 kept these here. `rooms/records.ts` moves them to keys of their own. */
  readonly partners: readonly unknown[]
  readonly invites: readonly unknown[]
  /** One for each category of each game, the one played last first. */
  readonly bests: readonly Best[]
}

export type Best = v.InferOutput<typeof BestSchema>

export function createProfile(): Profile {
  const idBytes = crypto.getRandomValues(new Uint8Array(12))
  return {
    format: PROFILE_FORMAT,
    deviceId: Array.from(idBytes, (byte) => byte.toString(16).padStart(2, '0')).join(''),
    name: uiWords.names.join(pick(uiWords.names.colours), pick(uiWords.names.animals)),
    soloSecret: null,
    soloGame: null,
    partners: [],
    invites: [],
    bests: [],
  }
}

export function openProfileStore(item: StorageItem): Persisted<Profile> {
  const blank = createProfile()
  const store = openPersisted(item, profileSchema(blank), blank)
  // A new device's id must be the same after a reload, and in its other tabs.
  store.update((profile) => profile)
  return store
}

function pick(words: readonly string[]): string {
  return words[Math.floor(Math.random() * words.length)] ?? ''
}

export function tidyName(typed: string): string {
  return Array.from(typed.trim().replace(/\s+/g, ' ')).slice(0, MAX_NAME_LENGTH).join('')
}

/** A blank name keeps the old one. */
export function withName(profile: Profile, typed: string): Profile {
  const name = tidyName(typed)
  return name ? { ...profile, name } : profile
}

/** What this device's own player achieved, once the rules have ended the match. */
export function finalScoreIn(kit: GameKit, { board, session }: MatchView): Score | null {
  const { outcome, lineup, seat } = board
  const isOwn = seat !== null && lineup !== 'shared-device' && !session.bots.includes(seat)
  return isOwn && outcome && ![FORFEIT, ABANDONED].includes(outcome.reason) ? kit.finalScore(board) : null
}

/** Keeps the better of the score and the best of its category, which becomes the game's most recent. */
export function withScore(profile: Profile, score: Best, better: GameListing['better']): Profile {
  const held = profile.bests.find(({ game, category }) => game === score.game && category === score.category)
  const beats = !held || (better === 'higher' ? score.value > held.value : score.value < held.value)
  return { ...profile, bests: [beats ? score : held, ...profile.bests.filter((best) => best !== held)] }
}

/** The best in each category of this game, the one played last first. */
export function bestsOf(profile: Profile, game: string): Best[] {
  return profile.bests.filter((best) => best.game === game)
}
