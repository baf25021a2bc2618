import { formatOf, HEAD_BYTES } from './picture-format.ts'
import { TEXT } from './text.ts'

const MAX_MB = 50
/** Divides by every size of board, and is sharp on a phone at three pixels to one. */
const SIDE = 960
const JPEG_QUALITY = 0.82
/** What shows through a transparent picture, since JPEG has no transparency. */
const PAPER = '#fff'

/** The largest square in the middle of a picture. */
export function centreSquare(width: number, height: number): { x: number; y: number; side: number } {
  const side = Math.min(width, height)
  return { x: (width - side) / 2, y: (height - side) / 2, side }
}

/** Null if the browser cannot decode it. `decode()` would refuse a sound photo that is merely large. */
export function loadImage(url: string): Promise<HTMLImageElement | null> {
  return new Promise((resolve) => {
    const image = new Image()
    image.addEventListener('load', () => resolve(image))
    image.addEventListener('error', () => resolve(null))
    image.src = url
  })
}

/** An image element has applied the EXIF rotation already, to its pixels and to its size. */
async function squareJpeg(image: HTMLImageElement): Promise<Uint8Array> {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE })
  const context = canvas.getContext('2d')
  if (!context) throw new Error(TEXT.noCanvas)
  // An SVG may have no size of its own.
  const [width, height] = [image.naturalWidth || SIDE, image.naturalHeight || SIDE]
  const { x, y, side } = centreSquare(width, height)
  context.fillStyle = PAPER
  context.fillRect(0, 0, SIDE, SIDE)
  context.imageSmoothingQuality = 'high'
  context.scale(SIDE / side, SIDE / side)
  context.drawImage(image, -x, -y, width, height)
  const jpeg = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/jpeg', JPEG_QUALITY))
  if (!jpeg) throw new Error(TEXT.noCanvas)
  return new Uint8Array(await jpeg.arrayBuffer())
}

/** Makes a small, upright, square JPEG without the file's metadata. An error's message is for the player. */
export async function preparePhoto(file: Blob): Promise<Uint8Array> {
  if (file.size > MAX_MB * 1_000_000) throw new Error(TEXT.tooLarge(MAX_MB))
  const head = await file
    .slice(0, HEAD_BYTES)
    .arrayBuffer()
    .catch((cause: unknown) => Promise.reject(new Error(TEXT.unreadable, { cause })))
  const format = formatOf(new Uint8Array(head))
  // Browsers know every format by its bytes except SVG.
  const url = URL.createObjectURL(format?.name === 'SVG' ? file.slice(0, file.size, 'image/svg+xml') : file)
  try {
    const image = await loadImage(url)
    if (image) return await squareJpeg(image)
    if (!format) throw new Error(TEXT.notPicture)
    throw new Error(format.universal ? TEXT.damaged(format.name) : TEXT.unsupported(format.name))
  } finally {
    URL.revokeObjectURL(url)
  }
}
