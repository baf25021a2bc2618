import type { ReactNode } from 'react'
import { BestList } from '../history/best-list.tsx'
import { MatchList } from '../history/match-list.tsx'
import { RankingTable } from '../history/ranking-table.tsx'
import { historyStore, useHistory } from '../history/use-history.ts'
import { words } from '../history/words.ts'
import { useProfile } from '../profile/use-profile.ts'
import '../styles/history.css'
import { Duo } from '../ui/avatar.tsx'
import { BackLink } from '../ui/go-back.tsx'
import { Page } from '../ui/page.tsx'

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
