import { DOWN, RIGHT } from '../../../match/game.ts'
import { centreOf } from '../../kit/canvas/painter.ts'
import { addRoundRect, fillOval, strokeRound } from '../../kit/canvas/shapes.ts'
import { contextOf } from '../../kit/canvas/sprites.ts'
import { neighbour, pointOf, type Cell } from '../../kit/grid.ts'
import { CELLS, FLOOR, GRID, UNEXPLORED, WALL } from '../rules/terrain.ts'

interface Lighting {
  readonly paving: readonly [string, string]
  readonly hedgeShadow: string
  readonly hedge: string
  readonly leaf: string
}

export const LIT: Lighting = {
  paving: ['#4a4088', '#433a7e'],
  hedgeShadow: '#14503f',
  hedge: '#2c9463',
  leaf: '#62cf85',
}
export const REMEMBERED: Lighting = {
  paving: ['#1d1943', '#1b173f'],
  hedgeShadow: '#15213a',
  hedge: '#213f4c',
  leaf: '#2a5058',
}

const NIGHT = '#0b0920'
const LEAVES = [
  { x: -0.17, y: -0.2 },
  { x: 0.18, y: -0.1 },
  { x: -0.04, y: 0.11 },
] as const

function traceBoard(context: CanvasRenderingContext2D): void {
  context.beginPath()
  addRoundRect(context, [0, 0, GRID.columns, GRID.rows], 0.45)
}

/** A dot a cell gives the unexplored part its scale. */
export function drawNight(context: CanvasRenderingContext2D): void {
  traceBoard(context)
  context.fillStyle = NIGHT
  context.fill()
  for (const cell of CELLS) fillOval(context, '#27234f', centreOf(GRID, cell), 0.04)
}

function traceHedges(
  context: CanvasRenderingContext2D,
  walls: readonly Cell[],
  terrain: string,
  drop: number,
): void {
  context.beginPath()
  for (const cell of walls) {
    const { x, y } = centreOf(GRID, cell)
    for (const next of [neighbour(GRID, cell, RIGHT), neighbour(GRID, cell, DOWN)]) {
      // Some browsers draw no caps on a line without length.
      const end = next !== null && terrain[next] === WALL ? centreOf(GRID, next) : { x: x + 0.01, y }
      context.moveTo(x, y + drop)
      context.lineTo(end.x, end.y + drop)
    }
  }
}

/** Leaves the context clipped to the board. */
function drawGarden(
  context: CanvasRenderingContext2D,
  cells: readonly Cell[],
  terrain: string,
  lighting: Lighting,
): void {
  traceBoard(context)
  context.clip()
  // One path for all the paving leaves no seams between its cells.
  context.beginPath()
  for (const cell of cells) {
    const { row, column } = pointOf(GRID, cell)
    if (terrain[cell] !== UNEXPLORED) context.rect(column, row, 1, 1)
  }
  context.fillStyle = lighting.paving[1]
  context.fill()
  context.beginPath()
  for (const cell of cells) {
    const { row, column } = pointOf(GRID, cell)
    if (terrain[cell] === FLOOR) addRoundRect(context, [column + 0.06, row + 0.06, 0.88, 0.88], 0.16)
  }
  context.fillStyle = lighting.paving[0]
  context.fill()

  const walls = cells.filter((cell) => terrain[cell] === WALL)
  traceHedges(context, walls, terrain, 0.07)
  strokeRound(context, lighting.hedgeShadow, 0.84)
  traceHedges(context, walls, terrain, -0.06)
  strokeRound(context, lighting.hedge, 0.8)
  context.beginPath()
  for (const cell of walls) {
    const { x, y } = centreOf(GRID, cell)
    for (const [index, leaf] of LEAVES.entries()) {
      const angle = cell * 2.4 + index * 1.7
      context.moveTo(x + leaf.x, y + leaf.y)
      context.lineTo(x + leaf.x + Math.cos(angle) * 0.07, y + leaf.y + Math.sin(angle) * 0.07)
    }
  }
  strokeRound(context, lighting.leaf, 0.09)
}

interface Layer {
  readonly image: HTMLCanvasElement
  readonly scale: number
  /** What the image shows. */
  terrain: string
}

/** The rows and columns that hold the cells and `margin` more all round. The ends are exclusive. */
function boxAround(
  cells: readonly Cell[],
  margin: number,
): Record<'left' | 'top' | 'right' | 'bottom', number> {
  const points = cells.map((cell) => pointOf(GRID, cell))
  const [rows, columns] = [points.map(({ row }) => row), points.map(({ column }) => column)]
  return {
    left: Math.min(...columns) - margin,
    top: Math.min(...rows) - margin,
    right: Math.max(...columns) + 1 + margin,
    bottom: Math.max(...rows) + 1 + margin,
  }
}

/** A step uncovers a few cells, and drawing the whole garden for them would cost a frame. */
function update(layer: Layer, terrain: string, lighting: Lighting): void {
  const changed = CELLS.filter((cell) => terrain[cell] !== layer.terrain[cell])
  // A new hedge reaches into the cells next to it, and so do the hedges beyond those.
  const [stale, near] = [boxAround(changed, 1), boxAround(changed, 2)]
  const cells = CELLS.filter((cell) => {
    const { row, column } = pointOf(GRID, cell)
    return row >= near.top && row < near.bottom && column >= near.left && column < near.right
  })
  // Whole pixels leave no seam.
  const pixel = (units: number): number => Math.round(units * layer.scale)
  const [x, y] = [pixel(stale.left), pixel(stale.top)]
  const area = [x, y, pixel(stale.right) - x, pixel(stale.bottom) - y] as const
  const context = contextOf(layer.image)
  context.save()
  context.clearRect(...area)
  context.beginPath()
  context.rect(...area)
  context.clip()
  context.scale(layer.scale, layer.scale)
  drawGarden(context, cells, terrain, lighting)
  context.restore()
  layer.terrain = terrain
}

/** Returns a function that draws the garden in that lighting, from an image that it keeps for each canvas. */
export function gardenLayer(
  lighting: Lighting,
): (context: CanvasRenderingContext2D, terrain: string) => void {
  const layers = new WeakMap<CanvasRenderingContext2D, Layer>()
  return (context, terrain) => {
    const scale = context.getTransform().a
    let layer = layers.get(context)
    if (layer?.scale !== scale) {
      const { width, height } = context.canvas
      layer = {
        image: Object.assign(document.createElement('canvas'), { width, height }),
        scale,
        terrain: '',
      }
      layers.set(context, layer)
    }
    if (layer.terrain !== terrain) update(layer, terrain, lighting)
    context.save()
    context.resetTransform()
    context.drawImage(layer.image, 0, 0)
    context.restore()
  }
}
