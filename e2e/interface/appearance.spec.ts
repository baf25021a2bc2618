import type { Page } from '@playwright/test'
import decodeQR from 'qr/decode.js'
import { openPaired } from '../harness/pairing.ts'
import { startSolo } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

const GAMES = ['maze', 'snake', 'gomoku', 'hide', 'puzzle']
const PHONES = [
  { width: 360, height: 740 },
  { width: 740, height: 360 },
]
const GROUNDS = {
  light: ['rgb(243, 240, 252)', '#f3f0fc'],
  dark: ['rgb(20, 18, 43)', '#14122b'],
} as const

async function expectTheme(page: Page, theme: keyof typeof GROUNDS): Promise<void> {
  const [ground, tint] = GROUNDS[theme]
  await expect(page.locator('html')).toHaveCSS('background-color', ground)
  await expect(page.locator('html')).toHaveCSS('color-scheme', theme)
  await expect(page.locator('meta[name="theme-color"]')).toHaveAttribute('content', tint)
}

/** The page's CSS animations from now on, across reloads. */
async function recordAnimations(page: Page): Promise<string[]> {
  const names: string[] = []
  await page.exposeFunction('reportAnimation', (name: string) => void names.push(name))
  await page.addInitScript(() =>
    addEventListener('animationstart', ({ animationName }) => window.reportAnimation(animationName)),
  )
  return names
}

/** A finger's drag, which the browser may take for a scroll. With `spread`, two fingers that part. */
async function drag(page: Page, x: number, y: number, by: number, spread = false): Promise<void> {
  const devtools = await page.context().newCDPSession(page)
  for (let step = 0; step <= 10; step++) {
    const moved = (by * step) / 10
    const second = spread ? [{ x, y: y + 20 - moved, id: 1 }] : []
    await devtools.send('Input.dispatchTouchEvent', {
      type: step === 0 ? 'touchStart' : 'touchMove',
      touchPoints: [{ x, y: y + moved, id: 0 }, ...second],
    })
  }
  await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
}

/** What a camera reads from the page's QR code. */
async function scan(page: Page): Promise<string> {
  const width = 300
  const pixels = await page.locator('.qr-code').evaluate(async (image: HTMLImageElement, side) => {
    await image.decode()
    const context = new OffscreenCanvas(side, side).getContext('2d')!
    context.fillStyle = getComputedStyle(image).backgroundColor
    context.fillRect(0, 0, side, side)
    context.drawImage(image, 0, 0, side, side)
    return context.getImageData(0, 0, side, side).data
  }, width)
  return decodeQR({ width, height: width, data: pixels })
}

test.use({ viewport: PHONES[0], serviceWorkers: 'block' })

test('the theme follows the system until one is chosen, and is right before the app loads @slow', async ({
  phone: { page },
}) => {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme })
    await expectTheme(page, colorScheme)
  }
  await page.getByTestId('settings').click()
  await page.getByTestId('theme').selectOption('dark')
  await expectTheme(page, 'dark')
  await page.reload()
  await expect(page.getByTestId('theme')).toHaveValue('dark')
  await expectTheme(page, 'dark')
  await page.getByTestId('theme').selectOption('system')
  await expectTheme(page, 'light')

  await page.emulateMedia({ colorScheme: 'dark' })
  await page.getByTestId('theme').selectOption('light')
  await page.route('**/assets/index-*.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: '' }),
  )
  await page.reload()
  await expect(page.locator('#app')).toBeEmpty()
  await expectTheme(page, 'light')
})

test('the switches are kept, and a language that cannot be kept is refused @slow', async ({
  phone: { page },
}) => {
  await page.getByTestId('settings').click()
  await page.getByRole('switch', { name: 'Sound' }).click()
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, 'vibrate'))
  await expect(page.getByTestId('vibration')).toBeChecked()
  await page.reload()
  await expect(page.getByTestId('sound')).not.toBeChecked()
  await expect(page.getByTestId('vibration')).toHaveCount(0)

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError')
    }
  })
  await page.getByTestId('language').selectOption('zh-Hans')
  await expect(page.getByRole('alert')).toContainText('could not be changed')
  await expect(page.getByTestId('language')).toHaveValue('auto')
})

test('the opening plays once, and takes a tap from its first moment @slow', async ({ server, newDevice }) => {
  const phone = await newDevice()
  const { page } = phone
  const animations = await recordAnimations(page)
  await phone.open(server.origin)
  await expect.poll(() => animations).toContain('roll-in')
  await page.evaluate(() => {
    for (const animation of document.getAnimations()) {
      animation.pause()
      animation.currentTime = 0
    }
  })
  await page.getByTestId('invite').tap()
  await expect(page.getByTestId('invite-link')).toBeVisible()
  await page.getByRole('link', { name: 'Home' }).tap()
  await expect(page.locator('.hero .avatar').first()).toHaveCSS('animation-name', 'none')
})

test('with reduced motion nothing is animated, on the page or on a canvas @slow', async ({
  server,
  newDevice,
}) => {
  const phone = await newDevice()
  const { page } = phone
  await page.emulateMedia({ reducedMotion: 'reduce' })
  const animations = await recordAnimations(page)
  await phone.open(server.origin)
  await startSolo(phone, 'maze', { monsters: '0' })
  await phone.waitForPhase('countdown')

  // In the countdown nobody moves, so all that could change the picture is decoration.
  const picturesShown = (): Promise<number> =>
    phone.board.getByRole('img').evaluate(async (canvas: HTMLCanvasElement) => {
      const pictures = new Set<string>()
      for (let frame = 0; frame < 8; frame++) {
        await new Promise(requestAnimationFrame)
        if (frame >= 3) pictures.add(canvas.toDataURL())
      }
      return pictures.size
    })
  expect(await picturesShown()).toBe(1)
  expect(animations).toEqual([])
  await page.emulateMedia({ reducedMotion: 'no-preference' })
  expect(await picturesShown()).toBeGreaterThan(1)
})

test.describe('on a touch screen', () => {
  test.use({ isMobile: true })

  test('a swipe in play steers, and neither scrolls nor zooms @slow', async ({ phone }) => {
    const { page } = phone
    await page.evaluate(() => {
      window.takenByBrowser = 0
      addEventListener('pointercancel', () => window.takenByBrowser++, true)
    })
    await startSolo(phone, 'maze', { monsters: '0' })
    await phone.waitForPhase('playing')
    await drag(page, 180, 400, -150)
    await expect(page.getByRole('button', { name: 'Up', pressed: true })).toBeVisible()
    await drag(page, 180, 90, 300)
    await drag(page, 180, 300, -100, true)
    const taken = (): Promise<number> => page.evaluate(() => window.takenByBrowser)
    expect(await taken()).toBe(0)
    expect(await page.evaluate(() => [scrollY, visualViewport!.scale])).toEqual([0, 1])
    await expect(page.locator('html')).toHaveCSS('overscroll-behavior-y', 'none')

    // The same finger does scroll the home screen.
    await page.getByRole('button', { name: 'Leave' }).click()
    await expect(page.getByTestId('invite')).toBeVisible()
    await drag(page, 180, 600, -200)
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0)
    expect(await taken()).toBe(1)
  })
})

test('a new user is in a solo game in two taps @slow', async ({ phone: { page, board } }) => {
  await page.getByTestId('solo-maze').tap()
  await page.getByTestId('start').tap()
  await expect(board).toHaveAttribute('data-phase', 'playing')
})

test('two new users are in a game after two taps and one scan @slow', async ({ phone: host, newDevice }) => {
  const { page } = host
  const guest = await newDevice()
  await page.getByTestId('invite').tap()
  await expect(page.locator('.qr-code')).toBeInViewport({ ratio: 1 })
  await guest.open(await scan(page))
  await page.getByTestId('seat-A').tap()
  for (const { board } of [host, guest]) await expect(board).toHaveAttribute('data-phase', 'playing')
})

test('on a phone, Start and the seats of every game are in sight @slow', async ({ server, newDevice }) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  const { page } = host
  async function expectInSight(testId: string, game: string): Promise<void> {
    for (const size of PHONES) {
      await page.setViewportSize(size)
      await page.evaluate(() => scrollTo(0, 0))
      await expect(page.getByTestId(testId), game).toBeInViewport({ ratio: 0.99 })
    }
  }

  await openPaired(host, guest, server.origin)
  for (const game of GAMES) {
    await page.getByTestId(`pick-${game}`).click()
    await expectInSight('seat-B', game)
  }
  for (const game of GAMES) {
    await page.getByRole('link', { name: 'Home' }).click()
    await page.getByTestId(`solo-${game}`).click()
    await expectInSight('start', game)
  }
})

test('controls keep clear of a notch and a home bar, upright and sideways @slow', async ({ phone }) => {
  const { page } = phone
  const devtools = await page.context().newCDPSession(page)
  const screens = [
    { size: { width: 390, height: 844 }, insets: { top: 47, bottom: 34, left: 0, right: 0 } },
    { size: { width: 844, height: 390 }, insets: { top: 0, bottom: 21, left: 47, right: 47 } },
  ]
  async function expectClear(controls: string): Promise<void> {
    await expect(page.locator(controls).first()).toBeVisible()
    for (const { size, insets } of screens) {
      await page.setViewportSize(size)
      await devtools.send('Emulation.setSafeAreaInsetsOverride', { insets })
      const covered = (): Promise<string[]> =>
        page.locator(controls).evaluateAll(
          (all, safe) =>
            all
              .filter((control) => {
                const { top, left, right, bottom } = control.getBoundingClientRect()
                const [toRight, below] = [innerWidth - right, innerHeight - bottom]
                return top < safe.top || left < safe.left || toRight < safe.right || below < safe.bottom
              })
              .map((control) => control.outerHTML),
          insets,
        )
      await expect.poll(covered).toEqual([])
    }
  }

  await expectClear('.page-bar > *')
  await page.getByTestId('solo-snake').click()
  await expectClear('[data-testid="start"]')
  await page.getByTestId('option-wrap').selectOption('true')
  await page.getByTestId('start').click()
  await expectClear('.play button, .board')
})

test('Tab reaches every control of the home screen, and rings it @slow', async ({ phone: { page } }) => {
  await expect(page.getByTestId('history')).toBeVisible()
  // This link has a place for wide screens and one for phones.
  await expect(page.getByRole('link', { name: 'Use as a big screen' })).toHaveCount(1)
  for (const control of await page.locator('a, button, input').filter({ visible: true }).all()) {
    await page.keyboard.press('Tab')
    await expect(control).toBeFocused()
    await expect(control).toHaveCSS('outline', /solid 3px/)
  }
})
