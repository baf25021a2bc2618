import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('..', import.meta.url))

const privateBuild = process.env.TANDEM_BUILD
if (privateBuild && !/^[\w-]+$/.test(privateBuild)) {
  throw new Error(`TANDEM_BUILD must be a plain name, such as "mine", not "${privateBuild}".`)
}

/**
 * `TANDEM_BUILD=name` gives a run a folder of its own, so that several can share one checkout.
 * It stays inside the checkout, where the built command can find node_modules.
 */
export const BUILD_DIR = privateBuild ? join(ROOT, '.builds', privateBuild) : join(ROOT, 'dist')
export const COMMAND = join(BUILD_DIR, 'command', 'tandem.js')
export const CHROMIUM_WRAPPER = join(ROOT, 'scripts', 'chromium.sh')
export const TEST_RESULTS_DIR = join(privateBuild ? BUILD_DIR : ROOT, 'test-results')
