import { expect, type BrowserContext, type Locator, type Page } from '@playwright/test'
import { type Frame, recordFrames } from './frames.ts'

export type Direction = 'Left' | 'Up' | 'Right' | 'Down'
type Phase = 'countdown' | 'playing' | 'paused' | 'over'

/** About a tick, so that a test sees no further past an event than it would in real time. */
const CLOCK_STEP_MS = 200

/**
 * One phone. It has a browser context to itself: tabs of one context share their storage and would sync
 * over BroadcastChannel, with no WebRTC at all.
 */
export class Device {
  readonly page: Page
  readonly board: Locator
  readonly linkStatus: Locator
  /** Everything that the board has shown so far, oldest first. */
  frames: readonly Frame[] = []
  /** The test fails if this is not empty at its end. */
  faults: readonly string[] = []
  /** URLs of signalling and ICE servers outside the app's origin that the test has configured. */
  readonly allowedServers = new Set<string>()
  #origin = ''
  #hasFakeClock = false

  static async create(context: BrowserContext): Promise<Device> {
    const device = new Device(await context.newPage())
    device.frames = await recordFrames(device.page)
    device.faults = await recordFaults(device.page, () => device.#origin, device.allowedServers)
    return device
  }

  private constructor(page: Page) {
    this.page = page
    this.board = page.getByTestId('board')
    this.linkStatus = page.getByTestId('link-status')
  }

  /** Opens the app. From here on, a request to any other origin is a fault. */
  async open(url: string): Promise<void> {
    this.#origin = new URL(url).origin
    if (url.startsWith(`${this.page.url().split('#')[0]}#`)) await this.#waitForClosedDialogs()
    await this.page.goto(url)
  }

  /** A dialog that has just closed steps back out of its history entry, which would undo a new address. */
  #waitForClosedDialogs(): Promise<void> {
    const stepIsDue = (): Promise<boolean> =>
      this.page.evaluate(
        () =>
          history.state !== null && !document.querySelector('dialog[open], .sheet, [data-testid="board"]'),
      )
    return expect.poll(stepIsDue).toBe(false)
  }

  /**
   * Gives the page a fake clock, which keeps real time except while a `wait…` method winds it on. For solo games
   * only, since a partner would be left behind. Call it before the match starts.
   */
  async useFakeClock(): Promise<void> {
    await this.page.clock.install()
    this.#hasFakeClock = true
  }

  steer(direction: Direction): Promise<void> {
    return this.page.keyboard.press(`Arrow${direction}`)
  }

  /** Matches the board only while it shows that phase. */
  boardIn(phase: Phase): Locator {
    return this.board.and(this.page.locator(`[data-phase="${phase}"]`))
  }

  get lastFrame(): Frame {
    const frame = this.frames.at(-1)
    if (!frame) throw new Error('This device has not shown a board yet')
    return frame
  }

  async waitUntil(
    description: string,
    holds: () => boolean | Promise<boolean>,
    timeout?: number,
  ): Promise<void> {
    const checkOrWind = async (): Promise<boolean> => {
      if (await holds()) return true
      if (this.#hasFakeClock) await this.page.clock.runFor(CLOCK_STEP_MS)
      return false
    }
    const intervals = [this.#hasFakeClock ? 0 : 20]
    await expect.poll(checkOrWind, { message: `Waiting for ${description}`, intervals, timeout }).toBe(true)
  }

  waitToSee(element: Locator, timeout?: number): Promise<void> {
    return this.waitUntil(String(element), () => element.isVisible(), timeout)
  }

  /** The first frame that fits, of those shown since the time `since`. By default that is from the last one. */
  async waitForFrame(
    description: string,
    fits: (frame: Frame) => boolean,
    since = this.frames.at(-1)?.at ?? 0,
  ): Promise<Frame> {
    const find = () => this.frames.find((frame) => frame.at >= since && fits(frame))
    await this.waitUntil(description, () => find() !== undefined)
    return find()!
  }

  waitForPhase(phase: Phase, since?: number): Promise<Frame> {
    return this.waitForFrame(`the phase "${phase}"`, (frame) => frame.phase === phase, since)
  }
}

declare global {
  function reportIceServer(url: string): Promise<void>
}

/**
 * Returns a list that gains a line for each error in the page, and for each contact outside `origin` with a
 * URL that is not `allowed`.
 */
async function recordFaults(
  page: Page,
  origin: () => string,
  allowed: ReadonlySet<string> = new Set(),
): Promise<readonly string[]> {
  const faults: string[] = []

  function checkOrigin(url: string): void {
    if (/^(data|blob):/.test(url) || allowed.has(url)) return
    if (new URL(url.replace(/^ws/, 'http')).origin !== origin()) faults.push(`Left ${origin()} for ${url}`)
  }

  page.on('pageerror', (error) => faults.push(`Uncaught: ${error.stack ?? error.message}`))
  // React logs what an error boundary catches. The browser's own lines, on lost connections, have no arguments.
  page.on('console', (message) => {
    if (message.type() === 'error' && message.args().length > 0) faults.push(`Logged: ${message.text()}`)
  })
  page.on('websocket', (socket) => checkOrigin(socket.url()))
  // The context also sees the service worker's requests.
  page.context().on('request', (request) => checkOrigin(request.url()))

  await page.exposeFunction('reportIceServer', (url: string) => {
    if (!allowed.has(url)) faults.push(`Used ICE server ${url}`)
  })
  await page.addInitScript(observeIceServers)
  return faults
}

/** Runs in the page. STUN and TURN traffic raises no request event, and simple-peer has default servers. */
function observeIceServers(): void {
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration?: RTCConfiguration) {
      super(configuration)
      for (const { urls } of configuration?.iceServers ?? []) void reportIceServer(String(urls))
    }
  }
}
