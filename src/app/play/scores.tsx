import type { ReactNode } from 'react'
import type { GameKit } from '../../games/kit/kit.ts'
import { Live } from '../../games/kit/screen-reader.tsx'
import type { BySeat, Seat } from '../../match/game.ts'
import { isShared, type BoardView, type SessionView } from '../../match/view.ts'
import { Avatar, Icon } from '../ui/icons.tsx'
import { words as uiWords } from '../ui/words.ts'
import { words } from './words.ts'

interface ScoresProps {
  readonly kit: GameKit
  readonly board: BoardView
  /** A replay has none. */
  readonly session?: SessionView
  readonly names: BySeat<string>
}

export function Scores(props: ScoresProps): ReactNode {
  return (
    <div className="scores">
      {props.board.seats.map((seat) => (
        <ScoreCard key={seat} {...props} seat={seat} />
      ))}
    </div>
  )
}

function ScoreCard({ kit, board, session, names, seat }: ScoresProps & { readonly seat: Seat }): ReactNode {
  const own = isShared(board.lineup) && seat === board.seat
  const out = kit.isOut?.(board.state, seat) ?? false
  const isParty = board.lineup === 'party'
  const standIn = isParty && session?.players[seat] !== undefined && session.bots.includes(seat)
  // It covers the card of each player who is at this device, and for a watcher every card.
  const counts =
    board.phase === 'countdown' && (board.lineup === 'shared-device' || (board.seat ?? seat) === seat)
  return (
    <div
      className={`score seat-${seat}`}
      data-own={own}
      data-words={kit.describeSeat !== undefined}
      data-stand-in={standIn}
    >
      <Avatar seat={seat} out={out} />
      <span>
        <small>{own ? uiWords.you : names[seat]}</small>
        <strong data-words={kit.describeSeat !== undefined}>
          {kit.describeSeat?.(board, seat) ?? board.scores[seat]}
        </strong>
      </span>
      {standIn && (
        <i className="stand-in">
          <Icon name="bot" />
        </i>
      )}
      {counts && (
        <div className="countdown" aria-hidden>
          <b key={session?.countdown}>{session?.countdown}</b>
        </div>
      )}
      {/* Not shown, since a line of text would take room from the board in the middle of play. */}
      {(kit.isOut || isParty) && (
        <Live>
          {out && !board.outcome && (
            <p className="spoken">{own ? words.youAreOut : words.isOut(names[seat])}</p>
          )}
          {standIn && !board.outcome && (
            <p className="spoken">{own ? words.standInForYou : words.standIn(names[seat])}</p>
          )}
        </Live>
      )}
    </div>
  )
}
