import type { PairSeat } from '../../../match/game.ts'
import { around, type Piece } from '../../kit/canvas/collage.ts'
import type { Spot } from '../../kit/canvas/painter.ts'
import { addRoundRect, fillOval, FULL_TURN, paintGlow, SIDES, strokeRound } from '../../kit/canvas/shapes.ts'
import { INK, SEAT_COLOURS, WHITE } from '../../kit/kit.ts'
import type { Role } from '../rules/state.ts'

const DANGER = '#ff4f7b'
const GLOW_REACH = 1.1
const BLAST_REACH = 2

export interface Figure {
  readonly seat: PairSeat
  readonly role: Role
  readonly spot: Spot
  /** Where it looks, as a vector no longer than 1. */
  readonly gaze: Spot
  readonly stunned: boolean
  /** Seconds, for idle movement. */
  readonly time: number
}

function drawEyes(context: CanvasRenderingContext2D, { gaze, stunned, role }: Figure): void {
  for (const side of SIDES) {
    const x = side * 0.15
    if (stunned) {
      context.beginPath()
      for (const slant of SIDES) {
        context.moveTo(x - 0.07, -0.07 * slant)
        context.lineTo(x + 0.07, 0.07 * slant)
      }
      strokeRound(context, role === 'hider' ? WHITE : INK, 0.05)
    } else {
      fillOval(context, WHITE, { x, y: 0 }, 0.115, 0.12)
      fillOval(context, INK, { x: x + gaze.x * 0.05, y: gaze.y * 0.05 }, 0.065)
    }
  }
}

function drawHat(context: CanvasRenderingContext2D): void {
  context.beginPath()
  addRoundRect(context, [-0.26, -0.58, 0.52, 0.34], 0.2, 0)
  addRoundRect(context, [-0.47, -0.29, 0.94, 0.11], 0.055)
  context.fillStyle = WHITE
  context.fill()
  context.fillStyle = DANGER
  context.fillRect(-0.26, -0.38, 0.52, 0.09)
}

function drawMask(context: CanvasRenderingContext2D): void {
  context.beginPath()
  addRoundRect(context, [-0.4, -0.16, 0.8, 0.32], 0.14)
  context.fillStyle = INK
  context.fill()
}

function drawStars(context: CanvasRenderingContext2D, time: number): void {
  for (let star = 0; star < 3; star++) {
    const angle = time * 5 + (star * FULL_TURN) / 3
    const [x, y] = [Math.cos(angle) * 0.45, Math.sin(angle) * 0.13 - 0.58]
    context.beginPath()
    context.moveTo(x - 0.09, y)
    context.lineTo(x + 0.09, y)
    context.moveTo(x, y - 0.09)
    context.lineTo(x, y + 0.09)
    strokeRound(context, '#ffe680', 0.06)
  }
}

/** A is round and B is square. The seeker wears a hat and the hider a mask. */
function drawFigure(context: CanvasRenderingContext2D, figure: Figure): void {
  const { seat, role, stunned, time } = figure
  const colour = SEAT_COLOURS[seat]
  context.scale(1.08, 1.08)
  for (const side of SIDES) fillOval(context, colour, { x: side * 0.2, y: 0.4 }, 0.12, 0.07)
  if (stunned) context.rotate(Math.sin(time * 7) * 0.16)
  context.beginPath()
  if (seat === 'A') context.arc(0, 0, 0.41, 0, FULL_TURN)
  else addRoundRect(context, [-0.38, -0.37, 0.76, 0.75], 0.13)
  context.fillStyle = colour
  context.fill()
  if (role === 'seeker') drawHat(context)
  else drawMask(context)
  drawEyes(context, figure)
  context.beginPath()
  context.arc(0, 0.17, 0.1, Math.PI * 0.2, Math.PI * 0.8)
  strokeRound(context, INK, 0.045)
  if (stunned) drawStars(context, time)
}

/** The glow is a piece of its own, because it is the larger and never changes. */
export function figurePieces(figure: Figure): Piece[] {
  const { seat, role, spot, gaze, stunned, time } = figure
  return [
    {
      name: `glow ${seat}`,
      at: spot,
      area: around(GLOW_REACH),
      paint: (context) => paintGlow(context, SEAT_COLOURS[seat], GLOW_REACH),
    },
    {
      name: `figure ${seat}`,
      at: spot,
      area: { left: -0.8, top: -1, right: 0.8, bottom: 0.6 },
      look: `${role} ${stunned ? time : [gaze.x.toFixed(3), gaze.y.toFixed(3)].join()}`,
      paint: (context) => drawFigure(context, figure),
    },
  ]
}

function drawMine(context: CanvasRenderingContext2D, owner: PairSeat, { x, y }: Spot): void {
  context.beginPath()
  for (let spike = 0; spike < 8; spike++) {
    const angle = (spike * FULL_TURN) / 8
    context.moveTo(x, y)
    context.lineTo(x + Math.cos(angle) * 0.3, y + Math.sin(angle) * 0.3)
  }
  strokeRound(context, SEAT_COLOURS[owner], 0.08)
  context.beginPath()
  addRoundRect(context, [x - 0.19, y - 0.19, 0.38, 0.38], owner === 'A' ? 0.19 : 0.05)
  context.fillStyle = INK
  context.fill()
  strokeRound(context, SEAT_COLOURS[owner], 0.06)
  fillOval(context, DANGER, { x, y }, 0.08)
}

export function minePiece(owner: PairSeat, spot: Spot): Piece {
  return {
    name: `mine ${owner} ${spot.x} ${spot.y}`,
    area: around(0.5, spot),
    paint: (context) => drawMine(context, owner, spot),
  }
}

/** A ring that spreads and fades as `age` goes from 0 to 1. */
export function blastPieces(seat: PairSeat, spot: Spot, age: number): Piece[] {
  const radius = 0.5 + 1.2 * Math.sqrt(age)
  return [
    {
      name: `flash ${seat}`,
      at: spot,
      area: around(BLAST_REACH),
      opacity: 1 - age,
      paint: (context) => paintGlow(context, DANGER, BLAST_REACH),
    },
    {
      name: `ring ${seat}`,
      area: around(radius + 0.1, spot),
      opacity: 1 - age,
      look: String(radius),
      paint(context) {
        context.arc(spot.x, spot.y, radius, 0, FULL_TURN)
        strokeRound(context, WHITE, 0.14)
      },
    },
  ]
}
