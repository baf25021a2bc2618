import type { Game, Json, PlayerCount, Seat } from '../../../match/game.ts'

/** A game under test: what `contract.test.ts` needs to play it at random. Each `testing/subject.ts` exports one. */
export interface TestSubject<State, Input extends Json, Options extends Json> {
  readonly game: Game<State, Input, Options>
  readonly setups: readonly { readonly options: Options; readonly players: PlayerCount }[]
  /** Enough for some random matches to reach a result. */
  readonly maxSteps: number
  /** Well-formed but not always legal. `below(n)` gives a seeded integer from 0 to n - 1. */
  randomInput(state: State, seat: Seat, below: (bound: number) => number): Input | null
  /** Statements that must all be true, by name. `before` is null for the first state. */
  invariants(state: State, before: State | null): Readonly<Record<string, boolean>>
}
