import { distance, OFFSETS, type Cell } from '../shared/grid.ts'
import { centreOf, slide, type Frame, type Painter, type Spot } from '../shared/painter.ts'
import { FULL_TURN } from '../shared/shapes.ts'
import { drawMonster, drawPlayer, type Mood, type Pose } from './draw-characters.ts'
import { burstsBetween, drawBurst, drawYouMarker, isSpent, type Burst } from './draw-effects.ts'
import { drawWalls } from './draw-walls.ts'
import type { Layout } from './layout.ts'
import { nearestPrey } from './monsters.ts'
import type { MazeState, Player } from './state.ts'

/** How far into a step a player is seen to touch a pellet or a monster. */
const CONTACT = 0.6
/** With this few pellets left they grow, to be easier to find. */
const FEW_PELLETS = 8
const SCARY_DISTANCE = 2
const AHEAD: Spot = { x: 0, y: 0 }

interface Scene {
  readonly layout: Layout
  readonly before: MazeState
  readonly state: MazeState
  readonly progress: number
  /** Seconds, for idle movement. It stays at 0 when motion is reduced. */
  readonly time: number
}

function drawPellets(context: CanvasRenderingContext2D, scene: Scene): void {
  const { pellets } = scene.progress < CONTACT ? scene.before : scene.state
  const size = pellets.size <= FEW_PELLETS ? 0.16 : 0.105
  for (const [colour, scale] of [['#ff8fc024', 1.7] as const, ['#ffefd6', 1] as const]) {
    context.beginPath()
    for (const cell of pellets) {
      const { x, y } = centreOf(scene.layout, cell)
      const radius = size * scale * (1 + Math.sin(scene.time * 3 - (x + y) * 0.6) * 0.12)
      context.moveTo(x + radius, y)
      context.arc(x, y, radius, 0, FULL_TURN)
    }
    context.fillStyle = colour
    context.fill()
  }
}

function poseOf({ layout, state, progress, time }: Scene, from: Cell, to: Cell, gaze: Spot): Pose {
  const stride = from === to ? 0 : Math.sin((state.beat + progress) * Math.PI)
  return { spot: slide(layout, from, to, progress), gaze, time, stride }
}

function moodOf({ layout, state }: Scene, player: Player, earlier: Player): Mood {
  if (state.pellets.size === 0) return 'proud'
  if (state.monsters.some((cell) => distance(layout, cell, player.cell) <= SCARY_DISTANCE)) return 'scared'
  return player.score > earlier.score ? 'eating' : 'calm'
}

function drawPlayers(context: CanvasRenderingContext2D, scene: Scene): void {
  for (const [index, player] of scene.state.players.entries()) {
    const earlier = scene.before.players[index] ?? player
    if (earlier.caught || (player.caught && scene.progress >= CONTACT)) continue
    const facing = player.heading === null ? null : OFFSETS[player.heading]
    const pose = poseOf(
      scene,
      earlier.cell,
      player.cell,
      facing ? { x: facing.column, y: facing.row } : AHEAD,
    )
    drawPlayer(context, player.seat, pose, moodOf(scene, player, earlier))
  }
}

function monsterGaze({ layout, state }: Scene, monster: Cell): Spot {
  const [prey] = nearestPrey(layout, state, monster)
  if (prey === undefined) return AHEAD
  const from = centreOf(layout, monster)
  const to = centreOf(layout, prey)
  const angle = Math.atan2(to.y - from.y, to.x - from.x)
  return { x: Math.cos(angle), y: Math.sin(angle) }
}

function drawMonsters(context: CanvasRenderingContext2D, scene: Scene): void {
  for (const [index, cell] of scene.state.monsters.entries()) {
    const from = scene.before.monsters[index] ?? cell
    drawMonster(context, index, poseOf(scene, from, cell, monsterGaze(scene, cell)))
  }
}

export function createMazePainter(layout: Layout): Painter<MazeState> {
  let bursts: Burst[] = []
  let lastDrawn: MazeState | null = null

  /** Bursts outlast a tick, so they are remembered between frames. */
  function updateBursts({ view, now, reducedMotion }: Frame<MazeState>): void {
    if (reducedMotion || view.previous === null) bursts = []
    else if (lastDrawn !== null && lastDrawn !== view.state) {
      const startsAt = view.arrivedAt + (view.game.tickMs?.(view.previous) ?? 0) * CONTACT
      bursts.push(...burstsBetween(layout, lastDrawn, view.state, startsAt))
    }
    lastDrawn = view.state
    bursts = bursts.filter((burst) => !isSpent(burst, now))
  }

  return {
    size: { width: layout.columns, height: layout.rows },
    backdrop: (context, pixelsPerUnit) => drawWalls(context, layout, pixelsPerUnit),
    draw(context, frame) {
      const { view, progress, now, reducedMotion } = frame
      const { state, phase, seat } = view
      const time = reducedMotion ? 0 : now / 1000
      const scene: Scene = { layout, state, before: view.previous ?? state, progress, time }
      updateBursts(frame)

      drawPellets(context, scene)
      for (const burst of bursts) drawBurst(context, burst, now)
      drawPlayers(context, scene)
      drawMonsters(context, scene)
      const you = state.players.find((player) => player.seat === seat && !player.caught)
      if (you && phase === 'countdown') {
        drawYouMarker(context, { seat, spot: centreOf(layout, you.cell), time, width: layout.columns })
      }
      return phase === 'countdown' || phase === 'playing' || bursts.length > 0
    },
  }
}
