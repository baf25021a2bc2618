import { useRef, useState, type ReactNode } from 'react'
import { Live } from '../../games/kit/screen-reader.tsx'
import type { MatchView } from '../../match/view.ts'
import { useFeedback } from '../feedback/use-feedback.ts'
import { LinkStatus, type PartnerLink } from '../link-status/link-status.tsx'
import type { People } from '../rooms/people.ts'
import { takeFocus, useKeptFocus } from '../ui/focus.ts'
import { Icon } from '../ui/icons.tsx'
import { GameBoard } from './game-board.tsx'
import { titleOfGame, useKit } from './game-kit.tsx'
import { Overlay } from './overlay.tsx'
import { useWakeLock } from './page-visibility.ts'
import { Scores } from './scores.tsx'
import { seatNames } from './seat-names.ts'
import { Places, Verdict } from './verdict.tsx'
import { words } from './words.ts'
import './play.css'
import './long-board.css'
import './party.css'

interface WatchProps {
  readonly view: MatchView
  readonly people: People
  readonly link: PartnerLink
  /** Buttons for what people do besides playing. */
  readonly extras: ReactNode
  /** Starts a match against the winner, if that can be done. */
  readonly onChallenge: (() => void) | undefined
  readonly onLeave: () => void
}

/** The screen of a match in which this device has no seat. */
export function Watch({ view, people, link, extras, onChallenge, onLeave }: WatchProps): ReactNode {
  const { board, session } = view
  const { outcome } = board
  const kit = useKit(board.game.id)
  const names = seatNames(view, people.own.name, people)
  const [info, setInfo] = useState<HTMLElement | null>(null)
  const boardRef = useRef<HTMLElement>(null)
  useFeedback(kit, view)
  useWakeLock(!outcome && link.path !== 'none')
  useKeptFocus(boardRef)

  return (
    <main
      className={kit.longBoard ? 'play watch long-board' : 'play watch'}
      data-pads={0}
      data-many={board.seats.length > 2}
      data-over={outcome !== null}
      data-solo={false}
    >
      <h1 className="spoken">{titleOfGame(board.game.id)}</h1>
      <header className="play-bar days-apart">
        <button type="button" className="icon-button" aria-label={words.leave} onClick={onLeave}>
          <Icon name="close" />
        </button>
        <LinkStatus partner={link} />
        <div className="extras">{extras}</div>
      </header>
      <Scores kit={kit} board={board} session={session} names={names} />
      <div className="game-info" ref={setInfo} />
      <div className="stage">
        <GameBoard ref={boardRef} kit={kit} view={view} names={names} info={info} />
        <Live>
          <Overlay view={view} names={names} />
        </Live>
      </div>
      <div className="dock">
        <Live>
          {outcome ? (
            <section className="result" ref={takeFocus} tabIndex={-1} aria-label={words.result.label}>
              <output>
                <Verdict kit={kit} board={board} names={names} />
              </output>
              <Places board={board} names={names} />
              <div className="button-row">
                {onChallenge && outcome.winner && (
                  <button
                    type="button"
                    className="button primary"
                    data-testid="challenge"
                    onClick={onChallenge}
                  >
                    {words.result.takeOn(names[outcome.winner])}
                  </button>
                )}
                <button type="button" className={onChallenge ? 'button' : 'button primary'} onClick={onLeave}>
                  {words.stopWatching}
                </button>
              </div>
            </section>
          ) : (
            <p className="watching muted">
              <Icon name="eye" />
              {words.watching}
            </p>
          )}
        </Live>
      </div>
    </main>
  )
}
