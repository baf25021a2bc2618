import type { Page } from '@playwright/test'

/** Holds back all that the page sends on a data channel. On both pages, it adds `roundTripMs` to the direct path. */
export async function addRoundTrip(page: Page, roundTripMs: number): Promise<void> {
  await page.addInitScript(delaySending, roundTripMs / 2)
}

/** Runs in the page. Timers of one length fire in the order they were set, so messages keep theirs. */
function delaySending(ms: number): void {
  // oxlint-disable-next-line typescript/unbound-method -- It is applied to its channel below.
  const { send } = RTCDataChannel.prototype
  RTCDataChannel.prototype.send = function (this: RTCDataChannel, data: unknown): void {
    const copy = structuredClone(data)
    setTimeout(() => this.readyState === 'open' && Reflect.apply(send, this, [copy]), ms)
  }
}

/** The round trip that the app shows, in milliseconds, or NaN while it shows none. */
export async function shownPing(page: Page): Promise<number> {
  return Number(/(\d+) ms/.exec(await page.getByTestId('link-status').innerText())?.[1])
}
