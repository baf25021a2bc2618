import { useEffect, type ReactNode } from 'react'
import { otherSeat, type BySeat, type Seat } from '../../match/game.ts'
import type { SeatControls, MatchView } from '../../match/view.ts'
import { preferences, usePreferences } from '../settings/preferences.ts'
import { takeFocus } from '../ui/focus.ts'
import { Icon } from '../ui/icons.tsx'
import { words } from './words.ts'
import './overlay.css'

const REFUSAL_SHOWN_MS = 4000

interface OverlayProps {
  readonly match: SeatControls
  readonly view: MatchView
  readonly names: BySeat<string>
  /** Whether the rival is known to have gone elsewhere, and so has not lost their connection. */
  readonly hasLeft: boolean
  readonly onRestart: (() => void) | undefined
}

/** A pause that a player asked for ends on request. The others end by themselves. */
export function canResume({ phase, pauseCause }: MatchView): boolean {
  return phase === 'paused' && (pauseCause === 'you' || pauseCause === 'partner')
}

/** What lies over the board. Nothing does once the match is over. */
export function Overlay(props: OverlayProps): ReactNode {
  const { view } = props
  switch (view.phase) {
    case 'countdown':
      // It is seen on the player's card: anywhere on the board it could hide somebody.
      return <output className="spoken">{view.countdown}</output>
    case 'paused':
      return <Pause {...props} />
    case 'playing':
      return <RestartRequest {...props} className="toast" />
    case 'over':
    case 'replay':
      return null
  }
}

/** Covers the card of each player who is at this device. */
export function Countdown({ view, seat }: { readonly view: MatchView; readonly seat: Seat }): ReactNode {
  if (view.phase !== 'countdown' || (seat !== view.seat && view.lineup !== 'shared-device')) return null
  return (
    <div className="countdown" aria-hidden>
      <b key={view.countdown}>{view.countdown}</b>
    </div>
  )
}

/** Either player's request to start again, with the answers to it. */
function RestartRequest({
  match,
  view,
  names,
  className,
}: OverlayProps & { readonly className?: string }): ReactNode {
  const { seat, rematch, refused } = view
  const rival = otherSeat(seat)
  const { declineRematch } = match
  // Withdrawing a refused request is what takes the notice away.
  useEffect(() => {
    const timer = refused ? setTimeout(declineRematch, REFUSAL_SHOWN_MS) : undefined
    return () => clearTimeout(timer)
  }, [refused, declineRematch])

  if (view.lineup !== 'two-devices' || !(rematch.A || rematch.B || refused)) return null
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

function Pause(props: OverlayProps): ReactNode {
  const { match, view, names, hasLeft, onRestart } = props
  const rival = otherSeat(view.seat)
  const together = view.lineup === 'two-devices'
  const cause = hasLeft ? 'partner-hidden' : view.pauseCause
  return (
    <div className={canResume(view) ? 'overlay' : 'overlay interruption'}>
      <section className="panel">
        <h2>{words.paused}</h2>
        {together && cause && <output className="muted">{words.pauseCauses[cause](names[rival])}</output>}
        {canResume(view) && (
          <>
            <button type="button" className="button primary" ref={takeFocus} onClick={match.resume}>
              <Icon name="play" />
              {words.resume}
            </button>
            {onRestart && !view.rematch.A && !view.rematch.B && (
              <button type="button" className="button" onClick={onRestart}>
                <Icon name="restart" />
                {words.restart}
              </button>
            )}
            <RestartRequest {...props} />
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
