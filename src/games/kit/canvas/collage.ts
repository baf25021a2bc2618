// A board made of small canvases, which are drawn when their looks change and otherwise only moved.
// A browser sends the whole of a canvas to the screen again however little of it was touched, so this is the way to
// spend few pixels on a board that mostly stands still.
import type { Frame, Size, Spot } from './painter.ts'
import { ORIGIN } from './shapes.ts'
import { contextOf } from './sprites.ts'
import type { Resolution, Surface } from './stage.ts'

/** In board units. */
export type Area = Readonly<Record<'left' | 'top' | 'right' | 'bottom', number>>

interface Placed {
  /** Tells it from its siblings, from frame to frame. It never reaches the DOM. */
  readonly name: string
  /** For a part that moves: where its origin is. Otherwise that is the board's. */
  readonly at?: Spot
  /** What it covers, from its origin. */
  readonly area: Area
}

export interface Piece extends Placed {
  /** It is drawn again only when this or its area changes, so this must hold all that `paint` depends on. */
  readonly look?: string
  /** From 0 to 1, the default. Fading draws nothing. */
  readonly opacity?: number
  /** The context comes in board units, from the piece's origin. */
  readonly paint: (context: CanvasRenderingContext2D) => void
}

/** Shows its parts only within its area. They keep their places on the board when it moves. */
interface Clip extends Placed {
  readonly cornerRadius: number
  readonly parts: readonly Part[]
}

export type Part = Piece | Clip

export interface Collage<State> {
  /** The board's size in its own units, usually cells. */
  readonly size: Size
  /** All that shows, from back to front. A part that is left out leaves nothing behind in the page. */
  arrange(frame: Frame<State>): readonly Part[]
}

/** The square that extends so far from its centre. */
export function around(reach: number, { x, y }: Spot = ORIGIN): Area {
  return { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach }
}

/** Keeps one part's element up to date. */
interface Mount<Shown extends Part> {
  readonly element: HTMLElement
  show(part: Shown): void
}

/** In whole canvas pixels, so that areas which meet leave no seam. */
function pixelsOf(area: Area, { pixelsPerUnit }: Resolution): Spot & Size {
  const pixel = (units: number): number => Math.round(units * pixelsPerUnit)
  const [x, y] = [pixel(area.left), pixel(area.top)]
  return { x, y, width: pixel(area.right) - x, height: pixel(area.bottom) - y }
}

/** Parts come and go, and a swipe would be lost with the one that it began on. So they take no touches. */
function cover({ style }: HTMLElement, { x, y, width, height }: Spot & Size, { ratio }: Resolution): void {
  Object.assign(style, {
    position: 'absolute',
    pointerEvents: 'none',
    left: `${x / ratio}px`,
    top: `${y / ratio}px`,
    width: `${width / ratio}px`,
    height: `${height / ratio}px`,
  })
}

/** Moves it by whole pixels of the screen, which keeps it sharp. A `sign` of -1 undoes that move exactly. */
function shift({ style }: HTMLElement, at: Spot | undefined, resolution: Resolution, sign = 1): void {
  const scale = (resolution.pixelsPerUnit / resolution.ratio) * devicePixelRatio
  const length = (units: number): string => `${(sign * Math.round(units * scale)) / devicePixelRatio}px`
  style.transform = at ? `translate(${length(at.x)}, ${length(at.y)})` : ''
  style.willChange = at ? 'transform' : ''
}

function mountPiece(resolution: Resolution): Mount<Piece> {
  const element = document.createElement('canvas')
  let shown: Piece | null = null
  let drawn = ''
  return {
    element,
    show(piece) {
      if (piece === shown) return
      shown = piece
      const { at, area, look, opacity = 1, paint } = piece
      shift(element, at, resolution)
      element.style.opacity = String(opacity)
      const pixels = pixelsOf(area, resolution)
      const wanted = JSON.stringify([pixels, look])
      if (wanted === drawn) return
      drawn = wanted
      cover(element, pixels, resolution)
      // Setting a size clears the canvas and resets its context.
      element.width = pixels.width
      element.height = pixels.height
      const context = contextOf(element)
      context.setTransform(resolution.pixelsPerUnit, 0, 0, resolution.pixelsPerUnit, -pixels.x, -pixels.y)
      paint(context)
    },
  }
}

function mountClip(resolution: Resolution): Mount<Clip> {
  const element = document.createElement('div')
  // Without a stacking context of its own, Safari lets moving parts show beyond round corners.
  Object.assign(element.style, { overflow: 'hidden', isolation: 'isolate' })
  const inside = element.appendChild(document.createElement('div'))
  const showParts = partsIn(inside, resolution)
  return {
    element,
    show({ at, area, cornerRadius, parts }) {
      const pixels = pixelsOf(area, resolution)
      cover(element, pixels, resolution)
      cover(inside, { ...pixels, x: -pixels.x, y: -pixels.y }, resolution)
      element.style.borderRadius = `${(cornerRadius * resolution.pixelsPerUnit) / resolution.ratio}px`
      shift(element, at, resolution)
      shift(inside, at, resolution, -1)
      showParts(parts)
    },
  }
}

/** Returns a function that makes the children of `parent` show those parts and no others. */
function partsIn(parent: HTMLElement, resolution: Resolution): (parts: readonly Part[]) => void {
  const pieces = new Map<string, Mount<Piece>>()
  const clips = new Map<string, Mount<Clip>>()

  function show<Shown extends Part>(
    part: Shown,
    mounts: Map<string, Mount<Shown>>,
    create: (resolution: Resolution) => Mount<Shown>,
  ): HTMLElement {
    const mount = mounts.get(part.name) ?? create(resolution)
    mounts.set(part.name, mount)
    mount.show(part)
    return mount.element
  }

  return (parts) => {
    const elements = parts.map((part) =>
      'parts' in part ? show(part, clips, mountClip) : show(part, pieces, mountPiece),
    )
    for (const mounts of [pieces, clips]) {
      for (const [name, { element }] of mounts) {
        if (elements.includes(element)) continue
        element.remove()
        mounts.delete(name)
      }
    }
    for (const [index, element] of elements.entries()) {
      const there = parent.children.item(index)
      if (there !== element) parent.insertBefore(element, there)
    }
  }
}

/** Shows a collage in `holder`, which must be positioned and empty. */
export function collageSurface<State>(holder: HTMLElement, collage: Collage<State>): Surface<State> {
  const { size } = collage
  const area: Area = { left: 0, top: 0, right: size.width, bottom: size.height }
  let board: Mount<Clip> | null = null
  return {
    size,
    resize(resolution) {
      const { width, height } = pixelsOf(area, resolution)
      holder.style.width = `${width / resolution.ratio}px`
      holder.style.height = `${height / resolution.ratio}px`
      board = mountClip(resolution)
      holder.replaceChildren(board.element)
    },
    draw(frame) {
      board?.show({ name: 'board', area, cornerRadius: 0, parts: collage.arrange(frame) })
      return false
    },
    remove: () => holder.replaceChildren(),
  }
}
