import type { ReactNode } from 'react'
import type { GameKit } from '../../games/kit/kit.ts'
import { otherSeat, type BySeat, type Outcome } from '../../match/game.ts'
import { ABANDONED, FORFEIT, type MatchView } from '../../match/view.ts'
import { takeFocus } from '../ui/focus.ts'
import { words } from './words.ts'

interface ResultProps {
  readonly kit: GameKit
  readonly view: MatchView
  readonly names: BySeat<string>
  readonly isBest: boolean
  readonly onRematch: (() => void) | undefined
  readonly onLeave: () => void
}

/** Takes the pad's place, so that the final board stays in sight. */
export function Result({ kit, view, names, isBest, onRematch, onLeave }: ResultProps): ReactNode {
  const { outcome, seat } = view
  if (!outcome) return null
  const rival = otherSeat(seat)
  const again = onRematch && !view.left[rival] && !view.rivalAway
  return (
    // The focus is not on Rematch, where a player who is still pressing Enter would set it off.
    <section className="result" ref={takeFocus} tabIndex={-1} aria-label={words.result.label}>
      <output>
        <strong className={outcome.winner ? `seat-${outcome.winner}` : undefined}>
          {headline(view, outcome, names)}
        </strong>
        {![FORFEIT, ABANDONED].includes(outcome.reason) && (
          <span>{kit.describeOutcome(outcome, view.state)}</span>
        )}
        <span className="muted">
          {tallyLine(view)}
          {isBest && <em className="best"> · {words.result.personalBest}</em>}
        </span>
      </output>
      <div className="button-row">
        {again && (
          <button type="button" className="button primary" disabled={view.rematch[seat]} onClick={onRematch}>
            {words.result.rematch}
          </button>
        )}
        <button type="button" className={again ? 'button' : 'button primary'} onClick={onLeave}>
          {words.result.changeGame}
        </button>
      </div>
      <output className="rival-status">{rivalStatus(view, names[rival])}</output>
    </section>
  )
}

function headline({ lineup, seat }: MatchView, { winner, reason }: Outcome, names: BySeat<string>): string {
  if (reason === ABANDONED) return words.result.noResult
  if (!winner) return lineup === 'alone' ? words.result.gameOver : words.result.draw
  return winner === seat && lineup !== 'shared-device'
    ? words.result.youWin
    : words.result.wins(names[winner])
}

function tallyLine({ lineup, seat, tally }: MatchView): string {
  return lineup === 'alone'
    ? words.result.soloTally(tally.A, tally.A + tally.B + tally.draws)
    : words.result.tally(tally[seat], tally[otherSeat(seat)], tally.draws)
}

function rivalStatus({ lineup, seat, left, rivalAway, rematch }: MatchView, name: string): string | null {
  if (lineup !== 'two-devices') return null
  if (left[otherSeat(seat)]) return words.result.left(name)
  if (rivalAway) return words.result.away(name)
  if (rematch[seat]) return words.result.awaitingRematch(name)
  return rematch[otherSeat(seat)] ? words.result.wantsRematch(name) : null
}
