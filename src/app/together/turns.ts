import type { Cancel } from '../../base/clock.ts'
import { GAMES_OF_TURNS } from '../../games/of-turns.ts'
import { otherSeat } from '../../match/game.ts'
import { pressing, prospectOf, turnGameReader } from '../../match/turns/fold.ts'
import type { KeyValues } from '../../store/types.ts'

export const TURNS_STORE = 'turns'

/** Whom the most pressing of a person's games of turns waits for. */
export interface Turn {
  readonly game: string
  readonly person: string
  /** The game has ended, and waits only for this device's person to see how. */
  readonly over: boolean
}

/** Reports at once, and then at every change. It only reads. */
export function followTurns(store: KeyValues, person: string, onTurn: (turn: Turn | null) => void): Cancel {
  const read = turnGameReader(store, person, GAMES_OF_TURNS)
  let reported: string | undefined

  function current(): Turn | null {
    const [first] = pressing(read())
    if (!first?.seat) return null
    const { header, seat, outcome } = first
    const awaited = prospectOf(first) === 'their-turn' ? header.players[otherSeat(seat)] : person
    return { game: header.game, person: awaited, over: outcome !== null }
  }

  function report(): void {
    const turn = current()
    if (JSON.stringify(turn) === reported) return
    reported = JSON.stringify(turn)
    onTurn(turn)
  }

  report()
  return store.subscribe(report)
}
