import { contextOf } from '../kit/canvas/sprites.ts'
import { pointOf, type Cell } from '../kit/grid.ts'
import { drawGarden, type Lighting } from './draw-garden.ts'
import { CELLS, GRID } from './terrain.ts'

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
