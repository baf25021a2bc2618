import type { Score } from '../../games/kit/kit.ts'
import { otherSeat } from '../../match/game.ts'
import { ABANDONED, type MatchControls, type MatchView } from '../../match/view.ts'
import type { Persisted } from '../storage/local-storage.ts'
import { withMatch, withStanding, type History } from './history.ts'

interface KeepSettings {
  readonly history: Pick<Persisted<History>, 'update'>
  /** Null for solo play and for a stranger. */
  readonly partner: string | null
  readonly finalScoreOf: (view: MatchView) => Promise<Score | null>
  readonly now: () => number
}

/** Puts each match that ends in this session into the history, whether or not a screen shows it. */
export function keepMatches(match: Pick<MatchControls, 'view' | 'subscribe'>, settings: KeepSettings): void {
  let kept = ''
  function check(): void {
    const view = match.view()
    if (!view?.outcome || view.outcome.reason === ABANDONED) return
    // A last tick can overturn a forfeit that crossed it, and a recording can come after the result.
    const version = JSON.stringify([view.id, view.tick, view.outcome, view.recording !== null])
    if (version !== kept) void keep(view, settings)
    kept = version
  }
  match.subscribe(check)
  check()
}

async function keep(view: MatchView, { history, partner, finalScoreOf, now }: KeepSettings): Promise<void> {
  const { id, game, lineup, seat, outcome, recording, overall } = view
  if (!outcome) return
  const score = await finalScoreOf(view)
  const match = {
    id,
    endedAt: now(),
    game: game.id,
    lineup,
    partner,
    seat,
    outcome,
    grid: game.encode(view.state).grid,
    feat: score,
    recording,
  }
  history.update((before) => {
    const after = withMatch(before, match)
    if (partner === null || lineup !== 'two-devices') return after
    return withStanding(after, {
      partner,
      won: overall[seat],
      lost: overall[otherSeat(seat)],
      drawn: overall.draws,
    })
  })
}
