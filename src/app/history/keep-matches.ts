import type { Score } from '../../games/kit/kit.ts'
import { inPair, otherSeat } from '../../match/game.ts'
import type { TurnTable } from '../../match/turns/turn-table.ts'
import { ABANDONED, type MatchControls, type MatchView } from '../../match/view.ts'
import type { Persisted } from '../storage/local-storage.ts'
import { withMatch, withoutMatch, withStanding, type History, type KeptMatch } from './history.ts'

export interface KeepSettings {
  readonly history: Pick<Persisted<History>, 'update'>
  /** The room's id. Null for solo play and for a stranger. */
  readonly partner: string | null
  readonly finalScoreOf: (view: MatchView) => Promise<Score | null>
  readonly now: () => number
}

/** Puts each match of this device's that ends in this session into the history, whether or not a screen shows it. */
export function keepMatches(match: Pick<MatchControls, 'view' | 'subscribe'>, settings: KeepSettings): void {
  let kept = ''
  function check(): void {
    const view = match.view()
    if (!view?.board.outcome) return
    if (versionOf(view) !== kept) void keep(view, true, settings)
    kept = versionOf(view)
  }
  match.subscribe(check)
  check()
}

/** The same for games of turns. One whose end its player has seen has been added before, and is only corrected. */
export function keepTurnGames(turns: Pick<TurnTable, 'entries' | 'subscribe'>, settings: KeepSettings): void {
  const kept = new Map<string, string>()
  function check(): void {
    for (const { view, prospect } of turns.entries()) {
      if (versionOf(view) !== kept.get(view.board.id)) void keep(view, prospect === 'result', settings)
      kept.set(view.board.id, versionOf(view))
    }
  }
  turns.subscribe(check)
  check()
}

/** What crossed a result on the way can overturn it, and a recording can come after it. */
function versionOf({ board: { id, tick, outcome }, session: { recording } }: MatchView): string {
  return JSON.stringify(outcome && [id, tick, outcome, recording !== null])
}

async function keep(view: MatchView, mayAdd: boolean, settings: KeepSettings): Promise<void> {
  const { history, partner, finalScoreOf, now } = settings
  const { id, game, lineup, seat, state, outcome } = view.board
  const { players, daysApart, endedAt, recording, overall } = view.session
  if (!seat) return
  const score = await finalScoreOf(view)
  const pairing = partner !== null &&
    lineup === 'two-devices' && {
      partner,
      rival: players[otherSeat(seat)],
      ...(daysApart && { daysApart }),
    }
  const match: KeptMatch | null =
    outcome && outcome.reason !== ABANDONED
      ? {
          id,
          // The other device's clock may be ahead.
          endedAt: Math.min(endedAt ?? Infinity, now()),
          game: game.id,
          lineup,
          partner,
          ...pairing,
          seat,
          ...(lineup === 'party' && { people: players }),
          outcome,
          grid: game.encode(state).grid,
          feat: score,
          recording,
        }
      : null
  history.update((before) => {
    const fits = mayAdd || before.matches.some((other) => other.id === id)
    const after = !match ? withoutMatch(before, id) : fits ? withMatch(before, match) : before
    const results = { won: overall[inPair(seat)], lost: overall[otherSeat(seat)], drawn: overall.draws }
    return pairing ? withStanding(after, { ...pairing, ...results }) : after
  })
}
