import type { Spot } from '../../kit/canvas/painter.ts'
import { fillGlow, fillOval, FULL_TURN, ORIGIN, SIDES, strokeRound } from '../../kit/canvas/shapes.ts'
import { INK, WHITE } from '../../kit/kit.ts'
import { drawEye, fillBody, type Pose } from './draw-players.ts'

export type Temper = 'fierce' | 'asleep' | 'frightened' | 'recovering'

const MONSTER_COLOURS = ['#ff4f7b', '#a4e03c', '#ff6247', '#d76bff'] as const
/** The blue is far deeper than seat D's. */
const TEMPER_COLOURS: Partial<Record<Temper, string>> = { frightened: '#3f55ff', recovering: '#e4ecff' }

function traceBurr(context: CanvasRenderingContext2D, spikes: number, reach: number, spin: number): void {
  const around = (spike: number, radius: number): [number, number] => {
    const angle = spin + (spike / spikes) * FULL_TURN
    return [Math.cos(angle) * radius, Math.sin(angle) * radius]
  }
  context.beginPath()
  context.moveTo(...around(0, reach))
  for (let spike = 1; spike <= spikes; spike++) {
    context.quadraticCurveTo(...around(spike - 0.5, 0.56 - reach / 2), ...around(spike, reach))
  }
}

function drawFierceFace(context: CanvasRenderingContext2D, gaze: Spot): void {
  drawEye(context, ORIGIN, 0.18, gaze, 0.1)
  context.beginPath()
  context.moveTo(-0.21, -0.22)
  context.lineTo(0, -0.13)
  context.lineTo(0.21, -0.22)
  strokeRound(context, INK, 0.085)

  context.beginPath()
  context.moveTo(-0.21, 0.2)
  context.quadraticCurveTo(0, 0.29, 0.21, 0.2)
  context.quadraticCurveTo(0, 0.54, -0.21, 0.2)
  context.fillStyle = INK
  context.fill()
  context.beginPath()
  for (const side of SIDES) {
    context.moveTo(side * 0.14, 0.225)
    context.lineTo(side * 0.08, 0.33)
    context.lineTo(side * 0.03, 0.245)
  }
  context.fillStyle = WHITE
  context.fill()
}

function drawFrightenedFace(context: CanvasRenderingContext2D, gaze: Spot): void {
  drawEye(context, ORIGIN, 0.19, gaze, 0.06)
  context.beginPath()
  for (let bend = -2; bend <= 2; bend++) context.lineTo(bend * 0.085, bend % 2 === 0 ? 0.33 : 0.26)
  strokeRound(context, INK, 0.055)
}

function drawSleepingFace(context: CanvasRenderingContext2D): void {
  fillOval(context, '#ffffff70', ORIGIN, 0.18, 0.19)
  context.beginPath()
  context.arc(0, -0.06, 0.17, Math.PI * 0.15, Math.PI * 0.85)
  context.moveTo(-0.06, 0.28)
  context.lineTo(0.06, 0.28)
  strokeRound(context, INK, 0.07)
}

/** A one-eyed burr. Its spikes roll as it travels, and its face stays upright. Fright makes them blunt. */
export function drawMonster(
  context: CanvasRenderingContext2D,
  index: number,
  pose: Pose,
  temper: Temper,
): void {
  const { spot, gaze, time, stride } = pose
  const edible = temper === 'frightened' || temper === 'recovering'
  const colour = TEMPER_COLOURS[temper] ?? MONSTER_COLOURS[index] ?? MONSTER_COLOURS[0]
  fillGlow(context, colour, spot, 1.1)
  context.save()
  context.translate(spot.x, spot.y)
  const swell = 1.06 + Math.sin(time * 6 + index * 2) * 0.025 + Math.abs(stride) * 0.04
  context.scale(swell, swell)
  traceBurr(
    context,
    9 + index,
    edible ? 0.4 : 0.56,
    (spot.x + spot.y) * 0.9 + Math.sin(time * 2 + index) * 0.15,
  )
  strokeRound(context, colour, 0.04)
  fillBody(context, colour)

  context.translate(gaze.x * 0.04, gaze.y * 0.04 - 0.06)
  if (edible) drawFrightenedFace(context, gaze)
  else if (temper === 'asleep') drawSleepingFace(context)
  else drawFierceFace(context, gaze)
  context.restore()
}
