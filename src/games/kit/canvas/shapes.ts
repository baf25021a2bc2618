import type { Spot } from './painter.ts'
import { stamp } from './sprites.ts'

export const FULL_TURN = Math.PI * 2
/** For what comes in pairs, such as eyes. */
export const SIDES = [-1, 1] as const
export const ORIGIN: Spot = { x: 0, y: 0 }

export function fillOval(
  context: CanvasRenderingContext2D,
  colour: string | CanvasGradient,
  { x, y }: Spot,
  radiusX: number,
  radiusY = radiusX,
): void {
  context.fillStyle = colour
  context.beginPath()
  context.ellipse(x, y, radiusX, radiusY, 0, 0, FULL_TURN)
  context.fill()
}

/**
 * Adds a rectangle with round corners to the path, clockwise. The canvas's own `roundRect` came with iOS 16.
 * No radius may be more than the sides have room for.
 */
export function addRoundRect(
  context: CanvasRenderingContext2D,
  [x, y, width, height]: readonly [number, number, number, number],
  topRadius: number,
  bottomRadius = topRadius,
): void {
  const [right, bottom, quarter] = [x + width, y + height, FULL_TURN / 4]
  context.moveTo(x + topRadius, y)
  context.arc(right - topRadius, y + topRadius, topRadius, -quarter, 0)
  context.arc(right - bottomRadius, bottom - bottomRadius, bottomRadius, 0, quarter)
  context.arc(x + bottomRadius, bottom - bottomRadius, bottomRadius, quarter, 2 * quarter)
  context.arc(x + topRadius, y + topRadius, topRadius, 2 * quarter, 3 * quarter)
  context.closePath()
}

/** A pool of light in a `#rrggbb` colour, round the origin. */
export function paintGlow(context: CanvasRenderingContext2D, colour: string, radius: number): void {
  const light = context.createRadialGradient(0, 0, 0, 0, 0, radius)
  light.addColorStop(0, `${colour}70`)
  light.addColorStop(0.5, `${colour}26`)
  light.addColorStop(1, `${colour}00`)
  fillOval(context, light, ORIGIN, radius)
}

/** The same for drawing in every frame. It is a sprite, so fade it rather than animate its radius. */
export function fillGlow(
  context: CanvasRenderingContext2D,
  colour: string,
  spot: Spot,
  radius: number,
): void {
  const paint = (sprite: CanvasRenderingContext2D): void => paintGlow(sprite, colour, radius)
  stamp(context, [[{ name: `glow ${colour} ${radius}`, reach: radius, paint }, spot]])
}

/** Strokes the current path with round ends and corners. */
export function strokeRound(context: CanvasRenderingContext2D, colour: string, width: number): void {
  context.strokeStyle = colour
  context.lineWidth = width
  context.lineCap = 'round'
  context.lineJoin = 'round'
  context.stroke()
}
