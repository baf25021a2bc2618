import type { ReactNode } from 'react'
import { GAMES } from '../../games/index.ts'
import type { Best } from '../profile/profile.ts'
import { words } from './words.ts'

export function BestList({ bests }: { readonly bests: readonly Best[] }): ReactNode {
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
