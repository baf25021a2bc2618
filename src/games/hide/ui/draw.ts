import { otherSeat, SEATS, type Seat } from '../../../match/game.ts'
import { centreOf, glide, slide, type Frame, type Painter, type Spot } from '../../kit/canvas/painter.ts'
import { addRoundRect, FULL_TURN, strokeRound } from '../../kit/canvas/shapes.ts'
import { stamp, type Sprite } from '../../kit/canvas/sprites.ts'
import { HEADINGS, OFFSETS } from '../../kit/grid.ts'
import { SEAT_COLOURS } from '../../kit/kit.ts'
import { liveMines, trailOf } from '../rules/moves.ts'
import { isCaught, isWhole, roleOf, STUN_TICKS, type HideState, type WholeState } from '../rules/state.ts'
import { GRID, SIGHT, STARTS } from '../rules/terrain.ts'
import { drawBlast, drawFigure, drawMine } from './draw-figures.ts'
import { drawNight, gardenLayer, LIT, REMEMBERED } from './draw-garden.ts'

const BLAST_TICKS = 3
/** Each trail keeps to its own side of the path, so that both show where they overlap. */
const TRAIL_SHIFT = { A: -0.11, B: 0.11 } as const

const WINDOW_REACH = SIGHT + 0.5

const drawLit = gardenLayer(LIT)
const drawRemembered = gardenLayer(REMEMBERED)

const LAMP: Sprite = {
  name: 'lamp',
  reach: WINDOW_REACH,
  paint(context) {
    const light = context.createRadialGradient(0, 0, 0.5, 0, 0, SIGHT + 1.6)
    light.addColorStop(0, '#ffe2a838')
    light.addColorStop(1, '#0b092050')
    context.fillStyle = light
    context.fillRect(-WINDOW_REACH, -WINDOW_REACH, WINDOW_REACH * 2, WINDOW_REACH * 2)
  },
}

function spotOf(frame: Frame<HideState>, seat: Seat): Spot | null {
  return glide(frame, ({ view: { state, previous }, progress }) => {
    const cell = state.players[seat]?.cell
    return cell === undefined ? null : slide(GRID, previous?.players[seat]?.cell ?? cell, cell, progress)
  })
}

/** A press shows in the eyes at once, before its tick comes. Otherwise they follow the rival or the last step. */
function gazeOf(frame: Frame<HideState>, seat: Seat, spot: Spot): Spot {
  const { pending, state } = frame.view
  const pressed = HEADINGS.find((heading) => heading === pending[seat][0])
  if (pressed) return { x: OFFSETS[pressed].column, y: OFFSETS[pressed].row }
  const target = spotOf(frame, otherSeat(seat)) ?? centreOf(GRID, state.players[seat]?.cell ?? 0)
  const length = Math.hypot(target.x - spot.x, target.y - spot.y) || 1
  return { x: (target.x - spot.x) / length, y: (target.y - spot.y) / length }
}

function traceWindow(context: CanvasRenderingContext2D, { x, y }: Spot): void {
  context.beginPath()
  addRoundRect(context, [x - WINDOW_REACH, y - WINDOW_REACH, WINDOW_REACH * 2, WINDOW_REACH * 2], 0.45)
}

function drawLamplight(context: CanvasRenderingContext2D, terrain: string, seat: Seat, spot: Spot): void {
  drawRemembered(context, terrain)
  context.save()
  traceWindow(context, spot)
  context.clip()
  drawLit(context, terrain)
  // Only on the garden, so not beyond the board's round corners.
  context.globalCompositeOperation = 'source-atop'
  stamp(context, [[LAMP, spot]])
  context.restore()
  traceWindow(context, spot)
  strokeRound(context, `${SEAT_COLOURS[seat]}90`, 0.05)
}

/** Both players know where the other began. */
function drawStart(context: CanvasRenderingContext2D, state: HideState, seat: Seat): void {
  const { x, y } = centreOf(GRID, STARTS[roleOf(state, seat)])
  context.save()
  context.setLineDash([0.08, 0.14])
  context.beginPath()
  if (seat === 'A') context.arc(x, y, 0.32, 0, FULL_TURN)
  else context.rect(x - 0.3, y - 0.3, 0.6, 0.6)
  strokeRound(context, `${SEAT_COLOURS[seat]}80`, 0.05)
  context.restore()
}

function drawTrail(context: CanvasRenderingContext2D, state: WholeState, seat: Seat, end: Spot): void {
  const passed = trailOf(state, seat).slice(0, -1)
  context.beginPath()
  for (const { x, y } of [...passed.map((cell) => centreOf(GRID, cell)), end])
    context.lineTo(x + TRAIL_SHIFT[seat], y + TRAIL_SHIFT[seat])
  strokeRound(context, `${SEAT_COLOURS[seat]}c0`, 0.11)
}

function drawPlayer(context: CanvasRenderingContext2D, frame: Frame<HideState>, seat: Seat): void {
  const { view, now, progress, reducedMotion } = frame
  const [player, spot] = [view.state.players[seat], spotOf(frame, seat)]
  if (!player || !spot) return
  const role = roleOf(view.state, seat)
  const blastAge = (STUN_TICKS - player.stun + progress) / BLAST_TICKS
  if (blastAge < 1 && !reducedMotion) drawBlast(context, centreOf(GRID, player.cell), blastAge)
  // The seeker is on top, and a caught hider peeps out from behind it.
  const peep = role === 'hider' && isWhole(view.state) && isCaught(view.state) ? 0.4 * progress : 0
  drawFigure(context, {
    seat,
    role,
    spot: { x: spot.x + peep, y: spot.y + peep / 2 },
    gaze: gazeOf(frame, seat, spot),
    stunned: player.stun > 0,
    time: reducedMotion ? 0 : now / 1000,
  })
}

export const hidePainter: Painter<HideState> = {
  size: { width: GRID.columns, height: GRID.rows },
  backdrop: drawNight,
  draw(context, frame) {
    const { state, seat: own } = frame.view
    const ownSpot = spotOf(frame, own)
    if (isWhole(state)) drawLit(context, state.terrain)
    else if (ownSpot) drawLamplight(context, state.terrain, own, ownSpot)

    for (const seat of SEATS) {
      const [player, spot] = [state.players[seat], spotOf(frame, seat)]
      drawStart(context, state, seat)
      if (spot && isWhole(state)) drawTrail(context, state, seat, spot)
      for (const mine of player ? liveMines(player) : []) drawMine(context, seat, centreOf(GRID, mine))
    }
    for (const seat of [otherSeat(state.seeker), state.seeker]) drawPlayer(context, frame, seat)
    return false
  },
}
