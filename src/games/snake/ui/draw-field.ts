import type { Size, Spot } from '../../kit/canvas/painter.ts'
import { addRoundRect, fillGlow, fillOval, strokeRound } from '../../kit/canvas/shapes.ts'
import { INK, WHITE } from '../../kit/kit.ts'
import { LEAST_WORTH, MOST_WORTH, type Food } from '../rules/state.ts'

/** The room round the field for its fence, in cells. */
export const BORDER = 0.3

const FOOD_COLOURS = [
  '#ff4f6b',
  '#ff7f3f',
  '#fff27a',
  '#8be04e',
  '#1fa971',
  '#4aa3ff',
  '#8f7bff',
  '#e066ff',
  '#ffb3d9',
]

export function foodColour(colour: number): string {
  return FOOD_COLOURS[colour - 1] ?? WHITE
}

/** A solid fence kills, and a dotted one lets a snake through. */
export function drawField(context: CanvasRenderingContext2D, { width, height }: Size, wrap: boolean): void {
  context.beginPath()
  addRoundRect(context, [BORDER / 2, BORDER / 2, width + BORDER, height + BORDER], 0.45)
  context.fillStyle = '#161238'
  context.fill()
  context.fillStyle = '#1d1848'
  for (let y = 0; y < height; y++) {
    for (let x = y % 2; x < width; x += 2) context.fillRect(BORDER + x, BORDER + y, 1, 1)
  }
  if (wrap) context.setLineDash([0.01, 0.49])
  strokeRound(context, wrap ? '#74bcff' : '#a08fff', wrap ? 0.14 : 0.24)
}

/** A fruit, which is larger the more it is worth. */
export function drawFood(context: CanvasRenderingContext2D, food: Food, spot: Spot, scale: number): void {
  const colour = foodColour(food.colour)
  const fullRadius = 0.32 + (0.12 * (food.worth - LEAST_WORTH)) / (MOST_WORTH - LEAST_WORTH)
  const radius = scale * fullRadius
  const { x, y } = spot
  context.globalAlpha = Math.min(1, scale)
  fillGlow(context, colour, spot, fullRadius * 2.4)
  context.globalAlpha = 1
  fillOval(context, colour, spot, radius, radius * 0.94)
  fillOval(context, `${WHITE}a0`, { x: x - radius * 0.38, y: y - radius * 0.3 }, radius * 0.2)
  context.beginPath()
  context.moveTo(x, y - radius * 0.7)
  context.quadraticCurveTo(x, y - radius * 1.6, x + radius * 0.9, y - radius * 1.4)
  context.quadraticCurveTo(x + radius * 0.8, y - radius * 0.6, x, y - radius * 0.7)
  context.fillStyle = '#6fe39a'
  context.fill()
}

/** Centred on `spot`, or as near as keeps it on the field. */
export function drawLabel(
  context: CanvasRenderingContext2D,
  words: string,
  colour: string,
  spot: Spot,
  field: Size,
): void {
  const within = (place: number, span: number, margin: number): number =>
    Math.min(span - margin, Math.max(margin, place))
  context.save()
  // Browsers round or refuse a font of one pixel, so a larger one is scaled down.
  context.font = '800 20px ui-rounded, system-ui, sans-serif'
  const half = context.measureText(words).width / 40 + 0.2
  context.translate(within(spot.x, field.width, half), within(spot.y, field.height, 1.2))
  context.scale(1 / 20, 1 / 20)
  context.textAlign = 'center'
  context.textBaseline = 'middle'
  context.lineJoin = 'round'
  context.lineWidth = 5
  context.strokeStyle = INK
  context.strokeText(words, 0, 0)
  context.fillStyle = colour
  context.fillText(words, 0, 0)
  context.restore()
}
