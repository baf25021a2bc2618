import { useCallback, useEffect, useState, useSyncExternalStore, type ReactNode } from 'react'
import type { SeatControls, MatchView } from '../../match/view.ts'
import { NoPath, type PartnerLink } from '../link-status/link-status.tsx'
import type { OpenRoom } from '../rooms/open-room.ts'
import { words } from './words.ts'

/** Long enough for a reload or a short loss of signal. */
const FIRST_WAIT_MS = 4000
const FURTHER_WAIT_MS = 20_000

interface AbsenceProps {
  readonly match: SeatControls
  readonly view: MatchView
  readonly partner: PartnerLink
  readonly onLeave: () => void
  /** What shows until the wait has grown long. */
  readonly children: ReactNode
}

export function isAbsent({ lineup, phase, pauseCause }: MatchView, { path }: PartnerLink): boolean {
  return (
    lineup === 'two-devices' && phase === 'paused' && (path === 'none' || pauseCause === 'partner-hidden')
  )
}

/** What the player can do when the partner stays away. */
export function Absence({ match, view, partner, onLeave, children }: AbsenceProps): ReactNode {
  const [waitMs, setWaitMs] = useState<number | null>(FIRST_WAIT_MS)
  useEffect(() => {
    if (waitMs === null) return undefined
    const timer = setTimeout(() => setWaitMs(null), waitMs)
    return () => clearTimeout(timer)
  }, [waitMs])

  if (waitMs !== null) return children
  return (
    <div className="overlay">
      <section className="panel absence">
        <h2>{words.absence.title(partner.name)}</h2>
        {partner.obstacle ? (
          <NoPath partner={partner} />
        ) : (
          <output className="muted">{words.pauseCauses['partner-hidden'](partner.name)}</output>
        )}
        {view.canFinishAgainstBot && (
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
