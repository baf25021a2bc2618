import { useSyncExternalStore, type ReactNode } from 'react'
import { mergeStandings } from '../../match/records/standings.ts'
import { nameOf, type People } from '../rooms/people.ts'
import { useTurnStandings, type Tables } from '../session/use-session.ts'
import { words } from './words.ts'
import './standings.css'

/** The room's table, of live matches and games of turns together. Nothing before the first result. */
export function Standings({ people, match, turns }: Tables & { readonly people: People }): ReactNode {
  const rows = mergeStandings(useSyncExternalStore(match.subscribe, match.standings), useTurnStandings(turns))
  if (rows.length === 0) return null
  const { title, ...columns } = words.standings
  return (
    <table className="standings" data-testid="standings">
      <caption className="caption">{title}</caption>
      <thead>
        <tr>
          {Object.values(columns).map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ person, points, won, played }) => (
          <tr key={person} data-own={person === people.own.id}>
            <th scope="row">{nameOf(person, people)}</th>
            <td>{points}</td>
            <td>{won}</td>
            <td>{played}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
