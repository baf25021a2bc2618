import { type Browser, launch } from 'puppeteer-core'
import { invite } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'

/** On top of Puppeteer's own, which already turn off updates, telemetry and safe browsing. */
const NO_OUTSIDE_CONTACT = {
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  // No name is looked up. The tests use addresses, and WebRTC resolves its .local names itself.
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'browser.region.network.url': '',
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'media.peerconnection.default_iceservers': '[]',
}

/** Playwright drives only its own patched Firefox. Puppeteer drives the one that people install. */
function launchFirefox(executablePath: string): Promise<Browser> {
  return launch({
    browser: 'firefox',
    executablePath,
    extraPrefsFirefox: NO_OUTSIDE_CONTACT,
    timeout: 90_000,
  })
}

const { FIREFOX_PATH } = process.env

test.skip(!FIREFOX_PATH, 'Firefox is not installed')
test.use({ serverHost: '0.0.0.0' })

test('a match completes between Chromium and Firefox, over a direct link @slow @alone', async ({
  server,
  newDevice,
}) => {
  test.slow()
  const host = await newDevice()
  const link = await invite(host, server.lanOrigin!)
  const firefox = await launchFirefox(FIREFOX_PATH!)
  try {
    const guest = await firefox.newPage()
    const errors: unknown[] = []
    guest.on('pageerror', (error) => errors.push(error))
    await guest.goto(link)
    await guest.waitForSelector('[data-testid="link-status"][data-path="direct"]')

    await host.page.getByTestId('option-monsters').selectOption('2')
    await host.page.getByTestId('option-start').selectOption('original')
    await host.page.getByTestId('seat-A').click()
    await guest.waitForSelector('[data-testid="board"][data-phase="playing"]')
    // One pellet and back: further up, a wall would shelter the player for ever.
    await Promise.all([guest.keyboard.press('ArrowUp'), guest.keyboard.press('ArrowDown')])
    const board = await guest.waitForSelector('[data-testid="board"][data-phase="over"]', { timeout: 90_000 })

    const { tick, grid, scoreB } = await host.waitForPhase('over')
    expect(scoreB, 'Pellets eaten by steering in Firefox').toBeGreaterThan(0)
    expect(
      await board!.evaluate((element) =>
        Object.fromEntries(Object.entries((element as HTMLElement).dataset)),
      ),
    ).toMatchObject({
      seat: 'B',
      tick: String(tick),
      grid,
      scoreB: String(scoreB),
    })
    await expect(host.linkStatus).toHaveAttribute('data-path', 'direct')
    expect(errors).toEqual([])
  } finally {
    await firefox.close()
  }
})
