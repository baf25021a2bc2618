import { findPlayer, type Company } from '../company.ts'
import { bySeat, PAIR } from '../game.ts'
import { tallyOf } from '../records/tally.ts'
import type { MatchView } from '../view.ts'
import { between, givesWay, resultsOf, type TurnGame } from './fold.ts'

/** A game of turns in the form of a live match, so that one screen shows both. */
export function viewOf(shown: TurnGame, all: readonly TurnGame[], company: Company): MatchView {
  const { id, header, game, seat, state, outcome, endedAt, recording } = shown
  const { players } = header
  const pair = between(all, players)
  const results = resultsOf(pair)
  const isFollowed =
    outcome !== null && pair.some((other) => !other.outcome && other.game === game && !givesWay(other, all))
  const rivals = PAIR.filter((each) => each !== seat)
  const scores = game.scores(state)
  return {
    board: {
      id,
      game,
      options: header.options,
      lineup: 'two-devices',
      seats: PAIR,
      seat,
      phase: outcome ? 'over' : 'playing',
      tick: recording.ticks,
      grid: game.encode(state).grid,
      scores: bySeat((each) => scores[each] ?? 0),
      shownTick: recording.ticks,
      state,
      previous: null,
      arrivedAt: 0,
      pending: bySeat(() => []),
      attachment: null,
      outcome,
    },
    session: {
      players,
      bots: [],
      daysApart: true,
      pauseCause: null,
      awaited: [],
      countdown: null,
      headings: bySeat(() => null),
      endedAt,
      tally: tallyOf(results, players, game.id),
      overall: tallyOf(results, players),
      recording: outcome && recording,
      rematch: bySeat((each) => isFollowed && rivals.some((rival) => rival === each)),
      refused: false,
      rematchAwaits: [],
      canFinishAgainstBot: false,
      left: bySeat((each) =>
        PAIR.some((one) => one === each && findPlayer(company, players[one])?.devices.length === 0),
      ),
    },
  }
}
