import type { Page } from '@playwright/test'
import { openWithModule } from '../harness/bundle.ts'
import { countPixels, DENSE_PHONE, SCENES, skipTo, startStopped } from '../harness/canvas-pixels.ts'
import { expect, test } from '../harness/test.ts'

declare const underTest: typeof import('../pages/hide-board.ts')

test.describe('on a phone with a pixel ratio of 3 and no roundRect', () => {
  test.use(DENSE_PHONE)
  // As in iOS 15. An error in drawing fails the test.
  test.beforeEach(({ phone }) =>
    phone.page.evaluate(() => {
      for (const { prototype } of [CanvasRenderingContext2D, Path2D])
        Reflect.deleteProperty(prototype, 'roundRect')
    }),
  )

  for (const scene of SCENES.filter(({ game }) => game !== 'hide')) {
    test(`no frame of ${scene.name} updates too many pixels @slow`, async ({ phone: { page } }) => {
      await startStopped(page, scene)
      expect((await countPixels(page, 600, scene.keys)).most).toBeLessThanOrEqual(scene.pixelLimit)
    })
  }

  test('hide and seek updates few pixels, in play and in its replay @slow', async ({ phone: { page } }) => {
    const scene = SCENES.find(({ game }) => game === 'hide')!
    await startStopped(page, { ...scene, choices: { ...scene.choices, 'option-seconds': '10' } })
    const play = await countPixels(page, 2000, scene.keys)
    expect(play.mean).toBeLessThanOrEqual(scene.pixelLimit)

    await skipTo(page, 'over')
    await page.getByRole('button', { name: 'Replay', exact: true }).dispatchEvent('click')
    const replay = await countPixels(page, 1000)
    await expect(page.getByRole('button', { name: 'Skip replay' })).toBeVisible()
    expect(replay.mean).toBeLessThanOrEqual(scene.pixelLimit)
  })
})

test.describe("hide and seek's board", () => {
  /** The hider lays a mine, comes into sight, treads on the seeker's mine, and is left behind. */
  const CHASE = { A: 'urrrmrrlluu.....u..rrr', B: 'lmll......ulll' }

  test.beforeEach(({ page, server }) => openWithModule(page, server.origin, 'e2e/pages/hide-board.ts'))

  test('keeps nothing of earlier frames, such as a rival now out of sight @slow', async ({ page }) => {
    const stale = await page.evaluate((chase) => {
      const { framesOf, drawInTurn } = underTest
      // The match, and then its replay, with a jump back.
      const replay = framesOf(chase, true).slice(0, 30)
      const frames = [...framesOf(chase, false), ...replay, ...replay.slice(4, 6)]
      return drawInTurn(frames).flatMap((held, index) =>
        held === drawInTurn([frames[index]!])[0] ? [] : index,
      )
    }, CHASE)
    expect(stale).toEqual([])
  })

  test('is the same, in elements and pixels, wherever an unseen rival goes @slow', async ({ page }) => {
    const [still, roaming, near] = await page.evaluate(
      (scripts) =>
        scripts.map((B) => underTest.drawInTurn(underTest.framesOf({ A: 'urrr...', B }, false)).join()),
      ['', 'dmdlmdd', 'lllll'],
    )
    expect(roaming === still).toBe(true)
    expect(near === still).toBe(false)
  })
})

/** What is wrong with the countdown's place. Players can be anywhere on the board, so none of it may be covered. */
function countdownFaults(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const board = document.querySelector('[data-testid="board"]')!.getBoundingClientRect()
    const counts = [...document.querySelectorAll('.countdown')].map((count) => count.getBoundingClientRect())
    if (counts.length === 0) return ['is missing']
    return counts.flatMap(({ left, top, right, bottom, width, height }) => {
      if (left < board.right && right > board.left && top < board.bottom && bottom > board.top)
        return 'covers the board'
      if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) return 'leaves the screen'
      return Math.min(width, height) < 36 ? 'is too small to read' : []
    })
  })
}

const SIZES = [
  { width: 390, height: 844 },
  { width: 360, height: 600 },
  { width: 640, height: 280 },
  { width: 1280, height: 800 },
]

for (const [game, lineup] of [['maze'], ['snake', 'bot'], ['snake', 'shared-device'], ['hide']] as const) {
  test(`the countdown stays off the board on resuming: ${game} ${lineup ?? 'alone'} @slow`, async ({
    phone: { page },
  }) => {
    await startStopped(page, { game, choices: lineup ? { lineup } : {} })
    for (const size of SIZES) {
      await page.getByRole('button', { name: 'Pause' }).click()
      await skipTo(page, 'paused')
      // In the pause, since turning the screen would pause snake again.
      await page.setViewportSize(size)
      await page.getByRole('button', { name: 'Resume' }).click()
      await skipTo(page, 'countdown')
      await expect(page.locator('.countdown')).toHaveText(lineup === 'shared-device' ? ['3', '3'] : ['3'])
      expect.soft(await countdownFaults(page), `${size.width} x ${size.height}`).toEqual([])
    }
  })
}
