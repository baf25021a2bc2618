// Makes the samples with the build in a checkout of a release. Run by hand: see ../README.md.
import { spawn } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { chromium } from '@playwright/test'
import { findOrInstallChromium } from '../../../scripts/browser.mjs'
import { fail } from '../../../scripts/tools.mjs'
import { Device } from '../../harness/device.ts'
import { bundlePackage } from '../package-page.ts'
import { dumpProfile, SAMPLES } from '../profile.ts'
import { makePair, makeSoloMatches, type Workbench } from './app.ts'
import { makeHarmonyStores, makeLibraryStore } from './library.ts'

const checkout = resolve(process.argv[2] ?? fail('Name a built checkout of the release.'))

const command = join(checkout, 'dist', 'command', 'tandem.js')
const server = spawn(process.execPath, [command, 'serve', '--port', '0', '--host', '127.0.0.1'], {
  stdio: ['ignore', 'pipe', 'inherit'],
})
process.on('exit', () => server.kill())
let banner = ''
for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) {
  banner += String(chunk)
  if (banner.includes('Ctrl+C')) break
}
const origin = /http:\/\/\S+/.exec(banner)?.[0] ?? fail(`The server printed no address:\n${banner}`)

const browser = await chromium.launch({ executablePath: findOrInstallChromium() })
const workbench: Workbench = {
  origin,
  async newDevice() {
    const viewport = { width: 390, height: 844 }
    return Device.create(await browser.newContext({ viewport, hasTouch: true, locale: 'en-GB' }))
  },
  async save(name, device) {
    const profile = await dumpProfile(device, origin)
    if (device.faults.length > 0) throw new Error(device.faults.join('\n'))
    const text = JSON.stringify(profile, null, 1).replace(
      // One line for each row of a database.
      /\[\s+(\d+|"\w+"),\s+(?:\{\s+(".*")\s+\}|(.*))\s+\]/g,
      (_row, key: string, bytes?: string, plain?: string) => `[${key}, ${bytes ? `{${bytes}}` : plain}]`,
    )
    writeFileSync(join(SAMPLES, `${name}.json`), `${text}\n`)
    await device.page.context().close()
  },
}

try {
  await makePair(workbench)
  await makeSoloMatches(workbench)
  const bundle = await bundlePackage(checkout)
  await makeLibraryStore(workbench, bundle)
  await makeHarmonyStores(workbench, bundle)
} finally {
  await browser.close()
  server.kill()
}
