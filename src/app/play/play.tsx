import { useState, type ReactNode } from 'react'
import type { Peer } from '../../group/types.ts'
import { SEATS, type BySeat } from '../../match/game.ts'
import type { MatchControls, MatchView } from '../../match/view.ts'
import { createCommands, type Sides } from '../input/commands.ts'
import { useKeyboard } from '../input/keyboard.ts'
import { Pad } from '../input/pad.tsx'
import { useSwipe } from '../input/swipe.ts'
import { useProfile } from '../profile/use-profile.ts'
import { useKit } from '../session/kits.ts'
import '../styles/play.css'
import { text } from '../text.ts'
import { Icon } from '../ui/icon.tsx'
import { LinkStatus } from '../ui/link-status.tsx'
import { LeaveDialog } from './leave-dialog.tsx'
import { canResume, Overlay } from './overlay.tsx'
import { Result } from './result.tsx'
import { Scores } from './scores.tsx'
import { useShown } from './use-shown.ts'

interface PlayProps {
  readonly match: MatchControls
  readonly view: MatchView
  /** Absent when this device plays by itself. */
  readonly partner?: Pick<Peer, 'name' | 'path'>
  readonly onLeave: () => void
}

export function Play({ match, view, partner, onLeave }: PlayProps): ReactNode {
  const kit = useKit(view.game.id)
  const names = seatNames(view, useProfile().name, partner?.name)
  const [commands] = useState(createCommands)
  // Holds an id, so that a question left open does not come back in the next match.
  const [leavingMatch, setLeavingMatch] = useState<string>()
  const over = view.phase === 'over'
  const shared = view.lineup === 'shared-device'
  const sides: Sides = shared ? { left: 'A', right: 'B' } : { left: view.seat, right: view.seat }

  useShown(match)
  const swipeHandlers = useSwipe(sides, commands.emit)
  useKeyboard(sides, (action) => {
    if (action !== 'toggle-pause') commands.emit(action)
    else if (canResume(view)) match.resume()
    else if (!over) match.pause()
  })

  /** A solo match keeps until the player returns, so only leaving a partner needs a second thought. */
  function askToLeave(): void {
    if (!partner || over) return onLeave()
    match.pause()
    setLeavingMatch(view.id)
  }

  return (
    <main className="play" {...swipeHandlers}>
      <header className="play-bar">
        <button type="button" className="icon-button" aria-label={text.play.leave} onClick={askToLeave}>
          <Icon name="close" />
        </button>
        {partner && <LinkStatus path={partner.path} />}
        {!over && !canResume(view) && (
          <button type="button" className="icon-button" aria-label={text.play.pause} onClick={match.pause}>
            <Icon name="pause" />
          </button>
        )}
      </header>
      <Scores view={view} names={names} />
      <div className="stage">
        <div
          className="board"
          data-testid="board"
          data-game={view.game.id}
          data-seat={view.seat}
          data-phase={view.phase}
          data-tick={view.tick}
          data-grid={view.grid}
          data-score-a={view.scores.A}
          data-score-b={view.scores.B}
        >
          <kit.Board key={view.id} view={view} send={match.send} onCommand={commands.subscribe} />
        </div>
        <Overlay match={match} view={view} names={names} />
      </div>
      <div className="dock">
        {over ? (
          <Result kit={kit} view={view} names={names} onRematch={match.rematch} onLeave={onLeave} />
        ) : (
          <>
            {(shared ? SEATS : [view.seat]).map((seat) => (
              <Pad key={seat} seat={seat} lit={view.headings[seat]} emit={commands.emit} />
            ))}
            <p className="key-hint muted">{text.play.keys}</p>
          </>
        )}
      </div>
      {leavingMatch === view.id && partner && !over && (
        <LeaveDialog partnerName={partner.name} onStay={() => setLeavingMatch(undefined)} onLeave={onLeave} />
      )}
    </main>
  )
}

function seatNames(view: MatchView, own: string, other: string = text.solo.bot): BySeat<string> {
  if (view.lineup === 'shared-device') return { A: text.solo.player('A'), B: text.solo.player('B') }
  return view.seat === 'A' ? { A: own, B: other } : { A: other, B: own }
}
