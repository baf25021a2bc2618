import type { Heading, Seat } from '../../../match/game.ts'
import { cellAt, HEADINGS, neighbour, pointOf, shifted, type Cell, type Grid } from '../../kit/grid.ts'
import type { Random } from '../../kit/random.ts'

export const FIELD: Grid = { rows: 16, columns: 30 }
export const CELLS = FIELD.rows * FIELD.columns

export const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8] as const
export const TOP_LEVEL = LEVELS.length
const POINTS_PER_LEVEL = 100

/** Foods have the colours 1 to 9. The cells that a snake starts with have its player's own. */
export const OWN_COLOUR = 0
export const FOOD_COLOURS = 9
export const LEAST_WORTH = 20
export const MOST_WORTH = 59

export const FASTER = 'faster'
/** From a snake that is out of a duel: hurry on to the result. */
export const SKIP = 'skip'
export type SnakeInput = Heading | typeof FASTER | typeof SKIP

export type SnakeOptions = { readonly level: number; readonly wrap: boolean; readonly playOn: boolean }

export interface Food {
  readonly cell: Cell
  readonly colour: number
  readonly worth: number
}

export interface Snake {
  readonly seat: Seat
  /** Head first. Empty once the snake has turned into food. */
  readonly body: readonly Cell[]
  /** One for each cell of the body. */
  readonly colours: readonly number[]
  readonly heading: Heading
  readonly score: number
  readonly alive: boolean
  /** Once it is out of a match of three or four: how many snakes were still moving then. */
  readonly outlivedBy?: number
}

export interface SnakeState {
  readonly snakes: readonly Snake[]
  /** In the order of their cells. */
  readonly foods: readonly Food[]
  /** The starting level, or what a player has raised the speed to. */
  readonly leastLevel: number
  readonly wrap: boolean
  readonly playOn: boolean
  /** Whether the match ends as soon as the last snake leads, after which the winner cannot change. */
  readonly skipping: boolean
  /** The sum of the steps' lengths, so it stands still in a pause and survives a reload. */
  readonly elapsedMs: number
  readonly random: Random
}

export function levelOf({ snakes, leastLevel }: SnakeState): number {
  const points = snakes.reduce((sum, { score }) => sum + score, 0)
  // More snakes eat more, which must not bring the top speed sooner than in a duel.
  const perLevel = (POINTS_PER_LEVEL * Math.max(2, snakes.length)) / 2
  return Math.min(TOP_LEVEL, Math.max(leastLevel, Math.floor(points / perLevel) + 1))
}

export function isParty({ snakes }: SnakeState): boolean {
  return snakes.length > 2
}

export function snakeOf({ snakes }: SnakeState, seat: Seat): Snake | undefined {
  return snakes.find((snake) => snake.seat === seat)
}

export function isOut(state: SnakeState, seat: Seat): boolean {
  return snakeOf(state, seat)?.alive === false
}

/** The next cell on a field whose opposite edges are joined. */
export function wrappedNeighbour(cell: Cell, heading: Heading): Cell {
  const { row, column } = shifted(pointOf(FIELD, cell), heading)
  const { rows, columns } = FIELD
  return cellAt(FIELD, { row: (row + rows) % rows, column: (column + columns) % columns })
}

/** Null beyond an edge that kills. */
export function cellAhead({ wrap }: SnakeState, cell: Cell | undefined, heading: Heading): Cell | null {
  if (cell === undefined) return null
  return wrap ? wrappedNeighbour(cell, heading) : neighbour(FIELD, cell, heading)
}

/** The way from each cell of a body to the next. */
export function linksOf(body: readonly Cell[]): Heading[] {
  return body.flatMap((cell, index) =>
    HEADINGS.filter((heading) => wrappedNeighbour(cell, heading) === body[index + 1]),
  )
}
