import type { Heading, SomeSeats } from '../../../match/game.ts'
import type { BoardView } from '../../../match/view.ts'
import {
  centreOf,
  glide,
  slide,
  type Frame,
  type Motion,
  type Painter,
  type Spot,
} from '../../kit/canvas/painter.ts'
import { distance, OFFSETS, type Cell } from '../../kit/grid.ts'
import { isGettingReady } from '../rules/arcade-rules.ts'
import type { Layout } from '../rules/layout.ts'
import { isScattering, layoutOf } from '../rules/levels.ts'
import { nearestPrey } from '../rules/monsters/classic.ts'
import { freePlayers, type MazeState, type Player } from '../rules/state.ts'
import { burstsBetween, drawBurst, drawTag, isSpent, type Burst } from './draw-effects.ts'
import { drawMonster, type Temper } from './draw-monsters.ts'
import { drawPellets } from './draw-pellets.ts'
import { drawPlayer, type Mood, type Pose } from './draw-players.ts'
import { drawWalls } from './draw-walls.ts'

const SCARY_DISTANCE = 2
/** For this many steps before a power pellet wears off, the monsters turn pale. */
const WARNING_STEPS = 10

/** How far into a step a player is seen to touch a pellet or a monster. */
const CONTACT = 0.6

const WALL_HUES = [248, 205, 300, 160, 345] as const
const AHEAD: Spot = { x: 0, y: 0 }

interface Scene extends Motion<MazeState> {
  readonly layout: Layout
  readonly before: MazeState
  readonly state: MazeState
  /** Seconds, for idle movement. It stays at 0 when motion is reduced. */
  readonly time: number
}

/** Players and monsters who go back to their starts do not travel there. */
function stateToMoveFrom({ state, previous }: BoardView<MazeState>): MazeState {
  return previous === null || isGettingReady(state) || layoutOf(previous) !== layoutOf(state)
    ? state
    : previous
}

function playerSpot(motion: Motion<MazeState>, index: number): Spot {
  return glide(motion, ({ view, progress }) => {
    const to = view.state.players[index]?.cell ?? 0
    return slide(layoutOf(view.state), stateToMoveFrom(view).players[index]?.cell ?? to, to, progress)
  })
}

function monsterSpot(motion: Motion<MazeState>, index: number): Spot {
  return glide(motion, ({ view, progress }) => {
    const { state } = view
    const to = state.monsters[index] ?? 0
    const from = stateToMoveFrom(view).monsters[index] ?? to
    const mind = state.arcade?.minds[index]
    // One that has been eaten stays until the player touches it, and then is at home at once.
    if (mind && !mind.frightened && mind.sleep > 0)
      return centreOf(layoutOf(state), progress < CONTACT ? from : to)
    return slide(layoutOf(state), from, to, progress)
  })
}

function gazeAlong(heading: Heading | null): Spot {
  return heading === null ? AHEAD : { x: OFFSETS[heading].column, y: OFFSETS[heading].row }
}

function temperOf({ arcade, nap }: MazeState, index: number): Temper {
  const mind = arcade?.minds[index]
  if (!arcade || !mind) return nap > 0 ? 'asleep' : 'fierce'
  if (mind.frightened) return arcade.power <= WARNING_STEPS ? 'recovering' : 'frightened'
  return mind.sleep > 0 ? 'asleep' : 'fierce'
}

function poseOf({ state, progress, time }: Scene, spot: Spot, walks: boolean, gaze: Spot): Pose {
  return { spot, gaze, time, stride: walks ? Math.sin((state.beat + progress) * Math.PI) : 0 }
}

function moodOf({ layout, state }: Scene, player: Player, earlier: Player): Mood {
  if (state.pellets.size === 0) return 'proud'
  const threats = state.monsters.filter((_, index) => temperOf(state, index) === 'fierce')
  if (threats.some((cell) => distance(layout, cell, player.cell) <= SCARY_DISTANCE)) return 'scared'
  return player.score > earlier.score ? 'eating' : 'calm'
}

function drawPlayers(context: CanvasRenderingContext2D, scene: Scene): void {
  for (const [index, player] of scene.state.players.entries()) {
    const earlier = scene.before.players[index] ?? player
    if (earlier.caught || (player.caught && scene.progress >= CONTACT)) continue
    const pose = poseOf(
      scene,
      playerSpot(scene, index),
      earlier.cell !== player.cell,
      gazeAlong(player.heading),
    )
    drawPlayer(context, player.seat, pose, moodOf(scene, player, earlier))
  }
}

/** A monster stares at its prey, but looks where it is going while it scatters. */
function monsterGaze({ layout, state }: Scene, monster: Cell, index: number): Spot {
  if (state.arcade && isScattering(state.arcade)) return gazeAlong(state.arcade.minds[index]?.heading ?? null)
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
    const gaze = monsterGaze(scene, cell, index)
    const temper = temperOf(scene.state, index)
    const eaten = temper === 'asleep' && from !== cell
    const pose = poseOf(scene, monsterSpot(scene, index), from !== cell && !eaten, gaze)
    drawMonster(
      context,
      index,
      pose,
      eaten && scene.progress < CONTACT ? temperOf(scene.before, index) : temper,
    )
  }
}

function drawTags(context: CanvasRenderingContext2D, scene: Scene, labels: SomeSeats<string>): void {
  const { layout, state, time } = scene
  for (const { seat, cell } of freePlayers(state)) {
    const label = labels[seat]
    if (label) drawTag(context, { seat, label, spot: centreOf(layout, cell), time, width: layout.columns })
  }
}

/** `level` picks the colour of the walls. `labels` point out players before they set off. */
export function createMazePainter(
  layout: Layout,
  level: number,
  labels: SomeSeats<string>,
): Painter<MazeState> {
  const hue = WALL_HUES[level - 1] ?? WALL_HUES[0]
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
    backdrop: (context, pixelsPerUnit) => drawWalls(context, layout, hue, pixelsPerUnit),
    draw(context, frame) {
      const { view, now, reducedMotion } = frame
      const { state, phase } = view
      const time = reducedMotion ? 0 : now / 1000
      const scene: Scene = { ...frame, layout, state, before: stateToMoveFrom(view), time }
      updateBursts(frame)

      drawPellets(context, layout, (scene.progress < CONTACT ? scene.before : state).pellets, time)
      for (const burst of bursts) drawBurst(context, burst, now)
      // A tag lies under the figures, so that it hides nobody.
      if (phase === 'countdown' || isGettingReady(state)) drawTags(context, scene, labels)
      drawPlayers(context, scene)
      drawMonsters(context, scene)
      return phase === 'countdown' || phase === 'playing' || bursts.length > 0
    },
  }
}
