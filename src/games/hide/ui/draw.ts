import { inPair, otherSeat, PAIR, type PairSeat } from '../../../match/game.ts'
import { around, type Collage, type Part, type Piece } from '../../kit/canvas/collage.ts'
import { centreOf, glide, slide, type Frame, type Spot } from '../../kit/canvas/painter.ts'
import { addRoundRect, strokeRound } from '../../kit/canvas/shapes.ts'
import { HEADINGS, OFFSETS } from '../../kit/grid.ts'
import { SEAT_COLOURS } from '../../kit/kit.ts'
import { liveMines } from '../rules/moves.ts'
import { isCaught, isWhole, roleOf, STUN_TICKS, type HideState } from '../rules/state.ts'
import { GRID, SIGHT } from '../rules/terrain.ts'
import { blastPieces, figurePieces, minePiece } from './draw-figures.ts'
import { BOARD, CORNER_RADIUS, gardenTiles, LIT, NIGHT, REMEMBERED } from './draw-garden.ts'
import { startPiece, trailPieces } from './draw-trails.ts'

const BLAST_TICKS = 3
const WINDOW_REACH = SIGHT + 0.5
/** Has room for the line round the window. */
const WINDOW_AREA = around(WINDOW_REACH + 0.1)

const litGarden = gardenTiles(LIT)
const rememberedGarden = gardenTiles(REMEMBERED)

function spotOf(frame: Frame<HideState>, seat: PairSeat): Spot | null {
  return glide(frame, ({ view: { state, previous }, progress }) => {
    const cell = state.players[seat]?.cell
    return cell === undefined ? null : slide(GRID, previous?.players[seat]?.cell ?? cell, cell, progress)
  })
}

/** A press shows in the eyes at once, before its tick comes. Otherwise they follow the rival or the last step. */
function gazeOf(frame: Frame<HideState>, seat: PairSeat, spot: Spot): Spot {
  const { pending, state } = frame.view
  const pressed = HEADINGS.find((heading) => heading === pending[seat][0])
  if (pressed) return { x: OFFSETS[pressed].column, y: OFFSETS[pressed].row }
  const target = spotOf(frame, otherSeat(seat)) ?? centreOf(GRID, state.players[seat]?.cell ?? 0)
  const length = Math.hypot(target.x - spot.x, target.y - spot.y) || 1
  return { x: (target.x - spot.x) / length, y: (target.y - spot.y) / length }
}

function drawLamp(context: CanvasRenderingContext2D): void {
  const light = context.createRadialGradient(0, 0, 0.5, 0, 0, SIGHT + 1.6)
  light.addColorStop(0, '#ffe2a838')
  light.addColorStop(1, '#0b092050')
  context.fillStyle = light
  context.fillRect(WINDOW_AREA.left, WINDOW_AREA.top, WINDOW_AREA.right * 2, WINDOW_AREA.bottom * 2)
}

/** The garden lies there twice: dim, and lit behind a window that moves with the player. */
function lamplitGarden(terrain: string, at: Spot): Part[] {
  const parts = [...litGarden(terrain), { name: 'lamp', at, area: WINDOW_AREA, paint: drawLamp }]
  const lit = { name: 'window', at, area: around(WINDOW_REACH), cornerRadius: CORNER_RADIUS, parts }
  return [NIGHT, ...rememberedGarden(terrain), lit]
}

function windowLine(seat: PairSeat, at: Spot): Piece {
  return {
    name: `window ${seat}`,
    at,
    area: WINDOW_AREA,
    paint(context) {
      addRoundRect(context, [-WINDOW_REACH, -WINDOW_REACH, WINDOW_REACH * 2, WINDOW_REACH * 2], CORNER_RADIUS)
      strokeRound(context, `${SEAT_COLOURS[seat]}90`, 0.05)
    },
  }
}

function groundParts(frame: Frame<HideState>): Part[] {
  const { state } = frame.view
  const seat = frame.view.seat && inPair(frame.view.seat)
  const lamp = !seat || isWhole(state) ? null : spotOf(frame, seat)
  // Apart by name, since their tiles have the same names and looks.
  const garden = { name: lamp ? 'lamplit garden' : 'garden', area: BOARD, cornerRadius: CORNER_RADIUS }
  if (!seat || isWhole(state)) return [{ ...garden, parts: litGarden(state.terrain) }]
  if (!lamp) return [{ ...garden, parts: [NIGHT] }]
  return [{ ...garden, parts: lamplitGarden(state.terrain, lamp) }, windowLine(seat, lamp)]
}

function markPieces(frame: Frame<HideState>, seat: PairSeat): Piece[] {
  const { state } = frame.view
  const [player, spot] = [state.players[seat], spotOf(frame, seat)]
  return [
    startPiece(state, seat),
    ...(spot && isWhole(state) ? trailPieces(state, seat, spot) : []),
    ...(player ? liveMines(player) : []).map((mine) => minePiece(seat, centreOf(GRID, mine))),
  ]
}

function playerPieces(frame: Frame<HideState>, seat: PairSeat): Piece[] {
  const { view, now, progress, reducedMotion } = frame
  const [player, spot] = [view.state.players[seat], spotOf(frame, seat)]
  if (!player || !spot) return []
  const role = roleOf(view.state, seat)
  const blastAge = (STUN_TICKS - player.stun + progress) / BLAST_TICKS
  // The seeker is on top, and a caught hider peeps out from behind it.
  const peep = role === 'hider' && isWhole(view.state) && isCaught(view.state) ? 0.4 * progress : 0
  return [
    ...(blastAge < 1 && !reducedMotion ? blastPieces(seat, centreOf(GRID, player.cell), blastAge) : []),
    ...figurePieces({
      seat,
      role,
      spot: { x: spot.x + peep, y: spot.y + peep / 2 },
      gaze: gazeOf(frame, seat, spot),
      stunned: player.stun > 0,
      time: reducedMotion ? 0 : now / 1000,
    }),
  ]
}

export const hideCollage: Collage<HideState> = {
  size: { width: GRID.columns, height: GRID.rows },
  arrange(frame) {
    const { seeker } = frame.view.state
    return [
      ...groundParts(frame),
      ...PAIR.flatMap((seat) => markPieces(frame, seat)),
      ...[otherSeat(seeker), seeker].flatMap((seat) => playerPieces(frame, seat)),
    ]
  },
}
