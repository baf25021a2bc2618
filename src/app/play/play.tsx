import { useRef, useState, type ReactNode } from 'react'
import { GAMES } from '../../games/index.ts'
import { usePortrait } from '../../games/kit/input.ts'
import { Live } from '../../games/kit/screen-reader.tsx'
import { SEATS, type BySeat, type Heading, type Seat } from '../../match/game.ts'
import type { SeatControls, MatchView } from '../../match/view.ts'
import { useFeedback } from '../feedback/use-feedback.ts'
import { Pad } from '../input/pad.tsx'
import { LinkStatus, type PartnerLink } from '../link-status/link-status.tsx'
import { useBest, useProfile } from '../profile/profile-store.ts'
import { useBack } from '../ui/back-button.ts'
import { useKeptFocus } from '../ui/focus.ts'
import { Icon } from '../ui/icons.tsx'
import { words as uiWords } from '../ui/words.ts'
import { Absence, isAbsent } from './absence.tsx'
import { Actions, Info, Slots, useKit } from './game-kit.tsx'
import { LeaveDialog } from './leave-dialog.tsx'
import { canResume, Overlay } from './overlay.tsx'
import { useShown, useWakeLock } from './page-visibility.ts'
import { RestartDialog } from './restart-dialog.tsx'
import { Result } from './result.tsx'
import { Scores } from './scores.tsx'
import { useSteering } from './use-steering.ts'
import { words } from './words.ts'
import './play.css'
import './long-board.css'

interface PlayProps {
  readonly match: SeatControls
  readonly view: MatchView
  /** The default is the profile's. */
  readonly ownName?: string
  /** Absent when this device plays by itself. */
  readonly partner?: PartnerLink
  /** Buttons for what the two do besides playing. */
  readonly extras?: ReactNode
  /** A line under the game's buttons. */
  readonly note?: ReactNode
  readonly onLeave: () => void
  /** Leaves a match between two devices unfinished, as going home does. Absent where that would lose it. */
  readonly onSetAside?: (() => void) | undefined
}

export function Play(props: PlayProps): ReactNode {
  const { match, view, ownName, partner, extras, note, onLeave, onSetAside } = props
  const kit = useKit(view.game.id)
  const profile = useProfile()
  const rival = view.lineup === 'two-devices' ? partner : undefined
  const names = seatNames(view, ownName ?? profile.name, rival?.name)
  // The computer stands in for a partner only until the end of that match.
  const over = view.phase === 'over'
  const onRematch = (partner && !rival) || (view.daysApart && !over) ? undefined : match.rematch
  // Holds an id, so that a question left open does not come back in the next match.
  const [leavingMatch, setLeavingMatch] = useState<string>()
  const [restartingMatch, setRestartingMatch] = useState<string>()
  const [info, setInfo] = useState<HTMLElement | null>(null)
  const [actions, setActions] = useState<HTMLElement | null>(null)
  const isBest = useBest(kit, view)
  const portrait = usePortrait()
  const { controls } = kit
  const forfeits = rival !== undefined && !over && !view.daysApart
  const shared = view.lineup === 'shared-device'
  const pads = !controls.pad ? [] : shared ? SEATS : [view.seat]
  const board = useRef<HTMLElement>(null)
  const { commands, swipeHandlers } = useSteering({
    match,
    view,
    controls,
    onRematch,
    onRestartKey: askToRestart,
  })

  useShown(match)
  useFeedback(kit, view)
  useWakeLock(!over && !canResume(view) && !(view.daysApart && rival?.obstacle))
  useKeptFocus(board)
  useBack('screen', forfeits && !onSetAside, askToLeave)

  function litHeading(seat: Seat): Heading | null {
    const heading = view.headings[seat]
    return heading && (controls.shownHeading?.(heading, portrait) ?? heading)
  }

  /** A solo match and a game of turns wait until the player returns, so only leaving a live one is confirmed. */
  function askToLeave(): void {
    if (!forfeits) return onLeave()
    match.pause()
    setLeavingMatch(view.id)
  }

  /** A rival on another device is asked in any case, and a finished match has nothing to lose. */
  function askToRestart(): void {
    if (!onRematch || over || rival) return onRematch?.()
    match.pause()
    setRestartingMatch(view.id)
  }

  const hasLeft = rival?.obstacle === 'at-home' || rival?.obstacle === 'busy' || rival?.obstacle === 'left'
  const overlay = <Overlay match={match} view={view} names={names} hasLeft={hasLeft} onRestart={onRematch} />
  return (
    <main
      className={kit.longBoard ? 'play long-board' : 'play'}
      data-pads={pads.length}
      data-over={over}
      data-solo={!partner}
      {...swipeHandlers}
    >
      <h1 className="spoken">{GAMES.find(({ id }) => id === view.game.id)?.title}</h1>
      <header className={view.daysApart ? 'play-bar days-apart' : 'play-bar'}>
        <button type="button" className="icon-button" aria-label={words.leave} onClick={askToLeave}>
          <Icon name="close" />
        </button>
        {partner && <LinkStatus partner={partner} />}
        {extras && <div className="extras">{extras}</div>}
        {!over && !canResume(view) && !view.daysApart && (
          <button type="button" className="icon-button" aria-label={words.pause} onClick={match.pause}>
            <Icon name="pause" />
          </button>
        )}
      </header>
      <Scores kit={kit} view={view} names={names} />
      <div className="game-info" ref={setInfo} />
      <div className="stage">
        <section
          ref={board}
          className="board"
          tabIndex={-1}
          aria-label={words.playArea}
          data-testid="board"
          data-game={view.game.id}
          data-seat={view.seat}
          data-phase={view.phase}
          data-tick={view.tick}
          data-shown-tick={view.shownTick}
          data-grid={view.grid}
          data-score-a={view.scores.A}
          data-score-b={view.scores.B}
        >
          <Slots value={{ info, actions }}>
            <kit.Board
              key={view.id}
              view={view}
              names={names}
              send={match.send}
              onCommand={commands.subscribe}
              Info={Info}
              Actions={Actions}
            />
          </Slots>
        </section>
        <Live>
          {rival && isAbsent(view, rival) ? (
            <Absence match={match} view={view} partner={rival} onLeave={askToLeave}>
              {overlay}
            </Absence>
          ) : (
            overlay
          )}
        </Live>
      </div>
      <div className="dock">
        <Live>
          {over && (
            <Result
              kit={kit}
              view={view}
              names={names}
              isBest={isBest}
              onRematch={onRematch}
              onLeave={onLeave}
            />
          )}
        </Live>
        {!over &&
          pads.map((seat) => (
            <Pad
              key={seat}
              seat={seat}
              lit={litHeading(seat)}
              repeats={controls.repeat}
              emit={commands.emit}
            />
          ))}
        <div className="game-actions" ref={setActions} />
        {note}
        {!over && (
          <p className="key-hint muted">
            {(view.daysApart && controls.keyHintApart) || controls.keyHint} {onRematch && words.restartKey}
          </p>
        )}
      </div>
      {leavingMatch === view.id && forfeits && (
        <LeaveDialog
          partnerName={rival.name}
          onStay={() => setLeavingMatch(undefined)}
          onSetAside={onSetAside}
          onForfeit={onLeave}
        />
      )}
      {restartingMatch === view.id && (
        <RestartDialog
          onClose={() => setRestartingMatch(undefined)}
          onPlayOn={() => {
            setRestartingMatch(undefined)
            match.resume()
          }}
          onRestart={match.rematch}
        />
      )}
    </main>
  )
}

function seatNames(view: MatchView, own: string, other: string = uiWords.bot): BySeat<string> {
  if (view.lineup === 'shared-device') return { A: uiWords.player('A'), B: uiWords.player('B') }
  return view.seat === 'A' ? { A: own, B: other } : { A: other, B: own }
}
