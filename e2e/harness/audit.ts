import { join } from 'node:path'
import { AxeBuilder } from '@axe-core/playwright'
import { expect, type Page, type ViewportSize } from '@playwright/test'
import { layoutFaults } from './layout-faults.ts'

const NARROW = { width: 320, height: 640 }
const SIDEWAYS = { width: 740, height: 360 }
/** Small phones under their browser's bars. */
export const SHORT = [
  { width: 640, height: 280 },
  { width: 375, height: 553 },
  { width: 360, height: 600 },
] as const
const PICTURES = [
  ['dark', SHORT[0]],
  ['light', SHORT[1]],
  ['dark', SHORT[2]],
  ['dark', NARROW],
  ['light', { width: 360, height: 740 }],
  ['dark', SIDEWAYS],
  ['light', { width: 1280, height: 800 }],
] as const

type Theme = 'light' | 'dark'

/**
 * Checks what the page shows now: the layout on narrow and short phones, upright and sideways, and axe in both themes.
 * A fault fails the test but lets it go on. With `TANDEM_PICTURES=folder`, screenshots are saved there too.
 */
export async function audit(page: Page, name: string, { axe = true } = {}): Promise<void> {
  const before = page.viewportSize()!
  const faults: string[] = []
  for (const size of [SIDEWAYS, ...SHORT, NARROW]) {
    await resize(page, size)
    const found = await page.evaluate(layoutFaults)
    faults.push(...found.map((fault) => `${size.width} x ${size.height}: ${fault}`))
  }
  for (const theme of axe ? (['dark', 'light'] as const) : []) {
    await show(page, theme)
    faults.push(...(await violations(page)).map((fault) => `${theme}: ${fault}`))
  }
  if (process.env.TANDEM_PICTURES) await savePictures(page, join(process.env.TANDEM_PICTURES, name))
  await resize(page, before)
  expect.soft(faults, `Faults of "${name}"`).toEqual([])
}

/** Puts the longest words that a result can have in place of those that chance gave this one. */
export async function lengthenResult(page: Page): Promise<void> {
  const isChinese = (await page.locator('html').getAttribute('lang')) === 'zh-Hans'
  const isParty = (await page.locator('.places').count()) > 0
  const longest = {
    '.result output > strong': ['Copper Badger wins', 'Copper Badger 获胜'],
    '.result output > strong + span': ['Both are out, so the points decide', '双方都已出局，按得分定胜负'],
    '.rival-status': isParty
      ? [
          'Copper Badger, Silver Falcon and Golden Otter want a rematch',
          'Copper Badger、Silver Falcon 和 Golden Otter 想再来一局',
        ]
      : ['Winner stays on: the others can take on Copper Badger', 'Copper Badger 不在，暂时不能再来一局'],
    '.score strong:not([data-words=true])': ['1080', '1080'],
  }
  for (const [selector, words] of Object.entries(longest))
    await page
      .locator(selector)
      .evaluateAll((all, text) => all.forEach((one) => (one.textContent = text)), words[Number(isChinese)])
}

/** A turn of the screen pauses snake. This resumes it, so that every size shows the same phase. */
export async function resize(page: Page, size: ViewportSize): Promise<void> {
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
    await page.screenshot({ path: `${stem}.${language}.${size.width}x${size.height}.png` })
  }
}
