import type { Spot } from './painter.ts'

/** A picture that is drawn once and then copied, which costs far less than its paths and gradients. */
export interface Sprite {
  /** Sprites of one name look the same. Each is cached until its canvas is resized, so use few names. */
  readonly name: string
  /** How far it extends from its centre, in board units. */
  readonly reach: number
  /** Draws it round the origin. */
  readonly paint: (context: CanvasRenderingContext2D) => void
}

const sheets = new WeakMap<
  CanvasRenderingContext2D,
  { scale: number; images: Map<string, HTMLCanvasElement> }
>()

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d')
  if (context === null) throw new Error('This browser gave no 2D canvas to draw the board on')
  return context
}

function render({ reach, paint }: Sprite, scale: number): HTMLCanvasElement {
  const image = document.createElement('canvas')
  const half = Math.ceil(reach * scale) + 1
  image.width = image.height = 2 * half
  const context = contextOf(image)
  context.setTransform(scale, 0, 0, scale, half, half)
  paint(context)
  return image
}

/**
 * Copies each sprite to its spot, or rather to the nearest whole pixel, where it needs no resampling.
 * The context must be in board units. It may be shifted, but not turned.
 */
export function stamp(context: CanvasRenderingContext2D, placed: Iterable<readonly [Sprite, Spot]>): void {
  const { a: scale, e: left, f: top } = context.getTransform()
  let sheet = sheets.get(context)
  if (sheet?.scale !== scale) sheets.set(context, (sheet = { scale, images: new Map() }))
  context.save()
  context.resetTransform()
  for (const [sprite, { x, y }] of placed) {
    let image = sheet.images.get(sprite.name)
    if (!image) sheet.images.set(sprite.name, (image = render(sprite, scale)))
    const half = image.width / 2
    context.drawImage(image, Math.round(left + x * scale) - half, Math.round(top + y * scale) - half)
  }
  context.restore()
}
