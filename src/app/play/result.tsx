import type { ReactNode } from 'react'
import type { GameKit } from '../../games/kit/kit.ts'
import { inPair, otherSeat, type BySeat, type Seat } from '../../match/game.ts'
import type { MatchView } from '../../match/view.ts'
import { takeFocus } from '../ui/focus.ts'
import { listOfSeats } from './seat-names.ts'
import { challengersSeat, Places, Verdict } from './verdict.tsx'
import { words } from './words.ts'

interface ResultProps {
  readonly kit: GameKit
  readonly view: MatchView
  readonly names: BySeat<string>
  readonly isBest: boolean
  /** Whether the room has people who did not play. */
  readonly hasChallengers: boolean
  readonly onRematch: (() => void) | undefined
  readonly onLeave: () => void
}

/** Takes the pad's place, so that the final board stays in sight. */
export function Result(props: ResultProps): ReactNode {
  const { kit, view, names, isBest, hasChallengers, onRematch, onLeave } = props
  const { board, session } = view
  const { outcome, seat, lineup } = board
  if (!outcome || !seat) return null
  const rivalLeft = lineup === 'two-devices' && session.left[otherSeat(seat)]
  const again = onRematch && !rivalLeft && session.rematchAwaits !== null
  const tally = tallyLine(view, seat)
  const status =
    (lineup === 'party' ? partyStatus : rivalStatus)(view, seat, names) ??
    (hasChallengers ? staysOn(view, seat, names) : null)
  return (
    // The focus is not on Rematch, where a player who is still pressing Enter would set it off.
    <section className="result" ref={takeFocus} tabIndex={-1} aria-label={words.result.label}>
      <output>
        <Verdict kit={kit} board={board} names={names} />
        {(tally || isBest) && (
          <span className="muted">
            {tally}
            {isBest && (
              <em className="best">
                {tally && ' · '}
                {words.result.personalBest}
              </em>
            )}
          </span>
        )}
      </output>
      <Places board={board} names={names} />
      <div className="button-row">
        {again && (
          <button
            type="button"
            className="button primary"
            disabled={session.rematch[seat]}
            onClick={onRematch}
          >
            {words.result.rematch}
          </button>
        )}
        <button type="button" className={again ? 'button' : 'button primary'} onClick={onLeave}>
          {words.result.changeGame}
        </button>
      </div>
      <output className="rival-status">{status}</output>
    </section>
  )
}

function tallyLine({ board: { lineup, seats }, session: { tally } }: MatchView, seat: Seat): string | null {
  if (lineup === 'party' || seats.length > 2) return null
  return lineup === 'alone'
    ? words.result.soloTally(tally.A, tally.A + tally.B + tally.draws)
    : words.result.tally(tally[inPair(seat)], tally[otherSeat(seat)], tally.draws)
}

function rivalStatus({ board, session }: MatchView, seat: Seat, names: BySeat<string>): string | null {
  if (board.lineup !== 'two-devices') return null
  const { left, rematch, rematchAwaits } = session
  const rival = otherSeat(seat)
  if (left[rival]) return words.result.left(names[rival])
  if (!rematchAwaits) return words.result.away(names[rival])
  if (rematch[seat]) return words.result.awaitingRematch(names[rival])
  return rematch[rival] ? words.result.wantsRematch(names[rival]) : null
}

function partyStatus({ board, session }: MatchView, seat: Seat, names: BySeat<string>): string | null {
  const { left, rematch, rematchAwaits } = session
  if (!rematchAwaits) return words.result.tooFew
  if (rematch[seat])
    return rematchAwaits.length > 0 ? words.result.awaitingRematch(listOfSeats(rematchAwaits, names)) : null
  const keen = board.seats.filter((other) => rematch[other] && !left[other])
  if (keen.length === 0) return null
  return (keen.length > 1 ? words.result.wantRematch : words.result.wantsRematch)(listOfSeats(keen, names))
}

function staysOn({ board }: MatchView, seat: Seat, names: BySeat<string>): string | null {
  const loser = challengersSeat(board)
  return loser && (loser === seat ? words.result.staysOn(names[otherSeat(seat)]) : words.result.youStayOn)
}
