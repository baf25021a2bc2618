import { useState, type ReactNode } from 'react'
import { Live } from '../../games/kit/screen-reader.tsx'
import type { MatchView } from '../../match/view.ts'
import { useFeedback } from '../feedback/use-feedback.ts'
import { GameBoard } from '../play/game-board.tsx'
import { titleOfGame, useKit } from '../play/game-kit.tsx'
import { Overlay } from '../play/overlay.tsx'
import { Scores } from '../play/scores.tsx'
import { seatNames } from '../play/seat-names.ts'
import { Places, Verdict } from '../play/verdict.tsx'
import type { People } from '../rooms/people.ts'
import '../play/play.css'
import '../play/party.css'

interface ArenaProps {
  readonly view: MatchView
  readonly people: People
  readonly children: ReactNode
}

/** A match on the big screen. */
export function Arena({ view, people, children }: ArenaProps): ReactNode {
  const { board, session } = view
  const kit = useKit(board.game.id)
  const names = seatNames(view, people.own.name, people)
  const [info, setInfo] = useState<HTMLElement | null>(null)
  useFeedback(kit, view)
  // Two puzzles stand side by side, and more in a square.
  const isWide = kit.longBoard === true || (board.game.id === 'puzzle' && board.seats.length === 2)

  return (
    <main className="big-screen arena" data-wide={isWide} data-over={board.outcome !== null}>
      <header>
        <h1>{titleOfGame(board.game.id)}</h1>
        <div className="game-info" ref={setInfo} />
      </header>
      <Scores kit={kit} board={board} session={session} names={names} />
      <div className="stage">
        <GameBoard kit={kit} view={view} names={names} info={info} />
        <Live>
          <Overlay view={view} names={names} />
        </Live>
      </div>
      {board.phase === 'countdown' && (
        <b key={session.countdown} className="count" aria-hidden>
          {session.countdown}
        </b>
      )}
      <Live>
        {board.outcome && (
          <section className="outcome" data-testid="outcome">
            <p>
              <Verdict kit={kit} board={board} names={names} />
            </p>
            <Places board={board} names={names} />
          </section>
        )}
      </Live>
      {children}
    </main>
  )
}
