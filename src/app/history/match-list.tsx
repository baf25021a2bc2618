import { useState, type ReactNode } from 'react'
import { Link } from 'wouter'
import { GAMES } from '../../games/index.ts'
import { FORFEIT } from '../../match/view.ts'
import { paths } from '../navigation.tsx'
import { listOfSeats } from '../play/seat-names.ts'
import { useProfile } from '../profile/profile-store.ts'
import { useRooms } from '../rooms/use-rooms.ts'
import { words as soloWords } from '../solo/words.ts'
import { Icon } from '../ui/icons.tsx'
import { Modal } from '../ui/modal.tsx'
import { dateOf, namesIn, resultOf, seatsIn } from './describe.ts'
import type { KeptMatch } from './history.ts'
import { historyStore } from './history-store.ts'
import { words } from './words.ts'

export function MatchList({ matches }: { readonly matches: readonly KeptMatch[] }): ReactNode {
  const [asking, setAsking] = useState(false)
  if (matches.length === 0) return null
  return (
    <section className="stack">
      <h2 className="caption">{words.recent}</h2>
      <ul className="history-list">
        {matches.map((match) => (
          <MatchRow key={match.id} match={match} />
        ))}
      </ul>
      <button
        type="button"
        className="button danger"
        data-testid="clear-history"
        onClick={() => setAsking(true)}
      >
        {words.clear}
      </button>
      {asking && <ClearDialog onClose={() => setAsking(false)} />}
    </section>
  )
}

function MatchRow({ match }: { readonly match: KeptMatch }): ReactNode {
  const { lineup, seat, outcome, feat: score } = match
  const names = namesIn(match, useProfile(), useRooms())
  const game = GAMES.find(({ id }) => id === match.game)
  if (!game) return null
  const rivals = seatsIn(match).filter((other) => other !== seat)
  const details = [
    lineup === 'alone' || lineup === 'shared-device'
      ? soloWords.lineups[lineup]
      : words.against(listOfSeats(rivals, names)),
    outcome.reason === FORFEIT && words.forfeit,
    score && game.describeScore(score),
    !match.recording && words.noReplay,
  ]
  const row = (
    <>
      <img className="cover" src={game.cover} alt="" />
      <span>
        <strong>
          {game.title} ·{' '}
          <span data-won={outcome.winner === seat && lineup !== 'shared-device'}>{resultOf(match)}</span>
        </strong>
        <small>{details.filter(Boolean).join(' · ')}</small>
        <small className="muted">{dateOf(match)}</small>
      </span>
    </>
  )
  return (
    <li data-testid="kept-match">
      {match.recording ? (
        <Link className="history-row" href={paths.replay(match.id)}>
          {row}
          <Icon name="play" />
        </Link>
      ) : (
        <div className="history-row">{row}</div>
      )}
    </li>
  )
}

function ClearDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  function clear(): void {
    onClose()
    historyStore.update((history) => ({ ...history, matches: [] }))
  }
  return (
    <Modal title={words.clearTitle} onClose={onClose}>
      <p className="muted">{words.clearWarning}</p>
      <button type="button" className="button primary" onClick={onClose}>
        {words.keep}
      </button>
      <button type="button" className="button danger" onClick={clear}>
        {words.clearForGood}
      </button>
    </Modal>
  )
}
