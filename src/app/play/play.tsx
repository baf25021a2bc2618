import { useRef, useState, type ReactNode } from 'react'
import { usePortrait } from '../../games/kit/input.ts'
import { Live } from '../../games/kit/screen-reader.tsx'
import { PAIR, type Heading, type Seat } from '../../match/game.ts'
import { isShared, type MatchView, type SeatControls } from '../../match/view.ts'
import { useFeedback } from '../feedback/use-feedback.ts'
import { Pad } from '../input/pad.tsx'
import { LinkStatus, type PartnerLink } from '../link-status/link-status.tsx'
import { useBest, useProfile } from '../profile/profile-store.ts'
import type { People } from '../rooms/people.ts'
import { useBack } from '../ui/back-button.ts'
import { useKeptFocus } from '../ui/focus.ts'
import { Icon } from '../ui/icons.tsx'
import { Absence, isAbsent } from './absence.tsx'
import { GameBoard } from './game-board.tsx'
import { titleOfGame, useKit } from './game-kit.tsx'
import { LeaveDialog, LeavePartyDialog } from './leave-dialog.tsx'
import { canResume, Overlay } from './overlay.tsx'
import { useShown, useWakeLock } from './page-visibility.ts'
import { RestartDialog } from './restart-dialog.tsx'
import { Result } from './result.tsx'
import { Scores } from './scores.tsx'
import { seatNames } from './seat-names.ts'
import { useSteering } from './use-steering.ts'
import { words } from './words.ts'
import './play.css'
import './long-board.css'
import './party.css'

interface PlayProps {
  readonly match: SeatControls
  readonly view: MatchView
  /** Both are absent when this device plays by itself. In a party the link is to one of the other players. */
  readonly people?: People
  readonly partner?: PartnerLink
  /** Buttons for what people do besides playing. */
  readonly extras?: ReactNode
  /** A line under the game's buttons. */
  readonly note?: ReactNode
  readonly onLeave: () => void
  /** Leaves a match between devices unfinished, as going home does. Absent where that would lose it. */
  readonly onSetAside?: (() => void) | undefined
}

/** The screen of a match in which this device has a seat. */
export function Play(props: PlayProps): ReactNode {
  const { match, view, people, partner, extras, note, onLeave, onSetAside } = props
  const { id, game, lineup, phase, seats } = view.board
  const { daysApart, headings, players } = view.session
  const seat = view.board.seat ?? 'A'
  const kit = useKit(game.id)
  const profile = useProfile()
  const isParty = lineup === 'party'
  const rival = isShared(lineup) ? partner : undefined
  const names = seatNames(view, people?.own.name ?? profile.name, people)
  // The computer stands in for a partner only until the end of that match.
  const over = phase === 'over'
  const onRematch = (partner && !rival) || ((daysApart || isParty) && !over) ? undefined : match.rematch
  // Holds an id, so that a question left open does not come back in the next match.
  const [leavingMatch, setLeavingMatch] = useState<string>()
  const [restartingMatch, setRestartingMatch] = useState<string>()
  const [info, setInfo] = useState<HTMLElement | null>(null)
  const [actions, setActions] = useState<HTMLElement | null>(null)
  const isBest = useBest(kit, view)
  const portrait = usePortrait()
  const { controls } = kit
  const forfeits = rival !== undefined && !over && !daysApart
  const pads = !controls.pad ? [] : lineup === 'shared-device' ? PAIR : [seat]
  const board = useRef<HTMLElement>(null)
  const { commands, swipeHandlers } = useSteering({
    match,
    view,
    seat,
    controls,
    onRematch,
    onRestartKey: askToRestart,
  })

  useShown(match)
  useFeedback(kit, view)
  useWakeLock(!over && !canResume(view) && !(daysApart && rival?.obstacle))
  useKeptFocus(board)
  useBack('screen', forfeits && !onSetAside, askToLeave)

  function litHeading(of: Seat): Heading | null {
    const heading = headings[of]
    return heading && (controls.shownHeading?.(heading, portrait) ?? heading)
  }

  /** A solo match and a game of turns wait until the player returns, so only leaving a live one is confirmed. */
  function askToLeave(): void {
    if (!forfeits) return onLeave()
    // A pause would outlast the one who leaves, and hold up the others.
    if (!isParty || Object.keys(players).length === 1) match.pause()
    setLeavingMatch(id)
  }

  /** A rival on another device is asked in any case, and a finished match has nothing to lose. */
  function askToRestart(): void {
    if (!onRematch || over || rival) return onRematch?.()
    match.pause()
    setRestartingMatch(id)
  }

  const hasLeft = !isParty && ['at-home', 'busy', 'left'].includes(rival?.obstacle ?? '')
  const Leaving = isParty ? LeavePartyDialog : LeaveDialog
  const overlay = <Overlay match={match} view={view} names={names} hasLeft={hasLeft} onRestart={onRematch} />
  return (
    <main
      className={kit.longBoard ? 'play long-board' : 'play'}
      data-pads={pads.length}
      data-many={seats.length > 2}
      data-over={over}
      data-solo={!partner}
      {...swipeHandlers}
    >
      <h1 className="spoken">{titleOfGame(game.id)}</h1>
      <header className={daysApart ? 'play-bar days-apart' : 'play-bar'}>
        <button type="button" className="icon-button" aria-label={words.leave} onClick={askToLeave}>
          <Icon name="close" />
        </button>
        {partner && <LinkStatus partner={partner} />}
        {extras && <div className="extras">{extras}</div>}
        {!over && !canResume(view) && !daysApart && (
          <button type="button" className="icon-button" aria-label={words.pause} onClick={match.pause}>
            <Icon name="pause" />
          </button>
        )}
      </header>
      <Scores kit={kit} board={view.board} session={view.session} names={names} />
      <div className="game-info" ref={setInfo} />
      <div className="stage">
        <GameBoard
          ref={board}
          kit={kit}
          view={view}
          names={names}
          info={info}
          actions={actions}
          send={match.send}
          onCommand={commands.subscribe}
        />
        <Live>
          {rival && isAbsent(view, rival) ? (
            <Absence match={match} view={view} names={names} partner={rival} onLeave={askToLeave}>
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
              hasChallengers={(people?.players.length ?? 0) > 1}
              onRematch={onRematch}
              onLeave={onLeave}
            />
          )}
        </Live>
        {!over &&
          pads.map((each) => (
            <Pad
              key={each}
              seat={each}
              lit={litHeading(each)}
              repeats={controls.repeat}
              emit={commands.emit}
            />
          ))}
        <div className="game-actions" ref={setActions} />
        {note}
        {!over && (
          <p className="key-hint muted">
            {(daysApart && controls.keyHintApart) || controls.keyHint} {onRematch && words.restartKey}
          </p>
        )}
      </div>
      {leavingMatch === id && forfeits && (
        <Leaving
          partnerName={rival.name}
          onStay={() => setLeavingMatch(undefined)}
          onSetAside={onSetAside}
          onForfeit={onLeave}
        />
      )}
      {restartingMatch === id && (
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
