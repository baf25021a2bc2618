import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import type { Browser, BrowserType, Page } from '@playwright/test'
import { CHROMIUM_WRAPPER, ROOT } from '../../scripts/paths.mjs'

const TWO_HOSTS = join(ROOT, 'scripts', 'net', 'two-hosts.sh')

/** A machine on the private LAN of two-hosts.sh. */
export type Host = 'a' | 'b'

/** Where the tests and their servers are on that LAN. */
export const SERVER_ADDRESS = '10.77.0.1'

export const HAS_TWO_HOSTS = process.env.TWO_HOSTS !== undefined

export function launchOnHost(chromium: BrowserType, host: Host): Promise<Browser> {
  return chromium.launch({
    executablePath: CHROMIUM_WRAPPER,
    env: { ...process.env, TANDEM_HOST: host },
  })
}

/** Drops every packet to and from the host, while its interface stays up. */
export function cutOff(host: Host): Promise<void> {
  return twoHosts('--cut', host)
}

/** Drops every packet between the hosts. Both still reach the server. */
export function cutPeerPath(): Promise<void> {
  return twoHosts('--cut-peers')
}

export function blockUdp(): Promise<void> {
  return twoHosts('--cut-udp')
}

/** Gives host b an address that it has not had, as when a phone changes networks. */
export async function changeAddress(): Promise<void> {
  const { stdout } = await promisify(execFile)('ip', ['-n', 'b', '-4', '-o', 'addr', 'show', 'eth0'], {
    env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` },
  })
  await twoHosts('--readdress', 'b', String(Number(/(\d+)\/24/.exec(stdout)![1]) + 1))
}

export function healNetwork(): Promise<void> {
  return twoHosts('--heal')
}

async function twoHosts(...args: string[]): Promise<void> {
  await promisify(execFile)(TWO_HOSTS, args)
}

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
