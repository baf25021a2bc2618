import * as v from 'valibot'
import type { BySeat, Game, Json, Seat } from './game.ts'
import { dueInputs } from './input-queue.ts'
import type { Board, MatchStore } from './match-store.ts'
import type { MatchRecord } from './records.ts'

// What only the host does: it alone runs the rules for real and writes the board.

function publish(keys: MatchStore, game: Game, state: unknown, tick: number, taken: BySeat<number>): void {
  keys.publish({ tick, taken, ...game.encode(state), scores: game.scores(state) }, game.outcome(state))
}

export function publishFirstBoard(keys: MatchStore, game: Game, match: MatchRecord): void {
  const { options, seed, round, lineup } = match
  const state = game.setup({ options, seed, round, players: lineup === 'alone' ? 1 : 2 })
  publish(keys, game, state, 0, { A: 0, B: 0 })
}

export function publishNextTick(keys: MatchStore, game: Game, board: Board, state: unknown): void {
  const tick = board.tick + 1
  const take = (seat: Seat): { inputs: Json[]; taken: number } => {
    const slot = { tick, perTick: game.inputsPerTick ?? 1, taken: board.taken[seat] }
    const due = dueInputs(keys.inputs(seat).queue, slot)
    const parsed = due.map(([, , input]) => v.safeParse(game.input, input))
    return {
      inputs: parsed.flatMap((input) => (input.success ? [input.output] : [])),
      taken: due.at(-1)?.[0] ?? slot.taken,
    }
  }
  const [A, B] = [take('A'), take('B')]
  publish(keys, game, game.step(state, { A: A.inputs, B: B.inputs }), tick, { A: A.taken, B: B.taken })
}
