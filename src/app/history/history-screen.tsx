import type { ReactNode } from 'react'
import { GAMES } from '../../games/index.ts'
import { BackLink } from '../navigation.tsx'
import type { Best } from '../profile/profile.ts'
import { useProfile } from '../profile/profile-store.ts'
import { useRooms } from '../rooms/use-rooms.ts'
import { Duo } from '../ui/icons.tsx'
import { Page } from '../ui/page.tsx'
import { words as uiWords } from '../ui/words.ts'
import { personBehind, rivalName } from './describe.ts'
import { ranking, type Standing } from './history.ts'
import { historyStore, useHistory } from './history-store.ts'
import { MatchList } from './match-list.tsx'
import { words } from './words.ts'
import './history.css'

export function History(): ReactNode {
  const { matches, standings } = useHistory()
  const { bests } = useProfile()
  const hasRecords = standings.length + bests.length > 0
  return (
    <Page title={words.title}>
      {!historyStore.isSaved() && <output className="notice">{words.notSaving}</output>}
      {hasRecords || matches.length > 0 ? (
        <div className="history">
          {hasRecords && (
            <div className="stack">
              <RankingTable standings={standings} />
              <BestList bests={bests} />
            </div>
          )}
          <MatchList matches={matches} />
        </div>
      ) : (
        <section className="message">
          <Duo />
          <h2>{words.empty.title}</h2>
          <p className="muted">{words.empty.advice}</p>
          <BackLink className="button primary">{words.play}</BackLink>
        </section>
      )}
    </Page>
  )
}

function RankingTable({ standings }: { readonly standings: readonly Standing[] }): ReactNode {
  const rooms = useRooms()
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
          {ranking(standings, (id) => personBehind(rooms, id)).map(({ place, partner, won, lost, drawn }) => (
            <tr key={partner ?? ''} data-own={partner === null}>
              <td>{place}</td>
              <th scope="row">{partner === null ? uiWords.you : rivalName(rooms, partner)}</th>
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

function BestList({ bests }: { readonly bests: readonly Best[] }): ReactNode {
  if (bests.length === 0) return null
  return (
    <section className="stack">
      <h2 className="caption">{words.bests}</h2>
      <ul className="history-list" data-testid="bests">
        {GAMES.map((game) => {
          const scores = bests.filter((best) => best.game === game.id)
          return (
            scores.length > 0 && (
              <li key={game.id} className="history-row">
                <img className="cover" src={game.cover} alt="" />
                <span>
                  <strong>{game.title}</strong>
                  {scores.map((score) => (
                    <small key={score.category} className="best">
                      {game.describeScore(score)}
                    </small>
                  ))}
                </span>
              </li>
            )
          )
        })}
      </ul>
    </section>
  )
}
