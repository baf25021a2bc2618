import type { Heading, Seat } from '../../../match/game.ts'
import { between, glide, type Motion, type Size, type Spot } from '../../kit/canvas/painter.ts'
import { OFFSETS, pointOf, type Cell } from '../../kit/grid.ts'
import { FIELD, linksOf, snakeOf, type Snake, type SnakeState } from '../rules/state.ts'
import { shownHeading } from './steering.ts'

/** How far a crashing head goes on, in cells, to touch what it hit. */
const LUNGE = 0.3
/** Corners are rounded over this many cells on each side. */
const BEND = 0.4

export function fieldSize(upright: boolean): Size {
  return upright ? { width: FIELD.rows, height: FIELD.columns } : { width: FIELD.columns, height: FIELD.rows }
}

export function spotOf(cell: Cell, upright: boolean): Spot {
  const { row, column } = pointOf(FIELD, cell)
  return upright ? { x: FIELD.rows - row - 0.5, y: column + 0.5 } : { x: column + 0.5, y: row + 0.5 }
}

/** A snake's middle line on the screen. It runs straight on past a wrapped edge, and so may leave the field. */
export interface BodyPath {
  /** From the head to the tail, in cells. */
  readonly length: number
  at(distance: number): Spot
}

function trace(head: Cell, links: readonly Heading[], upright: boolean): Spot[] {
  let spot = spotOf(head, upright)
  const spots = [spot]
  for (const link of links) {
    const { row, column } = OFFSETS[shownHeading(link, upright)]
    spot = { x: spot.x + column, y: spot.y + row }
    spots.push(spot)
  }
  return spots
}

/** The snake `progress` of the way from `earlier`. If ticks were skipped it jumps. Null once it is food. */
export function bodyPathOf(
  snake: Snake,
  earlier: Snake,
  progress: number,
  upright: boolean,
): BodyPath | null {
  const [head, neck] = snake.body
  if (head === undefined) return null
  const glides = earlier.body[0] === neck
  const [front = spotOf(head, upright), ...track] = trace(
    head,
    linksOf(glides ? [head, ...earlier.body] : snake.body),
    upright,
  )
  const { row, column } = OFFSETS[shownHeading(snake.heading, upright)]
  const spots = [{ x: front.x + column, y: front.y + row }, front, ...track]

  const lag = glides ? 1 - progress : snake.alive ? 0 : -LUNGE * Math.min(1, progress / LUNGE)
  const start = 1 + lag
  const length = Math.min(snake.body.length - 1, spots.length - 1 - start)
  const along = (place: number): Spot =>
    between(spots[Math.floor(place)] ?? front, spots[Math.ceil(place)] ?? spots.at(-1) ?? front, place % 1)
  return {
    length,
    at(distance) {
      const inside = Math.min(length, Math.max(0, distance))
      // The ends keep to the cells' centres, or they would jump at a tick that turns.
      const reach = Math.min(BEND, inside, length - inside)
      const place = start + inside
      return between(along(place), between(along(place - reach), along(place + reach), 0.5), 0.6)
    },
  }
}

/** A seat's snake at one instant, gliding from where it was drawn before a correction. */
export function shownBodyPath(motion: Motion<SnakeState>, seat: Seat, upright: boolean): BodyPath | null {
  const paths = new Map<Motion<SnakeState>, BodyPath | null>()
  for (let each: Motion<SnakeState> | undefined = motion; each; each = each.corrected?.motion) {
    const { state, previous } = each.view
    const snake = snakeOf(state, seat)
    paths.set(
      each,
      snake ? bodyPathOf(snake, snakeOf(previous ?? state, seat) ?? snake, each.progress, upright) : null,
    )
  }
  const path = paths.get(motion) ?? null
  if (!path || !motion.corrected) return path
  const at = (distance: number): Spot => glide(motion, (each) => (paths.get(each) ?? path).at(distance))
  return { length: path.length, at }
}

/** The shifts that bring something at `spot` onto a wrapped field: two near an edge, and four in a corner. */
export function wrapShifts({ x, y }: Spot, { width, height }: Size): Spot[] {
  const margin = 1.5
  const shifts = (place: number, span: number): number[] => [
    ...new Set([place - margin, place + margin].map((end) => 0 - Math.floor(end / span) * span)),
  ]
  return shifts(x, width).flatMap((dx) => shifts(y, height).map((dy) => ({ x: dx, y: dy })))
}
