import type { ReactNode } from 'react'
import { useProfile } from '../profile/use-profile.ts'
import { text } from '../text.ts'
import { partnerName } from './describe.ts'
import type { Standing } from './history.ts'
import { ranking } from './ranking.ts'
import { words } from './words.ts'

export function RankingTable({ standings }: { readonly standings: readonly Standing[] }): ReactNode {
  const profile = useProfile()
  if (standings.length === 0) return null
  return (
    <section className="stack">
      <h2 className="caption">{words.ranking}</h2>
      <table className="ranking" aria-label={words.ranking} data-testid="ranking">
        <thead>
          <tr>
            {Object.values(words.columns).map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ranking(standings).map(({ place, partner, won, lost, drawn }) => (
            <tr key={partner ?? ''} data-own={partner === null}>
              <td>{place}</td>
              <th scope="row">{partner === null ? text.you : partnerName(profile, partner)}</th>
              <td>{won}</td>
              <td>{lost}</td>
              <td>{drawn}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  )
}
