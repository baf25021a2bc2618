import { RIGHT, UP, type Heading } from '../../../match/game.ts'
import {
  cellAt,
  contains,
  pointOf,
  shifted,
  turnLeft,
  turnRight,
  type Cell,
  type Point,
} from '../../kit/grid.ts'
import type { Layout } from '../rules/layout.ts'

/** Walls are thinner than their cells, which leaves room for characters larger than a cell. */
const HALF_THICKNESS = 0.27

function isWall(layout: Layout, point: Point): boolean {
  return contains(layout, point) && !layout.floor.has(cellAt(layout, point))
}

/** Walks along a wall's edge with the open side on the left, and lists the corners until it is back. */
function traceOutline(layout: Layout, start: Cell, tracedTops: Set<Cell>): Point[] {
  const corners: Point[] = []
  let point = pointOf(layout, start)
  let heading: Heading = RIGHT
  do {
    if (heading === RIGHT) tracedTops.add(cellAt(layout, point))
    const left = turnLeft(heading)
    const ahead = shifted(point, heading)
    if (!isWall(layout, ahead)) {
      corners.push(shifted(shifted(point, left, HALF_THICKNESS), heading, HALF_THICKNESS))
      heading = turnRight(heading)
    } else if (isWall(layout, shifted(ahead, left))) {
      corners.push(shifted(shifted(ahead, left, HALF_THICKNESS), heading, -HALF_THICKNESS))
      point = shifted(ahead, left)
      heading = left
    } else {
      point = ahead
    }
  } while (heading !== RIGHT || cellAt(layout, point) !== start)
  return corners
}

function addRounded(path: Path2D, corners: readonly Point[]): void {
  for (const [index, corner] of corners.entries()) {
    const before = corners.at(index - 1) ?? corner
    const after = corners[(index + 1) % corners.length] ?? corner
    if (index === 0) path.moveTo((before.column + corner.column) / 2, (before.row + corner.row) / 2)
    path.arcTo(corner.column, corner.row, after.column, after.row, HALF_THICKNESS)
  }
  path.closePath()
}

function wallPath(layout: Layout): Path2D {
  const path = new Path2D()
  const tracedTops = new Set<Cell>()
  for (let cell = 0; cell < layout.rows * layout.columns; cell++) {
    const point = pointOf(layout, cell)
    if (isWall(layout, point) && !isWall(layout, shifted(point, UP)) && !tracedTops.has(cell)) {
      addRounded(path, traceOutline(layout, cell, tracedTops))
    }
  }
  return path
}

function drawFloor(context: CanvasRenderingContext2D, { rows, columns }: Layout): void {
  const light = context.createRadialGradient(columns / 2, rows / 2, 0, columns / 2, rows / 2, columns * 0.7)
  light.addColorStop(0, '#191542')
  light.addColorStop(1, '#0b0920')
  context.fillStyle = light
  context.fillRect(0.5, 0.5, columns - 1, rows - 1)
}

/** `hue` is the walls' colour, in degrees. */
export function drawWalls(
  context: CanvasRenderingContext2D,
  layout: Layout,
  hue: number,
  pixelsPerUnit: number,
): void {
  drawFloor(context, layout)
  const path = wallPath(layout)
  const gradient = (spread: number, tone: string): CanvasGradient => {
    const blend = context.createLinearGradient(0, 0, layout.columns, layout.rows)
    for (const stop of [0, 0.5, 1]) blend.addColorStop(stop, `hsl(${hue + (stop * 2 - 1) * spread} ${tone})`)
    return blend
  }
  context.translate(0.5, 0.5)

  // The wide glow stays inside the border, because the canvas's edge would cut it off.
  context.save()
  context.beginPath()
  context.rect(0, 0, layout.columns - 1, layout.rows - 1)
  context.clip()
  context.shadowColor = `hsl(${hue} 100% 69%)`
  context.shadowBlur = pixelsPerUnit * 0.6
  context.fill(path)
  context.restore()

  context.fillStyle = gradient(18, '56% 31%')
  context.fill(path)
  context.shadowColor = `hsl(${hue} 100% 74%)`
  context.shadowBlur = pixelsPerUnit * 0.14
  context.strokeStyle = gradient(38, '100% 76%')
  context.lineWidth = 0.07
  context.stroke(path)
}
