import type { ReactNode } from 'react'
import type { GameKit } from '../../games/kit/kit.ts'
import { otherSeat, type BySeat, type Outcome, type PairSeat } from '../../match/game.ts'
import { ABANDONED, FORFEIT, type BoardView } from '../../match/view.ts'
import { Avatar } from '../ui/icons.tsx'
import { words as uiWords } from '../ui/words.ts'
import { words } from './words.ts'

interface PlacesProps {
  readonly board: BoardView
  readonly names: BySeat<string>
}

/** Who won, and how. */
export function Verdict({ kit, board, names }: PlacesProps & { readonly kit: GameKit }): ReactNode {
  const { outcome, seat } = board
  if (!outcome) return null
  const { winner, reason } = outcome
  return (
    <>
      <strong className={winner ? `seat-${winner}` : undefined}>{headline(board, outcome, names)}</strong>
      {![FORFEIT, ABANDONED].includes(reason) && <span>{kit.describeOutcome(outcome, board.state)}</span>}
      {reason === FORFEIT && winner && !seat && <span>{words.result.left(names[otherSeat(winner)])}</span>}
    </>
  )
}

export function headline(
  { lineup, seat }: Pick<BoardView, 'lineup' | 'seat'>,
  { winner, reason, places }: Outcome,
  names: BySeat<string>,
): string {
  if (reason === ABANDONED) return words.result.noResult
  // It is no draw for those who came behind.
  if (!winner && Object.values(places ?? {}).some((place) => place > 1)) return words.result.tie
  if (!winner) return lineup === 'alone' ? words.result.gameOver : words.result.draw
  return winner === seat && lineup !== 'shared-device'
    ? words.result.youWin
    : words.result.wins(names[winner])
}

/** Nothing for a match of one or two. */
export function Places({ board, names }: PlacesProps): ReactNode {
  const places = board.outcome?.places
  if (!places) return null
  const rows = board.seats.map((seat) => ({ seat, place: places[seat] ?? board.seats.length }))
  return (
    <ol className="places" aria-label={words.result.places}>
      {rows
        .sort((a, b) => a.place - b.place)
        .map(({ seat, place }) => (
          <li key={seat} className={`seat-${seat}`} data-own={seat === board.seat}>
            <b>{words.result.shortPlace(place)}</b> <Avatar seat={seat} />
            <span>{seat === board.seat ? uiWords.you : names[seat]}</span>
          </li>
        ))}
    </ol>
  )
}

/** In a game that only two can play, the seat that a challenger would take from the loser. */
export function challengersSeat({ game, lineup, outcome }: BoardView): PairSeat | null {
  return game.players.max === 2 && lineup === 'two-devices' && outcome?.winner
    ? otherSeat(outcome.winner)
    : null
}
