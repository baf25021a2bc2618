import type { Heading } from '../../../match/game.ts'
import type { BoardView } from '../../../match/view.ts'
import { turnLeft, turnRight } from '../../kit/grid.ts'
import type { Command } from '../../kit/kit.ts'
import { isTurn } from '../rules/rules.ts'
import { FASTER, levelOf, snakeOf, TOP_LEVEL, type SnakeInput, type SnakeState } from '../rules/state.ts'

type View = Pick<BoardView<SnakeState, SnakeInput>, 'state' | 'pending' | 'phase'>

/** The upright field is the wide one after a quarter turn clockwise. */
export function shownHeading(heading: Heading, upright: boolean): Heading {
  return upright ? turnRight(heading) : heading
}

/** Every input takes up a tick, so a command that would change nothing gives null and delays no real turn. */
export function inputFor(
  { state, pending, phase }: View,
  command: Command,
  upright: boolean,
): SnakeInput | null {
  const snake = snakeOf(state, command.seat)
  if (!snake?.alive) return null
  const queued = pending[command.seat]
  if (command.heading === undefined) {
    const level = levelOf(state) + queued.filter((input) => input === FASTER).length
    return phase === 'playing' && level < TOP_LEVEL ? FASTER : null
  }
  const wanted = upright ? turnLeft(command.heading) : command.heading
  if (phase === 'countdown') {
    // In the countdown an input replaces the one before it, so going straight on cancels a turn.
    return isTurn(snake.heading, wanted) || (wanted === snake.heading && queued.length > 0) ? wanted : null
  }
  const coming = queued
    .filter((input) => typeof input === 'number')
    .reduce((heading, input) => (isTurn(heading, input) ? input : heading), snake.heading)
  return isTurn(coming, wanted) ? wanted : null
}
