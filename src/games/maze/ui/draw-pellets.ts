import { centreOf } from '../../kit/canvas/painter.ts'
import { fillGlow, fillOval, ORIGIN } from '../../kit/canvas/shapes.ts'
import { stamp, type Sprite } from '../../kit/canvas/sprites.ts'
import type { Cell } from '../../kit/grid.ts'
import type { Layout } from '../rules/layout.ts'

/** With this few pellets left they grow, to be easier to find. */
const FEW_PELLETS = 8
/** A pellet swells and shrinks through so many pictures, each a fraction of a pixel from the next. */
const PULSE_STEPS = 24
const HALO = 1.7

function pulseOf(size: number): Sprite[] {
  return Array.from({ length: PULSE_STEPS + 1 }, (_, step) => {
    const radius = size * (0.88 + (0.24 * step) / PULSE_STEPS)
    return {
      name: `pellet ${radius}`,
      reach: radius * HALO,
      paint(context) {
        fillOval(context, '#ff8fc024', ORIGIN, radius * HALO)
        fillOval(context, '#ffefd6', ORIGIN, radius)
      },
    }
  })
}

const SMALL = pulseOf(0.105)
const LARGE = pulseOf(0.16)

/** `time` is in seconds. */
export function drawPellets(
  context: CanvasRenderingContext2D,
  layout: Layout,
  pellets: ReadonlySet<Cell>,
  time: number,
): void {
  const pulse = pellets.size <= FEW_PELLETS ? LARGE : SMALL
  stamp(
    context,
    Array.from(pellets, (cell) => {
      const spot = centreOf(layout, cell)
      const swell = (1 + Math.sin(time * 3 - (spot.x + spot.y) * 0.6)) / 2
      return [pulse[Math.round(swell * PULSE_STEPS)]!, spot]
    }),
  )
  for (const cell of layout.powerCells.filter((power) => pellets.has(power))) {
    const spot = centreOf(layout, cell)
    fillGlow(context, '#9fc0ff', spot, 0.9)
    fillOval(context, '#ffffff', spot, 0.27 + Math.sin(time * 6) * 0.04)
  }
}
