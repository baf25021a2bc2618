// Counts the canvas pixels that a game updates. The page's clock is stopped and wound on, so load changes nothing.
import { expect, type BrowserContextOptions, type Page } from '@playwright/test'

export const DENSE_PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 3,
  isMobile: true,
} as const satisfies BrowserContextOptions

export const KEY_EVERY_MS = 200

export interface Scene {
  readonly name: string
  readonly game: string
  /** From the test id of a `<select>` to its value. */
  readonly choices: Readonly<Record<string, string>>
  /** Pressed in turn, again and again. */
  readonly keys: readonly string[]
  /** The most canvas pixels that it may update in a frame, on average. */
  readonly pixelLimit: number
}

export const SCENES: readonly Scene[] = [
  {
    name: 'Classic maze',
    game: 'maze',
    choices: { 'option-monsters': '0' },
    keys: ['Up', 'Up', 'Up', 'Down', 'Down', 'Down'],
    pixelLimit: 600_000,
  },
  {
    name: 'Arcade maze',
    game: 'maze',
    choices: { 'option-mode': 'arcade', 'option-monsters': '4' },
    keys: ['Right', 'Right', 'Up', 'Up', 'Right', 'Right', 'Down', 'Down', 'Left', 'Left', 'Up', 'Up'],
    pixelLimit: 600_000,
  },
  {
    name: 'snake',
    game: 'snake',
    choices: { lineup: 'bot', 'option-wrap': 'true', 'option-playOn': 'true' },
    keys: ['Right', 'Right', 'Up', 'Up', 'Right', 'Right', 'Down', 'Down'],
    pixelLimit: 600_000,
  },
  {
    name: 'hide and seek',
    game: 'hide',
    choices: { 'option-role': 'seeker', 'option-seconds': '60', 'option-map': 'classic' },
    // A step at every tick, along the garden's edge. Uncovering ground is what costs the most.
    keys: ['Up', 'Right', 'Down', 'Left'].flatMap((key) => Array<string>(key === 'Up' ? 5 : 9).fill(key)),
    pixelLimit: 100_000,
  },
]

type Choice = Pick<Scene, 'game' | 'choices'>

/** From the home screen to the Start button. It needs only the test ids, so it serves for an earlier release too. */
export async function setUp(page: Page, { game, choices }: Choice): Promise<void> {
  await page.getByTestId(`solo-${game}`).click()
  for (const [id, value] of Object.entries(choices)) await page.getByTestId(id).selectOption(value)
  await page.getByTestId('start').waitFor()
}

/** From the home screen to the start of play, where it leaves the page's clock stopped. */
export async function startStopped(page: Page, choice: Choice): Promise<void> {
  await page.clock.install()
  await setUp(page, choice)
  await page.clock.pauseAt(Date.now() + 60_000)
  await page.getByTestId('start').click()
  await skipTo(page, 'playing')
}

function isIn(page: Page, phase: string): Promise<boolean> {
  return page.locator(`[data-testid="board"][data-phase="${phase}"]`).isVisible()
}

/** Moves a stopped clock on, drawing one frame a tick. */
export async function skipTo(page: Page, phase: string): Promise<void> {
  const checkOrSkip = async (): Promise<boolean> => {
    if (await isIn(page, phase)) return true
    await page.clock.fastForward(KEY_EVERY_MS)
    return false
  }
  await expect
    .poll(checkOrSkip, { message: `Waiting for ${phase}`, intervals: [0], timeout: 60_000 })
    .toBe(true)
}

declare global {
  /** The pixels updated in each animation frame since the last call. */
  function takePixelCounts(): number[]
}

/** Runs in the page. A canvas that is touched in a frame counts whole, whether or not it is in the document. */
function installPixelCounter(): void {
  if ('takePixelCounts' in globalThis) return
  const PAINTING = /^(fill|stroke)(Rect|Text)?$|^(clearRect|drawImage|putImageData|reset)$/
  const touched = new Set<HTMLCanvasElement>()
  const counts: number[] = []

  const { prototype } = CanvasRenderingContext2D
  for (const name of Object.getOwnPropertyNames(prototype).filter((each) => PAINTING.test(each))) {
    const original = Reflect.get(prototype, name) as (...args: unknown[]) => unknown
    Reflect.set(prototype, name, function (this: CanvasRenderingContext2D, ...args: unknown[]) {
      touched.add(this.canvas)
      return original.apply(this, args)
    })
  }

  function endFrame(): void {
    counts.push([...touched].reduce((sum, { width, height }) => sum + width * height, 0))
    touched.clear()
    requestAnimationFrame(endFrame)
  }
  requestAnimationFrame(endFrame)
  globalThis.takePixelCounts = () => counts.splice(0)
}

export interface PixelCount {
  readonly frames: number
  readonly mean: number
  readonly most: number
}

/** Winds a stopped clock on by `ms`. Given keys, it plays with them, and stops early if the match ends. */
export async function countPixels(page: Page, ms: number, keys: readonly string[] = []): Promise<PixelCount> {
  await page.evaluate(installPixelCounter)
  await page.evaluate(() => takePixelCounts())
  const counts: number[] = []
  for (let press = 0; press * KEY_EVERY_MS < ms; press++) {
    if (keys.length > 0) await page.keyboard.press(`Arrow${keys[press % keys.length]}`)
    await page.clock.runFor(KEY_EVERY_MS)
    // A board that stands still would flatter the mean.
    if (keys.length > 0 && !(await isIn(page, 'playing'))) break
    counts.push(...(await page.evaluate(() => takePixelCounts())))
  }
  const total = counts.reduce((sum, count) => sum + count, 0)
  if (total === 0) throw new Error('Nothing was drawn')
  return { frames: counts.length, mean: total / counts.length, most: Math.max(...counts) }
}
