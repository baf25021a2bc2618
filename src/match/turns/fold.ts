import type { KeyValues } from '../../store/types.ts'
import {
  byPair,
  bySeat,
  PAIR,
  type ByPair,
  type Game,
  type GameOfTurns,
  type Outcome,
  type PairSeat,
} from '../game.ts'
import { read } from '../records/match-store.ts'
import type { PlayedInput, Recording, Results } from '../records/schemas.ts'
import { addResult, pairOf } from '../records/tally.ts'
import { validate } from '../validate.ts'
import { Mark, readHeaders, readMoves, type Header, type Move } from './records.ts'

/** What a game's moves come to. */
interface Folded {
  readonly state: unknown
  readonly outcome: Outcome | null
  readonly endedAt: number | null
  /** A tick for each move that had an effect. */
  readonly recording: Recording
  readonly nextNumber: number
}

/** One game, as one person of the room has it. */
export interface TurnGame extends Folded {
  readonly id: string
  readonly header: Header
  readonly game: GameOfTurns
  /** Null in a game between others. */
  readonly seat: PairSeat | null
  readonly marks: ByPair<Mark | null>
}

/** The rules pass over a move that was made on a board which an earlier one has changed, and over any after the end. */
function fold(game: Game, { options, seed, round }: Header, moves: readonly Move[]): Folded | null {
  const parsed = validate(game.options, options)
  if (parsed.issues) return null
  const setup = { options: parsed.value, seed, round, players: 2 } as const
  const inputs: PlayedInput[] = []
  let state = game.setup(setup)
  let endedAt: number | null = null
  for (const move of moves) {
    const input = validate(game.input, move.input)
    const next = input.issues
      ? state
      : game.step(
          state,
          bySeat((seat) => (seat === move.seat ? [input.value] : [])),
        )
    if (input.issues || next === state) continue
    state = next
    inputs.push([inputs.length + 1, move.seat, input.value])
    if (!game.outcome(state)) continue
    endedAt = move.time
    break
  }
  const recording = { ...setup, ticks: inputs.length, inputs }
  const nextNumber = (moves.at(-1)?.number ?? 0) + 1
  return { state, outcome: game.outcome(state), endedAt, recording, nextNumber }
}

/**
 * Gives a reader of one person's games, or of the whole room's, the newest of each pair first. It folds a game again only
 * when that has changed.
 */
export function turnGameReader(
  store: KeyValues,
  person: string,
  games: readonly GameOfTurns[],
  whose: 'own' | 'all' = 'own',
): () => TurnGame[] {
  let folds = new Map<string, Folded | null>()
  return () => {
    const before = folds
    folds = new Map()
    const all = readHeaders(store).flatMap(([id, header]): TurnGame[] => {
      const { players } = header
      const game = games.find((known) => known.id === header.game)
      const seat = PAIR.find((each) => players[each] === person) ?? null
      if (!game || (!seat && whose === 'own')) return []
      const moves = readMoves(store, id)
      const source = JSON.stringify([id, header, moves])
      const folded = before.get(source) ?? fold(game, header, moves)
      folds.set(source, folded)
      const marks = byPair((each) => read(store, `mark/${id}/${players[each]}`, Mark))
      return folded ? [{ ...folded, id, header, game, seat, marks }] : []
    })
    return all.sort((a, b) => b.header.number - a.header.number || (a.id < b.id ? -1 : 1))
  }
}

export function between(games: readonly TurnGame[], players: ByPair<string>): TurnGame[] {
  return games.filter(({ header }) => pairOf(header.players) === pairOf(players))
}

/** Of two games started at once, one in which nobody has moved gives way. With moves in both, both are played. */
export function givesWay(game: TurnGame, games: readonly TurnGame[]): boolean {
  if (game.recording.ticks > 0) return false
  const pair = between(games, game.header.players)
  const isBegun = ({ header, recording }: TurnGame): boolean =>
    header.number === game.header.number && recording.ticks > 0
  return pair[0] !== game || pair.some(isBegun)
}

/** All results between two people, those of games that have been cleared away included. */
export function resultsOf(pair: readonly TurnGame[]): Results {
  const { results = [], counted = [] } = pair[0]?.header ?? {}
  return pair
    .filter(({ id }) => !counted.includes(id))
    .reduce((sum, { header, outcome }) => addResult(sum, header.game, outcome, header.players), results)
}

/** What a game holds for this player. Null once they have seen how it ended. */
export type Prospect = 'result' | 'own-turn' | 'their-turn'

export function prospectOf({ game, state, outcome, seat, marks }: TurnGame): Prospect | null {
  if (!seat) return null
  if (outcome) return marks[seat]?.sawEnd ? null : 'result'
  return game.toMove(state) === seat ? 'own-turn' : 'their-turn'
}

/** The games that hold something for this player, the most pressing first. */
export function pressing(games: readonly TurnGame[]): TurnGame[] {
  return (['result', 'own-turn', 'their-turn'] as const).flatMap((prospect) =>
    games.filter((game) => prospectOf(game) === prospect && !givesWay(game, games)),
  )
}
