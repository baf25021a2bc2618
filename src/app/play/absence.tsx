import { useCallback, useEffect, useState, useSyncExternalStore, type ReactNode } from 'react'
import type { BySeat } from '../../match/game.ts'
import type { SeatControls, MatchView } from '../../match/view.ts'
import { NoPath, type PartnerLink } from '../link-status/link-status.tsx'
import type { OpenRoom } from '../rooms/open-room.ts'
import { listOfSeats } from './seat-names.ts'
import { words } from './words.ts'

/** Long enough for a reload or a short loss of signal. */
const FIRST_WAIT_MS = 4000
/** By then a party that can go on has a bot in the seat, or a new host. */
const FIRST_PARTY_WAIT_MS = 8000
const FURTHER_WAIT_MS = 20_000

interface AbsenceProps {
  readonly match: SeatControls
  readonly view: MatchView
  readonly names: BySeat<string>
  readonly partner: PartnerLink
  readonly onLeave: () => void
  /** What shows until the wait has grown long. */
  readonly children: ReactNode
}

export function isAbsent({ board, session: { pauseCause } }: MatchView, { path }: PartnerLink): boolean {
  if (board.phase !== 'paused') return false
  return (
    pauseCause === 'partner-hidden' ||
    (board.lineup === 'party' ? pauseCause === 'partner-unreachable' : path === 'none')
  )
}

/** What the player can do when those whom the match needs stay away. */
export function Absence({ match, view, names, partner, onLeave, children }: AbsenceProps): ReactNode {
  const isParty = view.board.lineup === 'party'
  const { awaited, canFinishAgainstBot } = view.session
  const [waitMs, setWaitMs] = useState<number | null>(isParty ? FIRST_PARTY_WAIT_MS : FIRST_WAIT_MS)
  useEffect(() => {
    if (waitMs === null) return undefined
    const timer = setTimeout(() => setWaitMs(null), waitMs)
    return () => clearTimeout(timer)
  }, [waitMs])

  if (waitMs !== null) return children
  return (
    <div className="overlay">
      <section className="panel absence">
        <h2>{words.absence.title((isParty && listOfSeats(awaited, names)) || partner.name)}</h2>
        {isParty && partner.obstacle !== 'no-server' ? (
          <output className="muted">{words.absence.tooFew}</output>
        ) : partner.obstacle ? (
          <NoPath partner={partner} />
        ) : (
          <output className="muted">{words.pauseCauses['partner-hidden'](partner.name)}</output>
        )}
        {canFinishAgainstBot && (
          <button type="button" className="button primary" onClick={match.finishAgainstBot}>
            {words.absence.finishAgainstBot}
          </button>
        )}
        <div className="button-row">
          <button type="button" className="button" onClick={() => setWaitMs(FURTHER_WAIT_MS)}>
            {words.absence.wait}
          </button>
          <button type="button" className="button danger" onClick={onLeave}>
            {words.absence.leave}
          </button>
        </div>
      </section>
    </div>
  )
}

/** In a game of turns, what becomes of one's moves while the rival is not at the table. */
export function AwayNote({
  open,
  partner,
}: {
  readonly open: OpenRoom
  readonly partner: PartnerLink
}): ReactNode {
  const { group, stores } = open
  const delivered = useSyncExternalStore(
    useCallback((listener: () => void) => stores?.turns.store.onStatus(listener) ?? (() => {}), [stores]),
    () => stores?.turns.store.status().delivered,
  )
  const hasMailbox = useSyncExternalStore(group.subscribe, () => group.status().mailbox === 'ready')
  if (!partner.obstacle) return null
  const state = partner.obstacle === 'left' ? 'left' : delivered ? 'sent' : hasMailbox ? 'sending' : 'waiting'
  return (
    <output className="away-note muted" data-testid="away-note" data-state={state}>
      {words.apart[state](partner.name)}
    </output>
  )
}
