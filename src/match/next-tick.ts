import { bySeat, type BySeat, type Game, type Json } from './game.ts'
import { dueInputs } from './records/input-queue.ts'
import type { QueuedInput } from './records/schemas.ts'
import { validate } from './validate.ts'

export type Queues = BySeat<readonly QueuedInput[]>

/** A state and its place in the match. */
export interface Position {
  readonly tick: number
  /** The serial number of each seat's last input that the state includes. */
  readonly taken: BySeat<number>
  readonly state: unknown
}

interface Stepped extends Position {
  /** Those that the rules were given, as entered, since a replay puts them through the schema again. */
  readonly inputs: BySeat<readonly Json[]>
}

/** The inputs that the tick after `position` takes. */
export function dueAfter(game: Game, { tick, taken }: Omit<Position, 'state'>, queues: Queues): Queues {
  // With no clock an input waits for nothing, and a new host may have gone back to an earlier tick.
  const slot = { tick: game.tickMs ? tick + 1 : Infinity, perTick: game.inputsPerTick ?? 1 }
  return bySeat((seat) => dueInputs(queues[seat], { ...slot, taken: taken[seat] }))
}

/** The host's ticks and the ones drawn ahead both come from here, so with the same queues they agree. */
export function nextTick(game: Game, position: Position, queues: Queues): Stepped {
  const due = dueAfter(game, position, queues)
  const checked = bySeat((seat) =>
    due[seat].flatMap(([, , entered]) => {
      const result = validate(game.input, entered)
      return result.issues ? [] : [{ entered, value: result.value }]
    }),
  )
  return {
    tick: position.tick + 1,
    taken: bySeat((seat) => due[seat].at(-1)?.[0] ?? position.taken[seat]),
    state: game.step(
      position.state,
      bySeat((seat) => checked[seat].map(({ value }) => value)),
    ),
    inputs: bySeat((seat) => checked[seat].map(({ entered }) => entered)),
  }
}
