import { useEffect, type ReactNode } from 'react'
import { otherSeat, type BySeat } from '../../match/game.ts'
import { isShared, type MatchView, type SeatControls } from '../../match/view.ts'
import { preferences, usePreferences } from '../settings/preferences.ts'
import { takeFocus } from '../ui/focus.ts'
import { Icon } from '../ui/icons.tsx'
import { listOfSeats } from './seat-names.ts'
import { words } from './words.ts'
import './overlay.css'

const REFUSAL_SHOWN_MS = 4000

interface OverlayProps {
  /** A watcher has none. */
  readonly match?: SeatControls
  readonly view: MatchView
  readonly names: BySeat<string>
  /** Whether the rival is known to have gone elsewhere, and so has not lost their connection. */
  readonly hasLeft?: boolean
  readonly onRestart?: (() => void) | undefined
}

/** A pause that a player asked for ends on request. The others end by themselves. */
export function canResume({ board, session: { pauseCause } }: MatchView): boolean {
  return board.phase === 'paused' && (pauseCause === 'you' || pauseCause === 'partner')
}

/** What lies over the board. Nothing does once the match is over. */
export function Overlay(props: OverlayProps): ReactNode {
  const { match, view, names } = props
  switch (view.board.phase) {
    case 'countdown':
      // It is seen on the player's card: anywhere on the board it could hide somebody.
      return <output className="spoken">{view.session.countdown}</output>
    case 'paused':
      return <Pause {...props} />
    case 'playing':
      return match && <RestartRequest match={match} view={view} names={names} className="toast" />
    case 'over':
    case 'replay':
      return null
  }
}

interface RestartRequestProps extends Required<Pick<OverlayProps, 'match' | 'view' | 'names'>> {
  readonly className?: string
}

/** Either player's request to start again, with the answers to it. */
function RestartRequest({ match, view, names, className }: RestartRequestProps): ReactNode {
  const { seat, lineup } = view.board
  const { rematch, refused } = view.session
  const { declineRematch } = match
  // Withdrawing a refused request is what takes the notice away.
  useEffect(() => {
    const timer = refused ? setTimeout(declineRematch, REFUSAL_SHOWN_MS) : undefined
    return () => clearTimeout(timer)
  }, [refused, declineRematch])

  if (!seat || lineup !== 'two-devices' || !(rematch.A || rematch.B || refused)) return null
  const rival = otherSeat(seat)
  const text = rematch[seat]
    ? words.awaitingRestart
    : rematch[rival]
      ? words.wantsRestart
      : words.refusedRestart
  return (
    <div className={`restart-request ${className ?? ''}`}>
      <output>{text(names[rival])}</output>
      {!rematch[seat] && rematch[rival] && (
        <button type="button" className="button primary" onClick={match.rematch}>
          {words.agree}
        </button>
      )}
      {(rematch.A || rematch.B) && (
        <button type="button" className="button" onClick={declineRematch}>
          {rematch[seat] ? words.withdraw : words.refuse}
        </button>
      )}
    </div>
  )
}

function describePause({ view: { board, session }, names, hasLeft }: OverlayProps): string | null {
  const cause = hasLeft ? 'partner-hidden' : session.pauseCause
  if (!cause || !isShared(board.lineup)) return null
  if (board.seat && board.lineup === 'two-devices')
    return words.pauseCauses[cause](names[otherSeat(board.seat)])
  const awaited = listOfSeats(session.awaited, names)
  if (cause === 'you' || (cause === 'partner' && awaited)) return words.pauseCauses[cause](awaited)
  return cause === 'catching-up' || !awaited ? words.partyPauses.catchingUp : words.partyPauses.away(awaited)
}

function Pause(props: OverlayProps): ReactNode {
  const { match, view, names, onRestart } = props
  const { rematch } = view.session
  const why = describePause(props)
  return (
    <div className={canResume(view) ? 'overlay' : 'overlay interruption'}>
      <section className="panel">
        <h2>{words.paused}</h2>
        {why && <output className="muted">{why}</output>}
        {match && canResume(view) && (
          <>
            <button type="button" className="button primary" ref={takeFocus} onClick={match.resume}>
              <Icon name="play" />
              {words.resume}
            </button>
            {onRestart && !rematch.A && !rematch.B && (
              <button type="button" className="button" onClick={onRestart}>
                <Icon name="restart" />
                {words.restart}
              </button>
            )}
            <RestartRequest match={match} view={view} names={names} />
            <MuteButton />
          </>
        )}
      </section>
    </div>
  )
}

function MuteButton(): ReactNode {
  const { sound } = usePreferences()
  return (
    <button type="button" className="button" onClick={() => preferences.update({ sound: !sound })}>
      <Icon name={sound ? 'sound' : 'mute'} />
      {sound ? words.mute : words.unmute}
    </button>
  )
}
