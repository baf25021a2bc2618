import type { Heading, Seat } from '../../../match/game.ts'
import { HEADINGS, turnLeft, turnRight, type Cell } from '../../kit/grid.ts'
import { cellAhead, CELLS, snakeOf, type SnakeState } from '../rules/state.ts'

// Each outweighs all those after it, and any distance to food.
const FATAL = CELLS ** 3
const PER_MISSING_CELL = CELLS * 4
const HEAD_ON = CELLS * 2

function cellsAround(state: SnakeState, cell: Cell | undefined): Cell[] {
  return HEADINGS.flatMap((heading) => cellAhead(state, cell, heading) ?? [])
}

/** Searches outward from a cell, no further than it takes to find a food and room for a body of that length. */
function survey(
  state: SnakeState,
  start: Cell,
  blocked: ReadonlySet<Cell>,
  length: number,
): { toFood: number; missing: number } {
  const foods = new Set(state.foods.map(({ cell }) => cell))
  const steps = new Map([[start, 0]])
  let toFood = CELLS
  for (const [cell, walked] of steps) {
    if (foods.has(cell)) toFood = Math.min(toFood, walked)
    if (toFood < CELLS && steps.size >= length) break
    for (const heading of HEADINGS) {
      const next = cellAhead(state, cell, heading)
      if (next !== null && !blocked.has(next) && !steps.has(next)) steps.set(next, walked + 1)
    }
  }
  return { toFood, missing: Math.max(0, length - steps.size) }
}

/**
 * Makes for the nearest food, but not into a pocket shorter than itself or a cell that a rival's head can reach.
 * It plans one step only, so it can be cut off. Null means straight on.
 */
export function chooseTurn(state: SnakeState, seat: Seat): Heading | null {
  const snake = snakeOf(state, seat)
  if (!snake?.alive) return null
  const rivals = state.snakes.filter((other) => other !== snake)
  // A rival's tail stays if the rival eats, so only its own is sure to leave.
  const blocked = new Set([...snake.body.slice(0, -1), ...rivals.flatMap(({ body }) => body)])
  const contested = rivals.flatMap(({ body }) => cellsAround(state, body[0]))

  const costOf = (heading: Heading): number => {
    const target = cellAhead(state, snake.body[0], heading)
    if (target === null || blocked.has(target)) return FATAL
    const { toFood, missing } = survey(state, target, blocked, snake.body.length)
    return missing * PER_MISSING_CELL + (contested.includes(target) ? HEAD_ON : 0) + toFood
  }

  const best = [snake.heading, turnLeft(snake.heading), turnRight(snake.heading)]
    .map((heading) => ({ heading, cost: costOf(heading) }))
    .reduce((cheapest, other) => (other.cost < cheapest.cost ? other : cheapest))
  return best.heading === snake.heading ? null : best.heading
}
