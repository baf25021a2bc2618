import { words } from '../words.ts'

const MAX_MB = 50
/** In pixels. Every board size divides it, and it is sharp on a phone with a pixel ratio of 3. */
const SIDE = 960
const JPEG_QUALITY = 0.82
/** What shows through a transparent picture, since JPEG has no transparency. */
const PAPER = '#fff'

interface PictureFormat {
  readonly name: string
  /** Every browser decodes it, so a failure lies with the file. */
  readonly universal: boolean
}

/** Enough to get past an SVG's prologue. */
const HEAD_BYTES = 1024

/** Matched against the file's first bytes, a character each. AVIF comes before HEIC, whose brands it may list. */
const SIGNATURES: readonly (readonly [name: string, universal: boolean, signature: RegExp])[] = [
  ['JPEG', true, /^\xff\xd8\xff/],
  ['PNG', true, /^\x89PNG\r\n/],
  ['GIF', true, /^GIF8[79]a/],
  ['WebP', true, /^RIFF.{4}WEBP/s],
  ['BMP', true, /^BM.{4}\0{4}/s],
  ['SVG', true, /^(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg[\s>]/],
  ['AVIF', false, /^.{4}ftyp(.{4}){0,8}avi[fs]/s],
  ['HEIC', false, /^.{4}ftyp(he[iv][cxms]|m[is]f1)/s],
  ['TIFF/RAW', false, /^(II\*\0|MM\0\*|.{4}ftypcrx )/s],
  ['JPEG XL', false, /^(\xff\n|.{4}JXL )/s],
  ['Photoshop', false, /^8BPS/],
]

/** Names and declared types are often wrong: phones hand out HEIC as `.jpg`. */
export function formatOf(head: Uint8Array): PictureFormat | null {
  const text = String.fromCharCode(...head.subarray(0, HEAD_BYTES))
  const found = SIGNATURES.find(([, , signature]) => signature.test(text))
  return found ? { name: found[0], universal: found[1] } : null
}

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
  if (!context) throw new Error(words.noCanvas)
  // An SVG may have no size of its own.
  const [width, height] = [image.naturalWidth || SIDE, image.naturalHeight || SIDE]
  const { x, y, side } = centreSquare(width, height)
  context.fillStyle = PAPER
  context.fillRect(0, 0, SIDE, SIDE)
  context.imageSmoothingQuality = 'high'
  context.scale(SIDE / side, SIDE / side)
  context.drawImage(image, -x, -y, width, height)
  const jpeg = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/jpeg', JPEG_QUALITY))
  if (!jpeg) throw new Error(words.noCanvas)
  return new Uint8Array(await jpeg.arrayBuffer())
}

/** Makes a small, upright, square JPEG without the file's metadata. An error's message is for the player. */
export async function preparePhoto(file: Blob): Promise<Uint8Array> {
  if (file.size > MAX_MB * 1_000_000) throw new Error(words.tooLarge(MAX_MB))
  const head = await file
    .slice(0, HEAD_BYTES)
    .arrayBuffer()
    .catch((cause: unknown) => Promise.reject(new Error(words.unreadable, { cause })))
  const format = formatOf(new Uint8Array(head))
  // Browsers know every format by its bytes except SVG.
  const url = URL.createObjectURL(format?.name === 'SVG' ? file.slice(0, file.size, 'image/svg+xml') : file)
  try {
    const image = await loadImage(url)
    if (image) return await squareJpeg(image)
    if (!format) throw new Error(words.notPicture)
    throw new Error(format.universal ? words.damaged(format.name) : words.unsupported(format.name))
  } finally {
    URL.revokeObjectURL(url)
  }
}
