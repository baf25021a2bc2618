import * as v from 'valibot'
import type { GameKit, GameListing, Score } from '../../games/kit/kit.ts'
import { FORFEIT, type MatchView } from '../../match/view.ts'
import type { Pairing } from '../../pairing/invite/exchange.ts'
import { openPersisted, type Persisted, type StorageItem } from '../storage/local-storage.ts'
import { words as uiWords } from '../ui/words.ts'

const PROFILE_FORMAT = 1
export const MAX_NAME_LENGTH = 24
const MAX_PARTNERS = 20
const OPEN_INVITE_MS = 60 * 60_000
/** A spent invite stays on offer for a while, to tell a third device that it came too late. */
const SPENT_INVITE_MS = 10 * 60_000

const PartnerSchema = v.object({
  id: v.string(),
  name: v.string(),
  secret: v.string(),
  /** The token that paired the two devices. */
  invite: v.string(),
  /** The id that this device goes by with this partner. After a reconnection it is the one from before the wipe. */
  ownId: v.optional(v.string()),
  /** Met in a quick match: gets games and reactions only, and is not remembered. */
  stranger: v.optional(v.boolean()),
  /** The name that this device goes by with this partner, in place of its own. */
  ownName: v.optional(v.string()),
  /** The name given on this device, which outlasts any that the partner chooses. */
  nickname: v.optional(v.string()),
})

const InviteSchema = v.object({
  token: v.string(),
  expiresAt: v.number(),
  /** Of the group that it makes, so that every tab hands over the same one. Release 1 stored none. */
  secret: v.optional(v.string()),
  /** The partner whose place it hands over. */
  rejoins: v.optional(v.string()),
})

const BestSchema = v.object({ game: v.string(), category: v.string(), value: v.number(), match: v.string() })

const ProfileSchema = v.object({
  format: v.literal(PROFILE_FORMAT),
  deviceId: v.pipe(v.string(), v.regex(/^[\w-]{8,64}$/)),
  name: v.pipe(v.string(), v.nonEmpty()),
  /** Made at the first solo match. */
  soloSecret: v.nullable(v.string()),
  /** The game whose solo match is in progress, so that the home screen need not open the store. */
  soloGame: v.nullable(v.string()),
  /** The most recent first. */
  partners: v.array(PartnerSchema),
  /** The invites that this device answers. One is spent once a partner names its token. */
  invites: v.array(InviteSchema),
  /** One for each category of each game, the one played last first. */
  bests: v.optional(v.array(BestSchema), []),
})

export type Partner = v.InferOutput<typeof PartnerSchema>
export type OfferedInvite = v.InferOutput<typeof InviteSchema>
export type Best = v.InferOutput<typeof BestSchema>
export type Profile = v.InferOutput<typeof ProfileSchema>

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
  const store = openPersisted(item, ProfileSchema, createProfile())
  // A new device's id must be the same after a reload, and in its other tabs.
  store.update((profile) => profile)
  return store
}

function pick(words: readonly string[]): string {
  return words[Math.floor(Math.random() * words.length)] ?? ''
}

function tidyName(typed: string): string {
  return Array.from(typed.trim().replace(/\s+/g, ' ')).slice(0, MAX_NAME_LENGTH).join('')
}

/** A blank name keeps the old one. */
export function withName(profile: Profile, typed: string): Profile {
  const name = tidyName(typed)
  return name ? { ...profile, name } : profile
}

export function shownName({ name, nickname }: Partner): string {
  return nickname ?? name
}

/** A blank name goes back to the partner's own. */
export function withNickname(profile: Profile, id: string, typed: string): Profile {
  const name = tidyName(typed)
  const partners = profile.partners.map((partner) =>
    partner.id === id ? { ...partner, nickname: name && name !== partner.name ? name : undefined } : partner,
  )
  return { ...profile, partners }
}

/** Also withdraws every invite by which they could come back. */
export function withoutPartner(profile: Profile, { id, secret, invite }: Partner): Profile {
  return {
    ...profile,
    partners: profile.partners.filter((other) => other.id !== id || other.secret !== secret),
    invites: profile.invites.filter(({ token, rejoins }) => token !== invite && rejoins !== id),
  }
}

/** Adds or replaces a partner, as the most recent one. A stranger pushes nobody out. */
export function withPartner(profile: Profile, partner: Partner): Profile {
  const replaced = profile.partners.find(({ id }) => id === partner.id)
  const others = profile.partners.filter((other) => other !== replaced)
  const all = [replaced?.nickname ? { ...partner, nickname: replaced.nickname } : partner, ...others]
  const surplus = all.filter(({ stranger }) => !stranger).slice(MAX_PARTNERS)
  const next = { ...profile, partners: all.filter((known) => !surplus.includes(known)) }
  // With its pairing gone, the earlier invite would look unspent.
  return replaced && replaced.invite !== partner.invite ? withoutInvite(next, replaced.invite) : next
}

export function withPairing(profile: Profile, { secret, partner, ownId }: Pairing, invite: string): Profile {
  return withPartner(profile, { ...partner, secret, ownId, invite })
}

export function pairedBy(profile: Profile, token: string): Partner | undefined {
  return profile.partners.find(({ invite }) => invite === token)
}

export function openInvite(profile: Profile, now: number, rejoins?: string): OfferedInvite | undefined {
  return profile.invites.find(
    (invite) => invite.rejoins === rejoins && invite.expiresAt > now && !pairedBy(profile, invite.token),
  )
}

/** Offers an invite, or gives one that is already on offer its full time again. An invite keeps its first secret. */
export function withInvite(profile: Profile, invite: Omit<OfferedInvite, 'expiresAt'>, now: number): Profile {
  const { token } = invite
  const secret = profile.invites.find((offered) => offered.token === token)?.secret ?? invite.secret
  const expiresAt = now + (pairedBy(profile, token) ? SPENT_INVITE_MS : OPEN_INVITE_MS)
  return { ...profile, invites: [...withoutInvite(profile, token).invites, { ...invite, secret, expiresAt }] }
}

export function withoutInvite(profile: Profile, token: string): Profile {
  return { ...profile, invites: profile.invites.filter((invite) => invite.token !== token) }
}

/** What this device's own player achieved, once the rules have ended the match. */
export function finalScoreIn(kit: GameKit, view: MatchView): Score | null {
  const counts = view.outcome && view.outcome.reason !== FORFEIT && view.lineup !== 'shared-device'
  return counts ? kit.finalScore(view) : null
}

/** Keeps the better of the score and the best of its category, which becomes the game's most recent. */
export function withScore(profile: Profile, score: Best, better: GameListing['better']): Profile {
  const held = profile.bests.find(({ game, category }) => game === score.game && category === score.category)
  const beats = !held || (better === 'higher' ? score.value > held.value : score.value < held.value)
  return { ...profile, bests: [beats ? score : held, ...profile.bests.filter((best) => best !== held)] }
}

/** The best in the category of this game that was played last. */
export function bestOf(profile: Profile, game: string): Best | undefined {
  return profile.bests.find((best) => best.game === game)
}
