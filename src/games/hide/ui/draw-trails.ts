// Where each player began, and at the reveal where they went from there.
import type { PairSeat } from '../../../match/game.ts'
import { around, type Piece } from '../../kit/canvas/collage.ts'
import { centreOf, type Spot } from '../../kit/canvas/painter.ts'
import { FULL_TURN, strokeRound } from '../../kit/canvas/shapes.ts'
import type { Cell } from '../../kit/grid.ts'
import { INK, SEAT_COLOURS } from '../../kit/kit.ts'
import { trailOf } from '../rules/moves.ts'
import { roleOf, type HideState, type WholeState } from '../rules/state.ts'
import { GRID, STARTS } from '../rules/terrain.ts'
import { TILES } from './draw-garden.ts'

/** Each trail keeps to its own side of the path, so that both show where they overlap. */
const TRAIL_SHIFT = { A: -0.11, B: 0.11 } as const
const TRAIL_WIDTH = 0.11

type Step = readonly [from: Cell, to: Cell]

/** Both players know where the other began. */
export function startPiece(state: HideState, seat: PairSeat): Piece {
  const spot = centreOf(GRID, STARTS[roleOf(state, seat)])
  return {
    name: `start ${seat}`,
    area: around(0.5, spot),
    paint(context) {
      context.setLineDash([0.08, 0.14])
      if (seat === 'A') context.arc(spot.x, spot.y, 0.32, 0, FULL_TURN)
      else context.rect(spot.x - 0.3, spot.y - 0.3, 0.6, 0.6)
      strokeRound(context, `${SEAT_COLOURS[seat]}80`, 0.05)
    },
  }
}

/** Each pair of cells once, whichever way and however often it was walked. */
function stepsAlong(cells: readonly Cell[]): Step[] {
  const steps = new Map<string, Step>()
  for (const [index, to] of cells.entries()) {
    const from = cells[index - 1] ?? to
    const step: Step = [Math.min(from, to), Math.max(from, to)]
    if (from !== to) steps.set(step.join(), step)
  }
  return [...steps.values()]
}

/** The steps that are over lie on tiles, and the one under way is a small piece that ends at `end`. */
export function trailPieces(state: WholeState, seat: PairSeat, end: Spot): Piece[] {
  const passed = trailOf(state, seat).slice(0, -1)
  const last = passed.at(-1)
  if (last === undefined) return []
  const colour = `${SEAT_COLOURS[seat]}c0`
  const steps = stepsAlong(passed)
  const aside = ({ x, y }: Spot): Spot => ({ x: x + TRAIL_SHIFT[seat], y: y + TRAIL_SHIFT[seat] })

  function strokeSteps(context: CanvasRenderingContext2D, some: readonly Step[], ink: string): void {
    context.beginPath()
    for (const step of some) {
      const [from, to] = [aside(centreOf(GRID, step[0])), aside(centreOf(GRID, step[1]))]
      context.moveTo(from.x, from.y)
      context.lineTo(to.x, to.y)
    }
    strokeRound(context, ink, TRAIL_WIDTH)
  }

  const tiles = TILES.flatMap(({ area, cells }): Piece[] => {
    const within = steps.filter((step) => step.some((cell) => cells.includes(cell)))
    if (within.length === 0) return []
    const name = `trail ${seat} ${area.left} ${area.top}`
    return [{ name, area, look: within.join(), paint: (context) => strokeSteps(context, within, colour) }]
  })

  const [from, to] = [aside(centreOf(GRID, last)), aside(end)]
  const tip: Piece = {
    name: `trail ${seat}`,
    area: {
      left: Math.min(from.x, to.x) - TRAIL_WIDTH,
      top: Math.min(from.y, to.y) - TRAIL_WIDTH,
      right: Math.max(from.x, to.x) + TRAIL_WIDTH,
      bottom: Math.max(from.y, to.y) + TRAIL_WIDTH,
    },
    look: [from.x, from.y, to.x, to.y, ...steps].join(),
    paint(context) {
      context.moveTo(from.x, from.y)
      context.lineTo(to.x, to.y)
      strokeRound(context, colour, TRAIL_WIDTH)
      // The colour is translucent, so it would be stronger where the tiles have it already.
      context.globalCompositeOperation = 'destination-out'
      strokeSteps(context, steps, INK)
    },
  }
  return [...tiles, tip]
}
