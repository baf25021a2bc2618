import { type Browser, launch } from 'puppeteer-core'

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
export function launchFirefox(executablePath: string): Promise<Browser> {
  return launch({
    browser: 'firefox',
    executablePath,
    extraPrefsFirefox: NO_OUTSIDE_CONTACT,
    timeout: 90_000,
  })
}
