import type { ReactNode } from 'react'
import { otherSeat, type BySeat } from '../../match/game.ts'
import type { MatchControls, MatchView } from '../../match/view.ts'
import { preferences, usePreferences } from '../settings/preferences.ts'
import { takeFocus } from '../ui/focus.ts'
import { Icon } from '../ui/icons.tsx'
import { words } from './words.ts'
import './overlay.css'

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
        return <output className="toast">{words.awaitingRestart(names[rival])}</output>
      return view.rematch[rival] && <output className="toast">{words.wantsRestart(names[rival])}</output>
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
        <h2>{words.paused}</h2>
        {together && view.pauseCause && (
          <output className="muted">{words.pauseCauses[view.pauseCause](names[rival])}</output>
        )}
        {canResume(view) && (
          <>
            <button type="button" className="button primary" ref={takeFocus} onClick={match.resume}>
              <Icon name="play" />
              {words.resume}
            </button>
            {onRestart && (
              <button type="button" className="button" disabled={asked} onClick={onRestart}>
                <Icon name="restart" />
                {words.restart}
              </button>
            )}
            <MuteButton />
            {together && asked && <output>{words.awaitingRestart(names[rival])}</output>}
            {together && view.rematch[rival] && <output>{words.offersRestart(names[rival])}</output>}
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
