import type { ReactNode } from 'react'
import { otherSeat, type BySeat } from '../../match/game.ts'
import type { MatchControls, MatchView } from '../../match/view.ts'
import '../styles/overlay.css'
import { text } from '../text.ts'
import { takeFocus } from '../ui/focus.ts'
import { Icon } from '../ui/icon.tsx'
import { MuteButton } from './mute-button.tsx'

interface OverlayProps {
  readonly match: MatchControls
  readonly view: MatchView
  readonly names: BySeat<string>
  readonly onRestart: (() => void) | undefined
}

/** A pause that a player asked for ends on request. The others end by themselves. */
export function canResume({ phase, pauseCause }: MatchView): boolean {
  return phase === 'paused' && (pauseCause === 'you' || pauseCause === 'partner')
}

/** What lies over the board. Nothing does once the match is over. */
export function Overlay({ match, view, names, onRestart }: OverlayProps): ReactNode {
  const rival = otherSeat(view.seat)
  switch (view.phase) {
    case 'countdown':
      return <Countdown view={view} />
    case 'paused':
      return <Pause match={match} view={view} names={names} onRestart={onRestart} />
    case 'playing':
      if (view.lineup !== 'two-devices') return null
      if (view.rematch[view.seat])
        return <output className="toast">{text.play.awaitingRestart(names[rival])}</output>
      return view.rematch[rival] && <output className="toast">{text.play.wantsRestart(names[rival])}</output>
    case 'over':
    case 'replay':
      return null
  }
}

function Countdown({ view }: { readonly view: MatchView }): ReactNode {
  return (
    <output className={`overlay countdown seat-${view.seat}`}>
      <strong key={view.countdown}>{view.countdown}</strong>
    </output>
  )
}

function Pause({ match, view, names, onRestart }: OverlayProps): ReactNode {
  const rival = otherSeat(view.seat)
  const together = view.lineup === 'two-devices'
  const asked = view.rematch[view.seat]
  return (
    <div className={canResume(view) ? 'overlay' : 'overlay interruption'}>
      <section className="panel">
        <h2>{text.play.paused}</h2>
        {together && view.pauseCause && (
          <output className="muted">{text.play.pauseCauses[view.pauseCause](names[rival])}</output>
        )}
        {canResume(view) && (
          <>
            <button type="button" className="button primary" ref={takeFocus} onClick={match.resume}>
              <Icon name="play" />
              {text.play.resume}
            </button>
            {onRestart && (
              <button type="button" className="button" disabled={asked} onClick={onRestart}>
                <Icon name="restart" />
                {text.play.restart}
              </button>
            )}
            <MuteButton />
            {together && asked && <output>{text.play.awaitingRestart(names[rival])}</output>}
            {together && view.rematch[rival] && <output>{text.play.offersRestart(names[rival])}</output>}
          </>
        )}
      </section>
    </div>
  )
}
