// Drives WebKitGTK over W3C WebDriver. Playwright drives only its own patched WebKit, which no registry serves.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { freePort } from './server.ts'

const ANSWER_MS = 60_000
/** The window's toolbar allows nothing narrower. */
const WINDOW = { width: 447, height: 800 }
/** WebKit's compositor crashes in Mesa's software GL in about one match of ten. Only screenshots need it. */
const NO_COMPOSITOR = { WEBKIT_DISABLE_COMPOSITING_MODE: '1' }

/** A CSS selector, or the name or text of a button or a link. */
type Target = string | { readonly name: string }

export const testId = (id: string): string => `[data-testid="${id}"]`

/** Runs in the page. */
function findEnabled(target: Target): Element | undefined {
  const isCss = typeof target === 'string'
  return [...document.querySelectorAll(isCss ? target : 'button, a')].find(
    (element) =>
      !element.matches(':disabled') &&
      element.getClientRects().length > 0 &&
      (isCss || (element.getAttribute('aria-label') ?? element.textContent).trim() === target.name),
  )
}

/** One phone with WebKit. It has no WebRTC, so it plays through the relay. */
export class WebKit {
  readonly #session: string
  readonly #stop: () => Promise<unknown>

  static async launch(driverPath: string): Promise<WebKit> {
    const port = await freePort()
    const driver = spawn('xvfb-run', ['-a', '-s', '-screen 0 1280x1024x24', driverPath, `--port=${port}`], {
      env: {
        ...process.env,
        ...(!process.env.TANDEM_PICTURES && NO_COMPOSITOR),
        NO_AT_BRIDGE: '1',
        LANGUAGE: 'en_GB',
      },
      stdio: 'ignore',
      // A group of its own, so that the display and the browser end with it.
      detached: true,
    })
    const exited = once(driver, 'exit')
    const stop = (): Promise<unknown> => (process.kill(-driver.pid!), exited)
    try {
      const origin = `http://127.0.0.1:${port}`
      await expect(() => command('GET', `${origin}/status`)).toPass({ timeout: ANSWER_MS, intervals: [100] })
      const { sessionId } = await command('POST', `${origin}/session`, { capabilities: { alwaysMatch: {} } })
      const webkit = new WebKit(`${origin}/session/${sessionId}`, stop)
      await webkit.#post('/window/rect', WINDOW)
      return webkit
    } catch (error) {
      await stop()
      throw error
    }
  }

  private constructor(session: string, stop: () => Promise<unknown>) {
    this.#session = session
    this.#stop = stop
  }

  readonly open = (url: string) => this.#post('/url', { url })
  readonly reload = () => this.#post('/refresh')
  /** As the browser's own button does. */
  readonly back = () => this.#post('/back')

  run<Args extends unknown[], Result>(
    script: (...args: Args) => Result,
    ...args: Args
  ): Promise<Awaited<Result>> {
    return this.#post('/execute/sync', { script: `return (${String(script)})(...arguments)`, args })
  }

  /** Waits until it is shown and enabled, and returns its reference. */
  async find(target: Target, timeout?: number): Promise<string> {
    let found: object | null | undefined
    const message = `WebKit shows ${JSON.stringify(target)}`
    // A script fails if its page is being replaced.
    const look = async () => (found = await this.run(findEnabled, target).catch(() => null))
    await expect
      .poll(look, { message, timeout, intervals: [100] })
      .toBeTruthy()
      .catch(async (cause: unknown) => {
        throw new Error(`WebKit shows this instead:\n${await this.text().catch(String)}`, { cause })
      })
    return Object.values(found!)[0]
  }

  async click(target: Target): Promise<void> {
    await this.#post(`/element/${await this.find(target)}/click`)
  }

  async type(target: Target, text: string): Promise<void> {
    await this.#post(`/element/${await this.find(target)}/value`, { text })
  }

  async press(key: keyof typeof KEYS): Promise<void> {
    const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value: KEYS[key] }))
    await this.#post('/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] })
  }

  text(): Promise<string> {
    return this.run(() => document.body.innerText)
  }

  /** The board's `data-` attributes. */
  board(): Promise<Record<string, string | undefined>> {
    return this.run(
      (css) => Object.assign({}, document.querySelector<HTMLElement>(css)?.dataset),
      testId('board'),
    )
  }

  /** Saves the screen if `TANDEM_PICTURES` names a folder. */
  async picture(name: string): Promise<void> {
    const folder = process.env.TANDEM_PICTURES
    if (!folder) return
    await mkdir(folder, { recursive: true })
    // Screens fade in.
    await this.run(() => new Promise((resolve) => setTimeout(resolve, 1000)))
    const picture = await command('GET', `${this.#session}/screenshot`)
    await writeFile(join(folder, `webkit-${name}.png`), picture, 'base64')
  }

  async close(): Promise<void> {
    await command('DELETE', this.#session).finally(this.#stop)
  }

  #post(path: string, body: object = {}) {
    return command('POST', this.#session + path, body)
  }
}

const KEYS = { Enter: '\uE007', Left: '\uE012', Up: '\uE013', Right: '\uE014', Down: '\uE015' }

async function command(method: string, url: string, body?: object) {
  const signal = AbortSignal.timeout(ANSWER_MS)
  const response = await fetch(url, { method, signal, ...(body && { body: JSON.stringify(body) }) })
  const { value } = await response.json()
  if (!response.ok) throw new Error(`${method} ${url}: ${value.error}: ${value.message}`)
  return value
}
