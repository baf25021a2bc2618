import type { Spot } from './painter.ts'

export const FULL_TURN = Math.PI * 2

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

/** A pool of light in a `#rrggbb` colour. Cheap enough for every frame, which `shadowBlur` is not. */
export function fillGlow(
  context: CanvasRenderingContext2D,
  colour: string,
  spot: Spot,
  radius: number,
): void {
  const light = context.createRadialGradient(spot.x, spot.y, 0, spot.x, spot.y, radius)
  light.addColorStop(0, `${colour}70`)
  light.addColorStop(0.5, `${colour}26`)
  light.addColorStop(1, `${colour}00`)
  fillOval(context, light, spot, radius)
}

/** Strokes the current path with round ends and corners. */
export function strokeRound(context: CanvasRenderingContext2D, colour: string, width: number): void {
  context.strokeStyle = colour
  context.lineWidth = width
  context.lineCap = 'round'
  context.lineJoin = 'round'
  context.stroke()
}
