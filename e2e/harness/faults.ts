import type { Page } from '@playwright/test'

declare global {
  function reportIceServer(url: string): Promise<void>
}

/**
 * Returns a list that gains a line for each error in the page, and for each contact outside `origin` with a
 * URL that is not `allowed`.
 */
export async function recordFaults(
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
