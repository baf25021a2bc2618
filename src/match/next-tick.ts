import * as v from 'valibot'
import type { BySeat, Game, Json } from './game.ts'
import { dueInputs } from './records/input-queue.ts'
import type { QueuedInput } from './records/schemas.ts'

export type Queues = BySeat<readonly QueuedInput[]>

/** A state and its place in the match. */
export interface Position {
  readonly tick: number
  /** The serial number of each seat's last input that the state includes. */
  readonly taken: BySeat<number>
  readonly state: unknown
}

interface Stepped extends Position {
  /** What the rules were given. */
  readonly inputs: BySeat<readonly Json[]>
}

/** The inputs that the tick after `position` takes. */
export function dueAfter(game: Game, { tick, taken }: Omit<Position, 'state'>, queues: Queues): Queues {
  const slot = { tick: tick + 1, perTick: game.inputsPerTick ?? 1 }
  return {
    A: dueInputs(queues.A, { ...slot, taken: taken.A }),
    B: dueInputs(queues.B, { ...slot, taken: taken.B }),
  }
}

/** The host's ticks and the ones drawn ahead both come from here, so with the same queues they agree. */
export function nextTick(game: Game, position: Position, queues: Queues): Stepped {
  const { A, B } = dueAfter(game, position, queues)
  const valid = (due: readonly QueuedInput[]): Json[] =>
    due
      .map(([, , input]) => v.safeParse(game.input, input))
      .flatMap((input) => (input.success ? [input.output] : []))
  const inputs = { A: valid(A), B: valid(B) }
  return {
    tick: position.tick + 1,
    taken: { A: A.at(-1)?.[0] ?? position.taken.A, B: B.at(-1)?.[0] ?? position.taken.B },
    state: game.step(position.state, inputs),
    inputs,
  }
}
