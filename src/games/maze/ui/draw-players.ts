import type { BySeat, Seat } from '../../../match/game.ts'
import type { Spot } from '../../kit/canvas/painter.ts'
import { fillGlow, fillOval, ORIGIN, SIDES, strokeRound } from '../../kit/canvas/shapes.ts'
import { INK, SEAT_COLOURS, WHITE } from '../../kit/kit.ts'
import { traceSeatShape } from '../../kit/seat-shapes.tsx'

export interface Pose {
  readonly spot: Spot
  /** Where it looks, as a vector no longer than 1. */
  readonly gaze: Spot
  /** Seconds, for idle movement. */
  readonly time: number
  /** From -1 to 1 and back as it runs, and 0 at rest. */
  readonly stride: number
}

export type Mood = 'calm' | 'eating' | 'scared' | 'proud'

/** Fills the current path, lit from the top left. */
export function fillBody(context: CanvasRenderingContext2D, colour: string): void {
  context.fillStyle = colour
  context.fill()
  const shading = context.createRadialGradient(-0.14, -0.22, 0, -0.05, -0.08, 0.62)
  shading.addColorStop(0, '#ffffff80')
  shading.addColorStop(0.5, '#ffffff00')
  shading.addColorStop(1, '#3a0a5050')
  context.fillStyle = shading
  context.fill()
}

export function drawEye(
  context: CanvasRenderingContext2D,
  at: Spot,
  radius: number,
  gaze: Spot,
  pupil: number,
): void {
  fillOval(context, WHITE, at, radius, radius * 1.1)
  const centre = { x: at.x + gaze.x * radius * 0.36, y: at.y + gaze.y * radius * 0.42 }
  fillOval(context, INK, centre, pupil)
  fillOval(context, WHITE, { x: centre.x - pupil * 0.3, y: centre.y - pupil * 0.35 }, pupil * 0.33)
}

function drawFace(context: CanvasRenderingContext2D, { gaze, time, stride }: Pose, mood: Mood): void {
  context.translate(gaze.x * 0.07, gaze.y * 0.05)
  const blinking = time % 3.4 > 3.27
  for (const side of SIDES) {
    fillOval(context, '#ff7d94c0', { x: side * 0.25, y: 0.13 }, 0.065, 0.045)
    const eye = { x: side * 0.15, y: -0.07 }
    if (mood === 'proud' || blinking) {
      context.beginPath()
      context.arc(eye.x, eye.y + 0.04, 0.085, Math.PI * 1.1, Math.PI * 1.9)
      strokeRound(context, INK, 0.055)
    } else if (mood === 'scared') drawEye(context, eye, 0.15, gaze, 0.055)
    else drawEye(context, eye, 0.13, gaze, 0.082)
  }
  context.beginPath()
  if (mood === 'calm') {
    context.arc(0, 0.11, 0.1, Math.PI * 0.2, Math.PI * 0.8)
    strokeRound(context, INK, 0.05)
  } else if (mood === 'scared') {
    fillOval(context, INK, { x: 0, y: 0.22 }, 0.06, 0.08)
  } else {
    context.ellipse(0, 0.13, 0.125, mood === 'proud' ? 0.16 : 0.06 + Math.abs(stride) * 0.12, 0, 0, Math.PI)
    context.fillStyle = INK
    context.fill()
  }
}

/** Where each seat's feelers grow. */
const FEELERS: BySeat<readonly number[]> = { A: [0], B: [-0.18, 0.18], C: [-0.24, 0.24], D: [-0.17, 0, 0.17] }

export function drawPlayer(context: CanvasRenderingContext2D, seat: Seat, pose: Pose, mood: Mood): void {
  const { spot, gaze, time, stride } = pose
  const colour = SEAT_COLOURS[seat]
  fillGlow(context, colour, spot, 1.15)
  context.save()
  context.translate(spot.x, spot.y)
  context.scale(1.12, 1.12)
  for (const side of SIDES) {
    fillOval(context, colour, { x: side * 0.2, y: 0.41 + side * stride * 0.06 }, 0.12, 0.075)
  }
  const breath = Math.sin(time * 4) * 0.02 + Math.abs(stride) * 0.04
  context.translate(0, -Math.abs(stride) * 0.04)
  context.rotate(stride * 0.07)
  context.scale(1 - breath, 1 + breath)

  const sway = Math.sin(time * 5) * 0.03 - gaze.x * 0.1
  for (const root of FEELERS[seat]) {
    const tip = { x: root * 1.3 + sway, y: -0.56 }
    context.beginPath()
    context.moveTo(root, -0.2)
    context.quadraticCurveTo(root, -0.5, tip.x, tip.y)
    strokeRound(context, colour, 0.05)
    fillOval(context, WHITE, tip, 0.06)
  }
  traceSeatShape(context, seat, ORIGIN, 0.41)
  fillBody(context, colour)
  drawFace(context, pose, mood)
  context.restore()
}
