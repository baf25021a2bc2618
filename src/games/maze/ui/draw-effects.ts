import type { Seat } from '../../../match/game.ts'
import { centreOf, type Spot } from '../../kit/canvas/painter.ts'
import { addRoundRect, fillGlow, fillOval, FULL_TURN, strokeRound } from '../../kit/canvas/shapes.ts'
import type { Grid } from '../../kit/grid.ts'
import { SEAT_COLOURS } from '../../kit/kit.ts'
import { POWER_PELLET_POINTS } from '../rules/players.ts'
import type { MazeState } from '../rules/state.ts'

const BURSTS = {
  pellet: { ms: 380, reach: 0.7, sparks: 6, sparkSize: 0.07 },
  feast: { ms: 600, reach: 1.7, sparks: 12, sparkSize: 0.14 },
  capture: { ms: 950, reach: 2.4, sparks: 16, sparkSize: 0.19 },
  victory: { ms: 1400, reach: 5, sparks: 28, sparkSize: 0.17 },
} as const

export interface Burst {
  readonly kind: keyof typeof BURSTS
  readonly spot: Spot
  readonly seat: Seat
  readonly startsAt: number
}

/** The bursts for what happened between two states. */
export function burstsBetween(grid: Grid, before: MazeState, after: MazeState, startsAt: number): Burst[] {
  return after.players.flatMap(({ seat, cell, score, caught }, index) => {
    const earlier = before.players[index]
    if (!earlier) return []
    const kinds: Burst['kind'][] = []
    const gain = score - earlier.score
    if (gain > 0 && after.pellets.size === 0) kinds.push('victory')
    else if (gain > 0) kinds.push(gain >= POWER_PELLET_POINTS ? 'feast' : 'pellet')
    if (caught && !earlier.caught) kinds.push('capture')
    return kinds.map((kind) => ({ kind, seat, spot: centreOf(grid, cell), startsAt }))
  })
}

export function isSpent(burst: Burst, now: number): boolean {
  return now >= burst.startsAt + BURSTS[burst.kind].ms
}

export function drawBurst(context: CanvasRenderingContext2D, burst: Burst, now: number): void {
  const { ms, reach, sparks, sparkSize } = BURSTS[burst.kind]
  const remaining = 1 - (now - burst.startsAt) / ms
  if (remaining > 1) return
  const { x, y } = burst.spot
  const colour = SEAT_COLOURS[burst.seat]
  const radius = reach * (1 - remaining ** 3)
  context.save()
  context.globalAlpha = remaining ** 2
  fillGlow(context, colour, burst.spot, reach)
  context.beginPath()
  context.arc(x, y, radius * 0.75, 0, FULL_TURN)
  strokeRound(context, colour, sparkSize * remaining)
  context.globalAlpha = 1
  for (let spark = 0; spark < sparks; spark++) {
    const angle = (spark / sparks) * FULL_TURN + x + y
    const outer = spark % 2 === 0
    const flown = outer ? radius : radius * 0.6
    const spot = { x: x + Math.cos(angle) * flown, y: y + Math.sin(angle) * flown }
    fillOval(context, outer ? colour : '#ffffff', spot, sparkSize * remaining)
  }
  context.restore()
}

/** A tag that points at a player, kept inside a board `width` units wide. Near the top it hangs below. */
export function drawTag(
  context: CanvasRenderingContext2D,
  { seat, label, spot, time, width }: { seat: Seat; label: string; spot: Spot; time: number; width: number },
): void {
  // Browsers round font sizes, and some enforce a minimum, so the tag is drawn in hundredths of a cell.
  context.save()
  const side = spot.y < 3 ? 1 : -1
  context.translate(spot.x, spot.y + side * (0.85 + Math.abs(Math.sin(time * 4)) * 0.18))
  context.scale(0.01, 0.01)
  context.font = '800 60px system-ui, sans-serif'
  const half = context.measureText(label).width / 2 + 30
  const middle = Math.min(Math.max(0, half - spot.x * 100), (width - spot.x) * 100 - half)
  context.beginPath()
  addRoundRect(context, [middle - half, side * 66 - 44, half * 2, 88], 44)
  context.moveTo(-side * 20, side * 24)
  context.lineTo(0, 0)
  context.lineTo(side * 20, side * 24)
  context.fillStyle = SEAT_COLOURS[seat]
  context.fill()
  context.fillStyle = '#14122b'
  context.textAlign = 'center'
  context.fillText(label, middle, side * 66 + 22)
  context.restore()
}
