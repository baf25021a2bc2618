import { createSecret } from '../../src/entries/index.ts'
import { loadLibrary, openAlone, openStore } from '../harness/bundle.ts'
import { expect, test } from '../harness/test.ts'

/** What a page has received on each path, and what it held when the link was cut. */
interface Wiretap {
  readonly bytes: { direct: number; relay: number }
  cut?: { readonly bytes: number; readonly keysHeld: number; readonly path: string }
}

interface Plan {
  readonly path: 'direct' | 'relay'
  /** The link closes, once, when this much has arrived on it. */
  readonly cutAfterBytes: number
}

declare global {
  var wiretap: Wiretap
}

/** Runs in the page, before the library loads and takes hold of WebSocket. Only code in the page can cut at an exact byte. */
function installWiretap({ path, cutAfterBytes }: Plan): void {
  globalThis.wiretap = { bytes: { direct: 0, relay: 0 } }

  function tap<Wire extends WebSocket | RTCDataChannel>(wire: Wire, kind: Plan['path']): Wire {
    wire.addEventListener('message', ({ data }) => {
      const bytes = (wiretap.bytes[kind] += data.byteLength ?? data.length)
      if (kind !== path || bytes < cutAfterBytes || wiretap.cut) return
      const keysHeld = underTest.store.entries().length
      wiretap.cut = { bytes, keysHeld, path: underTest.group.peers()[0].path }
      wire.close()
    })
    return wire
  }

  window.WebSocket = class extends WebSocket {
    constructor(url: string) {
      super(url)
      tap(this, 'relay')
    }
  }
  window.RTCPeerConnection = class extends RTCPeerConnection {
    override createDataChannel(label: string, options?: RTCDataChannelInit): RTCDataChannel {
      return tap(super.createDataChannel(label, options), 'direct')
    }
  }
  if (path === 'relay') Reflect.deleteProperty(window, 'RTCPeerConnection')
}

const CARGOES = [
  {
    name: 'a 4 MB value',
    keys: 1,
    leastBytes: 4_194_303,
    write: () => underTest.store.put('large', underTest.noise(4_194_303)),
  },
  {
    name: 'a store of 100,000 keys',
    keys: 100_000,
    leastBytes: 1_000_000,
    write: () =>
      underTest.store.transact((tx) => {
        for (let index = 0; index < 100_000; index++) tx.put(`key-${index}`, Math.random())
      }),
  },
]

for (const path of ['direct', 'relay'] as const) {
  for (const { name, keys, leastBytes, write } of CARGOES) {
    test(`${name} reaches a new device on the ${path} path, also when that is cut half way @slow`, async ({
      server,
      newDevice,
    }) => {
      test.slow()
      const options = { secret: createSecret(), servers: [`${server.origin.replace('http', 'ws')}/signal`] }

      async function join(cutAfterBytes = Number.MAX_SAFE_INTEGER) {
        const device = await newDevice()
        const { page } = device
        await page.addInitScript(installWiretap, { path, cutAfterBytes })
        await device.open(`${server.origin}/healthz`)
        await loadLibrary(page, server.origin)
        await page.evaluate((given) => underTest.join(given), options)
        return page
      }

      const source = await join()
      await source.evaluate(() => underTest.openStore())
      await source.evaluate(write)
      const original = await source.evaluate(() => underTest.fingerprint())
      expect(original.keys).toBe(keys)

      async function receive(cutAfterBytes?: number) {
        const page = await join(cutAfterBytes)
        // Every link starts on the relay, so the store opens only once the path is the one under test.
        await page.waitForFunction((wanted) => underTest.group.peers()[0]?.path === wanted, path)
        await page.evaluate(() => underTest.openStore())
        await page.waitForFunction(() => underTest.store.entries().length > 0, null, { timeout: 120_000 })
        expect(await page.evaluate(() => underTest.fingerprint())).toEqual(original)
        return page.evaluate(() => underTest.group.close().then(() => wiretap))
      }

      const whole = await receive()
      expect(whole.cut).toBeUndefined()
      expect(whole.bytes[path]).toBeGreaterThan(leastBytes)
      expect(whole.bytes[path === 'direct' ? 'relay' : 'direct']).toBeLessThan(leastBytes / 10)

      const { cut } = await receive(whole.bytes[path] / 2)
      expect(cut).toMatchObject({ path, keysHeld: 0 })
      expect(cut!.bytes / whole.bytes[path]).toBeCloseTo(0.5, 1)
    })
  }
}

for (const reloaded of ['sender', 'receiver'] as const) {
  test(`20 MB arrive although the ${reloaded} reloads half way @slow`, async ({ server, newPage }) => {
    const { origin } = server
    const options = { secret: createSecret(), servers: [`${origin.replace('http', 'ws')}/signal`] }
    const pages = { sender: await newPage(), receiver: await newPage() }
    const { sender, receiver } = pages
    for (const page of [sender, receiver]) {
      await loadLibrary(page, origin)
      await page.evaluate((given) => underTest.join(given), options)
    }
    await sender.evaluate(async () => {
      await underTest.openStore()
      for (let photo = 0; photo < 5; photo++)
        await underTest.store.put(`${photo}`, underTest.noise(4_000_000))
    })
    const original = await sender.evaluate(() => underTest.fingerprint())

    await receiver.evaluate(async () => {
      await underTest.openStore()
      await new Promise((resolve) =>
        underTest.store.onStatus(
          ({ transfer }) => transfer && transfer.done > transfer.total / 2 && resolve(null),
        ),
      )
    })
    await loadLibrary(pages[reloaded], origin)
    expect(await receiver.evaluate(() => underTest.store?.entries().length ?? 0)).toBe(0)
    await openStore(pages[reloaded], options)

    await receiver.waitForFunction(() => underTest.store.entries().length > 0, null, { timeout: 60_000 })
    for (const page of [sender, receiver])
      await expect.poll(() => page.evaluate(() => underTest.store.status().transfer)).toBeNull()
    await receiver.evaluate(() => underTest.group.close())
    await openAlone(receiver, origin, options.secret)
    expect(await receiver.evaluate(() => underTest.fingerprint())).toEqual(original)
  })
}
