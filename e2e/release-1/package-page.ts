// The built package in a page, bundled as a user's bundler would: through the `exports` of its package.json.
import { join } from 'node:path'
import type * as Main from 'tandem-kv'
import type * as Harmony from 'tandem-kv/harmony'
import { build, type Rolldown } from 'vite'
import type { Device } from '../harness/device.ts'

declare global {
  const tandem: {
    openGroup: typeof Main.openGroup
    distributedKVStore: typeof Harmony.distributedKVStore
    distributedDeviceManager: typeof Harmony.distributedDeviceManager
  }
}

/** Of the group in the library and Harmony samples. Release 1's `createSecret` made it. */
export const SECRET = '9PdyQacEW4IGONl3-NLSs2KlhJuId-9b5YygZOMijCdTaIJq'

export const signalUrl = (origin: string): string => `${origin.replace('http', 'ws')}/signal`

export async function bundlePackage(checkout: string): Promise<string> {
  // No such file exists. Its place lets the package's name resolve to that checkout.
  const entry = join(checkout, 'package-page.js')
  const [result] = (await build({
    configFile: false,
    root: checkout,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    plugins: [
      {
        name: 'package-page',
        resolveId: (id) => (id === entry ? id : null),
        load: (id) => (id === entry ? "export * from 'tandem-kv'; export * from 'tandem-kv/harmony'" : null),
      },
    ],
    build: { write: false, lib: { entry, formats: ['iife'], name: 'tandem' } },
  })) as Rolldown.RolldownOutput[]
  return result!.output[0].code
}

/** Loads a fresh page of the origin that is not the app, with the package as the global `tandem`. */
export async function loadPackage(device: Device, origin: string, bundle: string): Promise<void> {
  await device.open(`${origin}/healthz`)
  await device.page.addScriptTag({ content: bundle })
}
