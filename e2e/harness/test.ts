import { test as base, type Browser, type Page, expect } from '@playwright/test'
import { Device } from './device.ts'
import { type Host, launchOnHost } from './network.ts'
import { startServer, type TestServer } from './server.ts'

interface Fixtures {
  /** On loopback, the default, pages are secure contexts and invites stay on localhost. */
  serverHost: string
  /** Every test has a server of its own, which it may stop. */
  server: TestServer
  /** A phone that has never seen the app. Name a host to put it behind a link that can be cut. */
  newDevice: (host?: Host) => Promise<Device>
  /** The page of such a phone, on the server's origin but not in the app. */
  newPage: () => Promise<Page>
  /** One such phone, on the app's home screen. */
  phone: Device
}

export const test = base.extend<Fixtures>({
  serverHost: ['127.0.0.1', { option: true }],

  async server({ serverHost }, provide) {
    const server = await startServer(serverHost)
    await provide(server)
    await server.stop()
  },

  async newDevice({ browser, playwright }, provide, { config }) {
    const devices: Device[] = []
    const hostBrowsers: Browser[] = []

    await provide(async (host) => {
      if (host && config.workers > 1) throw new Error('All workers share the hosts, so tag this test @alone')
      const owner = host ? await launchOnHost(playwright.chromium, host) : browser
      if (host) hostBrowsers.push(owner)
      const device = await Device.create(await owner.newContext())
      devices.push(device)
      return device
    })

    const faults = devices.flatMap((device) => device.faults)
    await Promise.all(devices.map((device) => device.page.context().close()))
    await Promise.all(hostBrowsers.map((hostBrowser) => hostBrowser.close()))
    expect(faults, 'Page errors and requests that left the origin').toEqual([])
  },

  async newPage({ server, newDevice }, provide) {
    await provide(async () => {
      const device = await newDevice()
      await device.open(`${server.origin}/healthz`)
      return device.page
    })
  },

  async phone({ server, newDevice }, provide) {
    const phone = await newDevice()
    await phone.open(server.origin)
    await provide(phone)
  },
})

export const testWithMailbox = test.extend({
  async server({ serverHost }, provide, info) {
    const server = await startServer(serverHost, { args: ['--mailbox', info.outputPath('mailbox')] })
    await provide(server)
    await server.stop()
  },
})

export { expect }
