import type { Standing } from './history.ts'

export interface Rank {
  /** Equal wins share a place. */
  readonly place: number
  /** Null for this device's own player. */
  readonly partner: string | null
  readonly won: number
  readonly lost: number
  readonly drawn: number
}

/** This device's player and their partners, by wins in the matches between them. */
export function ranking(standings: readonly Standing[]): Rank[] {
  if (standings.length === 0) return []
  const sum = (result: 'won' | 'lost' | 'drawn'): number =>
    standings.reduce((total, standing) => total + standing[result], 0)
  const rows = [
    { partner: null, won: sum('won'), lost: sum('lost'), drawn: sum('drawn') },
    ...standings.map(({ partner, won, lost, drawn }) => ({ partner, won: lost, lost: won, drawn })),
  ].toSorted((a, b) => b.won - a.won || a.lost - b.lost)
  return rows.map((row) => ({ ...row, place: 1 + rows.findIndex(({ won }) => won === row.won) }))
}
