import { expect, type Locator, type Page } from '@playwright/test'

export interface Upload {
  readonly name: string
  readonly mimeType: string
  readonly buffer: Buffer
}

export interface PhotoRecipe {
  readonly type: 'jpeg' | 'png' | 'webp'
  /** As stored, before any rotation. */
  readonly width: number
  readonly height: number
  /** Stored on its side, with EXIF orientation 6, as a phone held upright saves it. */
  readonly sideways?: boolean
  /** The top left quarter is left transparent. */
  readonly transparent?: boolean
}

/** Upright, the middle square of every photo has these quarters, in reading order. All round it is black. */
export const QUARTERS = ['#ff0000', '#00ff00', '#0000ff', '#ffff00']

/** An APP1 segment with a big-endian TIFF directory of one entry: orientation 6. */
const EXIF_SIDEWAYS = Buffer.from(
  'ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000'.replaceAll(' ', ''),
  'hex',
)

export async function makePhoto(page: Page, recipe: PhotoRecipe): Promise<Upload> {
  const dataUrl = await page.evaluate(
    ({ type, width, height, sideways, transparent, colours }) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height })
      const context = canvas.getContext('2d')!
      const half = Math.min(width, height) / 2
      context.fillRect(0, 0, width, height)
      context.translate(width / 2, height / 2)
      if (sideways) context.rotate(-Math.PI / 2)
      for (const [quarter, colour] of colours.entries()) {
        context.fillStyle = colour
        context.fillRect(quarter % 2 ? 0 : -half, quarter < 2 ? -half : 0, half, half)
      }
      if (transparent) context.clearRect(-half, -half, half, half)
      return canvas.toDataURL(`image/${type}`)
    },
    { ...recipe, colours: QUARTERS },
  )
  const mimeType = `image/${recipe.type}`
  expect(dataUrl.slice(0, 30)).toContain(mimeType)
  const bytes = Buffer.from(dataUrl.split(',')[1]!, 'base64')
  const parts = recipe.sideways ? [bytes.subarray(0, 2), EXIF_SIDEWAYS, bytes.subarray(2)] : [bytes]
  return { name: `photo.${recipe.type}`, mimeType, buffer: Buffer.concat(parts) }
}

/** What the screen shows at spots given as fractions of the element, each rounded to a pure colour. */
export async function coloursOn(element: Locator, spots: readonly (readonly number[])[]): Promise<string[]> {
  const screenshot = (await element.screenshot()).toString('base64')
  return element.page().evaluate(
    async ([png, fractions]) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` })
      await image.decode()
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!
      context.drawImage(image, 0, 0)
      return fractions.map(([x, y]) => {
        const { data } = context.getImageData(x! * image.width, y! * image.height, 1, 1)
        return `#${Array.from(data.subarray(0, 3), (level) => (level > 127 ? 'ff' : '00')).join('')}`
      })
    },
    [screenshot, spots] as const,
  )
}
