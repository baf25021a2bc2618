import { join } from 'node:path'
import { AxeBuilder } from '@axe-core/playwright'
import { expect, type Page } from '@playwright/test'

const NARROW = { width: 320, height: 640 }
const SIDEWAYS = { width: 740, height: 360 }
const PICTURES = [
  ['dark', NARROW],
  ['light', { width: 360, height: 740 }],
  ['dark', SIDEWAYS],
  ['light', { width: 1280, height: 800 }],
] as const

type Theme = 'light' | 'dark'

/**
 * Checks what the page shows now: axe in both themes, and the layout on a narrow phone and on one held sideways.
 * A fault fails the test but lets it go on. With `TANDEM_PICTURES=folder`, screenshots are saved there too.
 */
export async function audit(page: Page, name: string): Promise<void> {
  const before = page.viewportSize()!
  const faults: string[] = []
  for (const size of [SIDEWAYS, NARROW]) {
    await resize(page, size)
    faults.push(...(await page.evaluate(layoutFaults)).map((fault) => `${size.width} px: ${fault}`))
  }
  for (const theme of ['dark', 'light'] as const) {
    await show(page, theme)
    faults.push(...(await violations(page)).map((fault) => `${theme}: ${fault}`))
  }
  if (process.env.TANDEM_PICTURES) await savePictures(page, join(process.env.TANDEM_PICTURES, name))
  await resize(page, before)
  expect.soft(faults, `Faults of "${name}"`).toEqual([])
}

/** A turn of the screen pauses snake. This resumes it, so that every size shows the same phase. */
async function resize(page: Page, size: { width: number; height: number }): Promise<void> {
  const snakeIn = (phase: string) => page.locator(`[data-game="snake"][data-phase="${phase}"]`)
  const [playing, counting] = [await snakeIn('playing').count(), await snakeIn('countdown').count()]
  await page.setViewportSize(size)
  await page.evaluate(settle)
  if (playing + counting === 0 || (await snakeIn('paused').count()) === 0) return
  await page.locator('.overlay .primary').first().dispatchEvent('click')
  await snakeIn(playing ? 'playing' : 'countdown').waitFor()
  await page.evaluate(settle)
}

async function show(page: Page, theme: Theme): Promise<void> {
  await page.emulateMedia({ colorScheme: theme })
  await page.waitForFunction((wanted) => document.documentElement.dataset.theme === wanted, theme)
  await page.evaluate(settle)
}

/** Runs in the page. Lets it answer a change, then ends its animations: a colour half faded in has no contrast. */
async function settle(): Promise<void> {
  // A turn of the screen takes a render, a new size for the board's box, and a frame that fits the canvas to it.
  for (let step = 0; step < 3; step++) {
    // Under a fake clock an animation frame is only a timer. An observer's first call waits for a real layout.
    await new Promise<void>((resolve) =>
      new ResizeObserver((_, observer) => resolve(observer.disconnect())).observe(document.body),
    )
    await new Promise(requestAnimationFrame)
  }
  for (const animation of document.getAnimations())
    if (animation.effect?.getTiming().iterations !== Infinity) animation.finish()
}

async function violations(page: Page): Promise<string[]> {
  // Loading axe again, and finishing in a page of its own, would each take longer than the check.
  const loaded = await page.evaluate(() => 'axe' in window)
  const results = await new AxeBuilder({ page, ...(loaded && { axeSource: ';' }) })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze()
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
  )
}

async function savePictures(page: Page, stem: string): Promise<void> {
  const language = await page.locator('html').getAttribute('lang')
  for (const [theme, size] of PICTURES) {
    await resize(page, size)
    await show(page, theme)
    await page.screenshot({ path: `${stem}.${language}.${size.width}.png` })
  }
}

/** Runs in the page. Returns a line for all that sticks out of the screen or its box, or is too small for a finger. */
function layoutFaults(): string[] {
  const TARGET_PIXELS = 44
  const CONTROLS = 'a[href], button, input, select, textarea, summary'
  /** Gomoku's points take a second tap to confirm, and a link in a message or a note is as high as its line. */
  const EXCUSED = '.gomoku [role="gridcell"] button, .chat-log a, .note a'
  const { clientWidth: width, scrollWidth } = document.documentElement
  const faults = scrollWidth > width ? [`The page is ${scrollWidth} px wide`] : []

  function report(element: Element, fault: string): void {
    const words = element.ariaLabel ?? element.textContent.slice(0, 30)
    faults.push(`<${element.localName} class="${element.getAttribute('class') ?? ''}"> "${words}" ${fault}`)
  }

  function clips(element: Element): boolean {
    return ['hidden', 'clip'].includes(getComputedStyle(element).overflowX)
  }

  function isClipped({ parentElement: parent }: Element): boolean {
    return parent !== null && (clips(parent) || isClipped(parent))
  }

  function spillsWords(element: Element, box: DOMRect): boolean {
    return [...element.childNodes].some((node) => {
      if (!(node instanceof Text) || !node.data.trim()) return false
      const range = new Range()
      range.selectNode(node)
      const { left, right } = range.getBoundingClientRect()
      return left < box.left - 1 || right > box.right + 1
    })
  }

  for (const element of document.querySelectorAll('#app *')) {
    if (!(element instanceof HTMLElement) || !element.checkVisibility({ visibilityProperty: true })) continue
    const box = element.getBoundingClientRect()
    if (!isClipped(element)) {
      if (box.left < -1 || box.right > width + 1) report(element, 'leaves the screen')
      // The play screen cannot be scrolled.
      if (element.closest('.play') && (box.top < -1 || box.bottom > innerHeight + 1))
        report(element, 'is out of reach')
      if (!clips(element) && !element.matches('textarea') && spillsWords(element, box))
        report(element, 'spills its words')
    }
    if (element.matches(CONTROLS) && !element.matches(EXCUSED)) {
      const target = (element.closest('label') ?? element).getBoundingClientRect()
      if (Math.min(target.width, target.height) < TARGET_PIXELS - 0.5)
        report(element, `is only ${Math.round(target.width)} x ${Math.round(target.height)} px`)
    }
  }
  return faults
}
