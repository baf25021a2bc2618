import type { BoardView } from '../../../match/view.ts'
import { pointOf, type Cell, type Grid } from '../grid.ts'

/** In cells. Anything further has wrapped round the board or gone back to its start. */
const FURTHEST_GLIDE = 8

export interface Size {
  readonly width: number
  readonly height: number
}

/** A place in board units. With a unit a cell, the first cell's centre is (0.5, 0.5). */
export interface Spot {
  readonly x: number
  readonly y: number
}

/** Where things are at one instant. */
export interface Motion<State> {
  readonly view: BoardView<State>
  /** How far to draw things on their way from `view.previous` (0) to `view.state` (1). */
  readonly progress: number
  /** Just after a correction: where things would be without it, and how much that still counts, from 1 to 0. */
  readonly corrected?: { readonly motion: Motion<State>; readonly weight: number }
}

export interface Frame<State> extends Motion<State> {
  /** On the `performance.now()` scale. */
  readonly now: number
  /** When set, `progress` is 1 and each view is drawn once, so draw nothing that depends on `now`. */
  readonly reducedMotion: boolean
}

/** Draws a game. Its contexts come scaled to board units. */
export interface Painter<State> {
  /** The board's size in its own units, usually cells. */
  readonly size: Size
  /** Draws what never changes; the result is cached. Shadows ignore the transform, hence `pixelsPerUnit`. */
  backdrop(context: CanvasRenderingContext2D, pixelsPerUnit: number): void
  /** Returns whether it wants more frames once `progress` has reached 1. */
  draw(context: CanvasRenderingContext2D, frame: Frame<State>): boolean
}

export function centreOf(grid: Grid, cell: Cell): Spot {
  const { row, column } = pointOf(grid, cell)
  return { x: column + 0.5, y: row + 0.5 }
}

export function between(from: Spot, to: Spot, share: number): Spot {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }
}

/** The spot that `place` gives, smoothed: after a correction a thing glides to its true spot instead of jumping. */
export function glide<State, Place extends Spot | null>(
  motion: Motion<State>,
  place: (motion: Motion<State>) => Place,
): Place | Spot {
  const spot = place(motion)
  const wrong = motion.corrected && glide(motion.corrected.motion, place)
  if (!spot || !wrong || Math.hypot(wrong.x - spot.x, wrong.y - spot.y) > FURTHEST_GLIDE) return spot
  return between(spot, wrong, motion.corrected.weight)
}

/** Skipped ticks can leave a corner between the two cells. Then it jumps, rather than cut through a wall. */
export function slide(grid: Grid, from: Cell, to: Cell, progress: number): Spot {
  const start = centreOf(grid, from)
  const end = centreOf(grid, to)
  if (start.x !== end.x && start.y !== end.y) return end
  return { x: start.x + (end.x - start.x) * progress, y: start.y + (end.y - start.y) * progress }
}
