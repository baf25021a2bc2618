import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import type { Browser, BrowserType } from '@playwright/test'
import { ROOT } from '../../scripts/paths.mjs'

const NET_SCRIPTS = join(ROOT, 'scripts', 'net')

/** A machine on the private LAN of two-hosts.sh. */
export type Host = 'a' | 'b'

export const HAS_TWO_HOSTS = process.env.TWO_HOSTS !== undefined

export function launchOnHost(chromium: BrowserType, host: Host): Promise<Browser> {
  return chromium.launch({
    executablePath: join(NET_SCRIPTS, 'chromium-on-host.sh'),
    env: { ...process.env, TANDEM_HOST: host },
  })
}

/** Drops every packet to and from the host, while its interface stays up. */
export function cutOff(host: Host): Promise<void> {
  return twoHosts('--cut', host)
}

export function healNetwork(): Promise<void> {
  return twoHosts('--heal')
}

async function twoHosts(...args: string[]): Promise<void> {
  await promisify(execFile)(join(NET_SCRIPTS, 'two-hosts.sh'), args)
}
