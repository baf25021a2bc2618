import { SEATS } from '../../../match/game.ts'
import type { Spot } from '../../kit/canvas/painter.ts'
import { fillGlow, fillOval, SIDES, strokeRound } from '../../kit/canvas/shapes.ts'
import { INK, SEAT_COLOURS, WHITE } from '../../kit/kit.ts'
import { traceSeatShape } from '../../kit/seat-shapes.tsx'
import { OWN_COLOUR, type Snake } from '../rules/state.ts'
import type { BodyPath } from './body-path.ts'
import { foodColour } from './draw-field.ts'

export interface Pose {
  readonly snake: Snake
  readonly path: BodyPath
  /** Whether there is food just ahead. */
  readonly hungry: boolean
  /** Seconds, for idle movement. */
  readonly time: number
  /** Runs `paint` wherever something at that spot shows on the field. */
  readonly place: (spot: Spot, paint: () => void) => void
}

const GIRTH = 0.74
/** The body is stroked in pieces this long, in cells, so that it can taper. */
const PIECE = 0.25

function girthAt({ length }: BodyPath, distance: number): number {
  return GIRTH * Math.min(1, 0.55 + Math.max(0, length - distance) * 0.5)
}

function drawBody(context: CanvasRenderingContext2D, { snake, path, place }: Pose): void {
  for (let distance = 0; distance < path.length; distance += PIECE) {
    const [from, to] = [path.at(distance), path.at(distance + PIECE)]
    place(from, () => {
      context.beginPath()
      context.moveTo(from.x, from.y)
      context.lineTo(to.x, to.y)
      strokeRound(context, SEAT_COLOURS[snake.seat], girthAt(path, distance))
    })
  }
  for (const [index, colour] of snake.colours.entries()) {
    // A little ahead of its cell's centre, so that the last mark fits on the tail.
    const distance = Math.min(index, path.length - 0.3)
    const spot = path.at(distance)
    place(spot, () => {
      const own = colour === OWN_COLOUR
      traceSeatShape(context, snake.seat, spot, girthAt(path, distance) * (own ? 0.2 : 0.36))
      context.fillStyle = own ? `${INK}38` : foodColour(colour)
      context.fill()
      if (!own) strokeRound(context, `${INK}70`, 0.05)
    })
  }
}

function drawTongue(context: CanvasRenderingContext2D, reach: number): void {
  const fork = 0.45 + reach * 0.35
  context.beginPath()
  for (const side of SIDES) {
    context.moveTo(0.3, 0)
    context.lineTo(fork, 0)
    context.lineTo(fork + 0.15, side * 0.12)
  }
  strokeRound(context, '#ff5d7d', 0.09)
}

function drawEye(context: CanvasRenderingContext2D, y: number, alive: boolean): void {
  fillOval(context, WHITE, { x: 0, y }, 0.25)
  if (alive) {
    fillOval(context, INK, { x: 0.07, y }, 0.145)
    fillOval(context, WHITE, { x: 0.03, y: y - 0.05 }, 0.045)
    return
  }
  context.beginPath()
  for (const side of SIDES) {
    context.moveTo(-0.12, y - side * 0.12)
    context.lineTo(0.12, y + side * 0.12)
  }
  strokeRound(context, INK, 0.09)
}

/** At the origin, facing right. */
function drawFace(context: CanvasRenderingContext2D, { snake, hungry, time }: Pose): void {
  const flick = snake.alive ? Math.sin(time * 3 + 1.5 + 2.5 * SEATS.indexOf(snake.seat)) * 4 - 3 : 0.4
  if (flick > 0 && !hungry) drawTongue(context, flick)
  traceSeatShape(context, snake.seat, { x: 0.03, y: 0 }, 0.56)
  context.fillStyle = SEAT_COLOURS[snake.seat]
  context.fill()
  if (hungry) fillOval(context, '#7a1238', { x: 0.41, y: 0 }, 0.14, 0.25)
  for (const side of SIDES) {
    if (!hungry) fillOval(context, `${INK}90`, { x: 0.42, y: side * 0.12 }, 0.04)
    drawEye(context, side * 0.28, snake.alive)
  }
}

export function drawSnake(context: CanvasRenderingContext2D, pose: Pose): void {
  const { snake, path, place } = pose
  const [head, neck] = [path.at(0), path.at(0.3)]
  place(head, () => fillGlow(context, snake.alive ? SEAT_COLOURS[snake.seat] : '#ff4f6b', head, 1.4))
  drawBody(context, pose)
  place(head, () => {
    context.save()
    context.translate(head.x, head.y)
    context.rotate(Math.atan2(head.y - neck.y, head.x - neck.x))
    drawFace(context, pose)
    context.restore()
  })
}
