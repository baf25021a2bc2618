import { bySeat, inPair, seatsOf, type Game } from '../../match/game.ts'
import { rebuild, type Replay } from '../../match/replay.ts'
import { FORFEIT, type BoardView } from '../../match/view.ts'
import type { KeptMatch } from '../history/history.ts'

/** Null unless the recording leads to the match's own board and result, so that no replay shows what never happened. */
export function replayOf(game: Game, { recording, grid, seat, outcome }: KeptMatch): Replay | null {
  if (!recording) return null
  try {
    const replay = rebuild(game, recording)
    const last = replay.stateAt(replay.ticks)
    const ending = game.outcome(last) ?? { winner: outcome.winner, reason: FORFEIT }
    const same = ending.winner === outcome.winner && ending.reason === outcome.reason
    return same && game.encode(game.viewFor?.(last, inPair(seat)) ?? last).grid === grid ? replay : null
  } catch {
    return null
  }
}

/** A place in a replay. */
export interface Moment {
  readonly tick: number
  readonly state: unknown
  /** Null after a jump, which is not animated. */
  readonly previous: unknown
  /** On the `performance.now()` scale. */
  readonly arrivedAt: number
}

/** What a game's board needs to show that moment. */
export function viewAt(game: Game, match: KeptMatch, moment: Moment, speed: number): BoardView {
  const { id, lineup, seat, recording } = match
  const { tick, state } = moment
  const tickMs = game.tickMs?.bind(game)
  const seats = seatsOf(recording?.players ?? 2)
  const scores = game.scores(state)
  return {
    ...moment,
    id,
    game: tickMs ? { ...game, tickMs: (from) => tickMs(from) / speed } : game,
    options: recording?.options ?? null,
    // Boards then speak of both players by name, and tell nobody that it is their turn.
    lineup: seats.length === 2 ? 'shared-device' : lineup,
    seats,
    seat,
    phase: 'replay',
    shownTick: tick,
    grid: game.encode(state).grid,
    scores: bySeat((each) => scores[each] ?? 0),
    pending: bySeat(() => []),
    attachment: null,
    outcome: tick === recording?.ticks ? match.outcome : null,
  }
}
