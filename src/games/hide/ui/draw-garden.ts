import { DOWN, RIGHT } from '../../../match/game.ts'
import type { Area, Piece } from '../../kit/canvas/collage.ts'
import { centreOf } from '../../kit/canvas/painter.ts'
import { addRoundRect, fillOval, strokeRound } from '../../kit/canvas/shapes.ts'
import { HEADINGS, neighbour, pointOf, type Cell } from '../../kit/grid.ts'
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

const LEAVES = [
  { x: -0.17, y: -0.2 },
  { x: 0.18, y: -0.1 },
  { x: -0.04, y: 0.11 },
] as const

export const BOARD: Area = { left: 0, top: 0, right: GRID.columns, bottom: GRID.rows }
export const CORNER_RADIUS = 0.45

/** In cells. A step uncovers a few cells, and only the tiles that hold them are drawn again. */
const TILE_SIDE = 3

export interface Tile {
  readonly area: Area
  readonly cells: readonly Cell[]
}

export const TILES: readonly Tile[] = CELLS.map((cell) => pointOf(GRID, cell))
  .filter(({ row, column }) => row % TILE_SIDE === 0 && column % TILE_SIDE === 0)
  .map(({ row: top, column: left }) => {
    const [right, bottom] = [left + TILE_SIDE, top + TILE_SIDE]
    const cells = CELLS.filter((cell) => {
      const { x, y } = centreOf(GRID, cell)
      return x > left && x < right && y > top && y < bottom
    })
    return { area: { left, top, right, bottom }, cells }
  })

/** A dot a cell gives the unexplored part its scale. */
export const NIGHT: Piece = {
  name: 'night',
  area: BOARD,
  paint(context) {
    context.fillStyle = '#0b0920'
    context.fillRect(0, 0, GRID.columns + 1, GRID.rows + 1)
    for (const cell of CELLS) fillOval(context, '#27234f', centreOf(GRID, cell), 0.04)
  },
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

function drawTile(
  context: CanvasRenderingContext2D,
  { area, cells }: Tile,
  terrain: string,
  lighting: Lighting,
): void {
  // One path for all the paving leaves no seams between its cells. It runs over the tile's edges, which may lie
  // within a pixel, to leave none between tiles.
  const past = (line: number, edge: number, by: number): number => (line === edge ? line + by : line)
  context.beginPath()
  for (const cell of cells) {
    const { row, column } = pointOf(GRID, cell)
    const [left, right] = [past(column, area.left, -1), past(column + 1, area.right, 1)]
    const [top, bottom] = [past(row, area.top, -1), past(row + 1, area.bottom, 1)]
    if (terrain[cell] !== UNEXPLORED) context.rect(left, top, right - left, bottom - top)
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

  const walls = CELLS.filter((cell) => terrain[cell] === WALL)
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

/** The terrain that shows on a tile: its own cells, and the hedges outside it that its own hedges join. */
function terrainOn({ cells }: Tile, terrain: string): string {
  const joined = cells
    .filter((cell) => terrain[cell] === WALL)
    .flatMap((cell) => HEADINGS.flatMap((heading) => neighbour(GRID, cell, heading) ?? []))
    .filter((cell) => terrain[cell] === WALL)
  const shown = new Set([...cells, ...joined])
  return CELLS.map((cell) => (shown.has(cell) ? terrain[cell] : UNEXPLORED)).join('')
}

/** Returns a function that gives the explored garden in that lighting, as tiles. */
export function gardenTiles(lighting: Lighting): (terrain: string) => readonly Piece[] {
  let last: { readonly terrain: string; readonly pieces: readonly Piece[] } | null = null
  const tilesOf = (terrain: string): Piece[] =>
    TILES.filter(({ cells }) => cells.some((cell) => terrain[cell] !== UNEXPLORED)).map((tile) => {
      const { area } = tile
      const look = terrainOn(tile, terrain)
      const name = `garden ${area.left} ${area.top}`
      return { name, area, look, paint: (context) => drawTile(context, tile, look, lighting) }
    })
  return (terrain) => {
    if (last?.terrain !== terrain) last = { terrain, pieces: tilesOf(terrain) }
    return last.pieces
  }
}
