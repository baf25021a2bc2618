import { defineGame, type Bot, type Outcome } from 'tandem-kv/match'
import * as v from 'valibot'

export const REACH = 10
export type Rope = { knot: number; tick: number }

export const game = defineGame({
  id: 'tug',
  players: { min: 2, max: 2 },
  input: v.literal('pull'),
  state: v.object({ knot: v.number(), tick: v.number() }),
  setup: (): Rope => ({ knot: 0, tick: 0 }),
  step: ({ knot, tick }, { A, B }): Rope => ({ knot: knot - A.length + B.length, tick: tick + 1 }),
  tickMs: () => 100,
  outcome: ({ knot }): Outcome | null =>
    Math.abs(knot) < REACH ? null : { winner: knot < 0 ? 'A' : 'B', reason: 'pulled' },
})

export function createBot(): Bot<Rope, 'pull'> {
  return ({ tick }) => (tick % 3 === 0 ? 'pull' : null)
}
