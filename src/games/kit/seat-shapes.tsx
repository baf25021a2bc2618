// A is a circle, B a square, C a diamond and D a hexagon, on a canvas and in the page.
import type { ReactElement } from 'react'
import type { Seat } from '../../match/game.ts'
import type { Spot } from './canvas/painter.ts'
import { FULL_TURN } from './canvas/shapes.ts'
import './seat-shapes.css'

function polygon(sides: number, reach: number, turn = 0): Spot[] {
  return Array.from({ length: sides }, (_, corner) => {
    const angle = ((corner + turn) / sides) * FULL_TURN
    return { x: Math.cos(angle) * reach, y: Math.sin(angle) * reach }
  })
}

/** Each looks about as large as a circle of radius 1. */
const POLYGONS = {
  B: { corners: polygon(4, 1.3, 0.5), rounding: 0.34 },
  C: { corners: polygon(4, 1.36), rounding: 0.2 },
  D: { corners: polygon(6, 1.14), rounding: 0.12 },
}

/** Begins a path that is the seat's shape. */
export function traceSeatShape(
  context: CanvasRenderingContext2D,
  seat: Seat,
  centre: Spot,
  radius: number,
): void {
  context.beginPath()
  if (seat === 'A') return context.arc(centre.x, centre.y, radius, 0, FULL_TURN)
  const { corners, rounding } = POLYGONS[seat]
  const points = corners.map(({ x, y }) => ({ x: centre.x + x * radius, y: centre.y + y * radius }))
  for (const [index, { x, y }] of points.entries()) {
    const [before, after] = [points.at(index - 1)!, points[(index + 1) % points.length]!]
    if (index === 0) context.moveTo((before.x + x) / 2, (before.y + y) / 2)
    context.arcTo(x, y, after.x, after.y, rounding * radius)
  }
  context.closePath()
}

/** As high as the text round it. */
export function SeatMark({
  seat,
  hollow = false,
}: {
  readonly seat: Seat
  readonly hollow?: boolean
}): ReactElement {
  return (
    <svg className={`seat-mark seat-${seat}`} viewBox="-1.5 -1.5 3 3" aria-hidden="true" data-hollow={hollow}>
      {seat === 'A' ? (
        <circle r="1.1" />
      ) : (
        <polygon
          points={POLYGONS[seat].corners.map(({ x, y }) => `${x.toFixed(2)},${y.toFixed(2)}`).join(' ')}
        />
      )}
    </svg>
  )
}
