import type { MatchView } from '../../match/view.ts'
import { pointOf, type Cell, type Grid } from './grid.ts'

export interface Size {
  readonly width: number
  readonly height: number
}

/** A place in board units. With a unit a cell, the first cell's centre is (0.5, 0.5). */
export interface Spot {
  readonly x: number
  readonly y: number
}

export interface Frame<State> {
  readonly view: MatchView<State>
  /** How far to draw things on their way from `view.previous` (0) to `view.state` (1). */
  readonly progress: number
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

/** Skipped ticks can leave a corner between the two cells. Then it jumps, rather than cut through a wall. */
export function slide(grid: Grid, from: Cell, to: Cell, progress: number): Spot {
  const start = centreOf(grid, from)
  const end = centreOf(grid, to)
  if (start.x !== end.x && start.y !== end.y) return end
  return { x: start.x + (end.x - start.x) * progress, y: start.y + (end.y - start.y) * progress }
}
