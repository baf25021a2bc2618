import * as v from 'valibot'
import { SEATS } from '../../match/game.ts'
import { MatchRecord, Recording, SeatName } from '../../match/records/schemas.ts'
import { validItems } from '../storage/local-storage.ts'

export const MAX_MATCHES = 50
/** A tenth of the smallest quota that browsers give localStorage, which the profile needs too. */
export const MAX_RECORDING_CHARACTERS = 250_000

/** Far more than the people that anyone plays with. */
const MAX_PARTNER_ENTRIES = 400

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0))

/** Release 1 stored neither. Its rooms have two people, and the other one's id. */
const RIVALRY = {
  /** The other person. */
  rival: v.optional(v.string()),
  daysApart: v.optional(v.boolean()),
}

const KeptMatch = v.object({
  id: v.string(),
  endedAt: v.pipe(Count, v.maxValue(8.64e15)),
  game: v.string(),
  lineup: MatchRecord.entries.lineup,
  /** The room in which it was played. */
  partner: v.nullable(v.string()),
  ...RIVALRY,
  seat: SeatName,
  /** Of a party: the person in each seat that a bot did not have from the start. */
  people: v.optional(v.object(v.entriesFromList(SEATS, v.exactOptional(v.string())))),
  outcome: v.object({
    winner: v.nullable(SeatName),
    reason: v.string(),
    places: v.exactOptional(v.object(v.entriesFromList(SEATS, v.exactOptional(Count)))),
  }),
  /** The last board as the seat saw it, which a replay must arrive at. */
  grid: v.string(),
  /** The final score, under the name that release 1 stored. */
  feat: v.nullable(v.object({ category: v.string(), value: v.number() })),
  recording: v.fallback(v.nullable(Recording), null),
})
export type KeptMatch = v.InferOutput<typeof KeptMatch>

/** All results with one person in one room, live or days apart, those of matches that are no longer kept included. */
const Standing = v.object({ partner: v.string(), ...RIVALRY, won: Count, lost: Count, drawn: Count })
export type Standing = v.InferOutput<typeof Standing>

/** A finished match stays in its store until the next one starts. This keeps a later session from adding it again. */
const LastMatch = v.object({
  partner: v.nullable(v.string()),
  /** Solo play has a store for each game. Release 1 had one for all. */
  game: v.optional(v.string()),
  id: v.string(),
})

export const HistorySchema = v.object({
  format: v.literal(1),
  /** The most recent first. */
  matches: validItems(KeptMatch),
  standings: validItems(Standing),
  lastMatches: validItems(LastMatch),
})
export type History = v.InferOutput<typeof HistorySchema>

export const NO_HISTORY: History = { format: 1, matches: [], standings: [], lastMatches: [] }

/** Adds a match, or corrects one that is kept. One that has been dropped or cleared does not come back. */
export function withMatch(history: History, match: KeptMatch): History {
  const { id, partner } = match
  const kept = history.matches.find((other) => other.id === id)
  if (kept) {
    const corrected = match.daysApart ? match : { ...match, endedAt: kept.endedAt }
    return {
      ...history,
      matches: bounded(history.matches.map((other) => (other === kept ? corrected : other))),
    }
  }
  if (history.lastMatches.some((last) => last.id === id)) return history
  // It may have ended days ago, and is given room before it is put in its place.
  const added = {
    ...history,
    matches: bounded([match, ...history.matches]).sort((a, b) => b.endedAt - a.endedAt),
  }
  // A stranger's store is erased afterwards, and a game of turns has its own mark, so neither is offered again.
  if (match.daysApart || (match.lineup === 'two-devices' && partner === null)) return added
  const game = partner === null ? match.game : undefined
  const others = history.lastMatches.filter((last) => last.partner !== partner || last.game !== game)
  const lastMatches = [{ partner, ...(game && { game }), id }, ...others]
  return { ...added, lastMatches: lastMatches.slice(0, MAX_PARTNER_ENTRIES) }
}

/** For a match that has turned out to have no result. */
export function withoutMatch(history: History, id: string): History {
  return { ...history, matches: history.matches.filter((match) => match.id !== id) }
}

/** Drops the oldest matches when there are too many, or their recordings are too large. */
function bounded(matches: readonly KeptMatch[]): KeptMatch[] {
  let room = MAX_RECORDING_CHARACTERS
  return matches.slice(0, MAX_MATCHES).flatMap((match) => {
    const size = JSON.stringify(match.recording).length
    if (size > MAX_RECORDING_CHARACTERS) return [{ ...match, recording: null }]
    room -= size
    return room < 0 ? [] : [match]
  })
}

export function withStanding(history: History, standing: Standing): History {
  const keyOf = (each: Standing): string =>
    JSON.stringify([each.partner, rivalOf(each), each.daysApart ?? false])
  const others = history.standings.filter((other) => keyOf(other) !== keyOf(standing))
  const standings = standing.won + standing.lost + standing.drawn > 0 ? [standing, ...others] : others
  return { ...history, standings: standings.slice(0, MAX_PARTNER_ENTRIES) }
}

function rivalOf({ partner, rival = partner }: Standing): string {
  return rival
}

export function withoutMatchesOf(history: History, partner: string): History {
  return {
    ...history,
    matches: apartFrom(history.matches, partner),
    standings: apartFrom(history.standings, partner),
    lastMatches: apartFrom(history.lastMatches, partner),
  }
}

interface OfPartner {
  readonly partner: string | null
}

function apartFrom<T extends OfPartner>(items: readonly T[], partner: string | null): T[] {
  return items.filter((item) => item.partner !== partner)
}

export interface Rank {
  /** Equal wins share a place. */
  readonly place: number
  /** A person's id, or null for this device's own player. */
  readonly partner: string | null
  readonly won: number
  readonly lost: number
  readonly drawn: number
}

/**
 * This device's player and their rivals, by wins in the matches between them in any room. `identify` gives one id for
 * a person whom rooms know by several.
 */
export function ranking(standings: readonly Standing[], identify = (id: string): string => id): Rank[] {
  if (standings.length === 0) return []
  const sum = (result: 'won' | 'lost' | 'drawn', rival?: string): number =>
    standings
      .filter((standing) => rival === undefined || identify(rivalOf(standing)) === rival)
      .reduce((total, standing) => total + standing[result], 0)
  const rivals = new Set(standings.map((standing) => identify(rivalOf(standing))))
  const rows = [
    { partner: null, won: sum('won'), lost: sum('lost'), drawn: sum('drawn') },
    ...Array.from(rivals, (id) => ({
      partner: id,
      won: sum('lost', id),
      lost: sum('won', id),
      drawn: sum('drawn', id),
    })),
  ].sort((a, b) => b.won - a.won || a.lost - b.lost)
  return rows.map((row) => ({ ...row, place: 1 + rows.findIndex(({ won }) => won === row.won) }))
}
