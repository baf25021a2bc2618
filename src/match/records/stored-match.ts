// The match that a store names, and what the next one's record takes over from it.
import type { Company } from '../company.ts'
import { byPair, type ByPair, type SomeSeats } from '../game.ts'
import { PartyStore } from '../party/party-store.ts'
import { isShared, type Standing } from '../view.ts'
import { MatchStore, readMatch, type DatedKeys } from './match-store.ts'
import { MAX_STANDINGS, type MatchRecord } from './schemas.ts'
import { mapSeats, peopleIn, readCast, type Cast } from './seats.ts'
import { mergeStandings, standingsOfMatch, standingsOfPair } from './standings.ts'
import { addResult, pairOf } from './tally.ts'

export interface StoredMatch {
  readonly record: MatchRecord
  readonly store: MatchStore
  /** Null unless it is between devices. */
  readonly cast: Cast | null
}

export function readStoredMatch(keys: DatedKeys, company: Company | null): StoredMatch | null {
  const record = readMatch(keys)
  if (!record) return null
  const cast = isShared(record.lineup) && company ? readCast(keys, record, company) : null
  const store =
    record.lineup === 'party'
      ? new PartyStore(keys, record.id, peopleIn(cast))
      : new MatchStore(keys, record.id)
  return { record, store, cast }
}

/** Between devices wins follow the person, whichever seat and device they take. */
export function playersIn(cast: Cast): SomeSeats<string> {
  return mapSeats(cast, ({ person }) => person)
}

function pairIn(cast: Cast | null | undefined): ByPair<string> {
  return byPair((seat) => cast?.[seat]?.person ?? seat)
}

/** The room's table, with this match if it is over. */
export function standingsAfter({ record, store, cast }: StoredMatch): Standing[] {
  const before =
    record.table?.map(([person, played, won, points]) => ({ person, played, won, points })) ??
    (cast ? standingsOfPair(record.results, pairIn(cast)) : [])
  const latest = cast
    ? standingsOfMatch(store.outcome(), playersIn(cast), (seat) => store.status(seat).forfeited)
    : []
  return mergeStandings(before, latest)
}

type Carried = Pick<MatchRecord, 'results' | 'otherResults' | 'table'>

/** Every pair's results and the table, the stored match included. `pair` is who plays next, if two people do. */
export function carryOver(stored: StoredMatch | null, pair: Cast | null): Carried {
  if (!stored) return { results: [] }
  const { record } = stored
  const cast = stored.cast ?? (record.lineup === 'two-devices' ? pair : null)
  const all = { ...record.otherResults }
  const latest = record.lineup === 'two-devices' && cast ? resultsAfter({ ...stored, cast }) : []
  if (latest.length > 0) all[pairOf(pairIn(cast))] = latest
  const { [pair ? pairOf(pairIn(pair)) : '']: results = [], ...otherResults } = all
  const table = standingsAfter({ ...stored, cast })
    .slice(0, MAX_STANDINGS)
    .map(({ person, played, won, points }): [string, number, number, number] => [person, played, won, points])
  return { results, ...(table.length > 0 && { otherResults, table }) }
}

/** Between its two seats. */
export function resultsAfter({ record, store, cast }: StoredMatch): MatchRecord['results'] {
  return addResult(record.results, record.game, store.outcome(), pairIn(cast))
}
