// Builds the app and runs the browser tests. Arguments go to Playwright: `npm run test:e2e -- pairing`.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { buildAppAndCommand } from './builds.mjs'
import { findOrInstallChromium } from './chromium.mjs'
import { ROOT } from './paths.mjs'
import { findOnPath, run, tool } from './tools.mjs'

const TWO_HOSTS = join(ROOT, 'scripts', 'net', 'two-hosts.sh')
const ISOLATED = join(ROOT, 'scripts', 'net', 'isolated.sh')

const chromiumPath = findOrInstallChromium()
buildAppAndCommand()

// The best private network that this system can make. Only the first has a link that can be cut.
const network = [TWO_HOSTS, ISOLATED].find((script) => spawnSync(script, ['true']).status === 0)
if (network !== TWO_HOSTS) {
  console.log(
    `Browser tests run on ${network ? 'an isolated host' : 'the ordinary network'}. ` +
      'Left out: outages, blocked UDP and coturn, which need Linux network namespaces, iproute2 and nftables.',
  )
}

const firefoxPath = process.env.FIREFOX_PATH ?? findOnPath('firefox-esr', 'firefox')
if (!firefoxPath) console.log('Left out: the match against Firefox. Install it, or set FIREFOX_PATH.')
const coturnPath = findOnPath('turnserver')
if (!coturnPath) console.log('Left out: the match through coturn, whose turnserver is not on PATH.')

const playwright = tool('playwright', 'test', ...process.argv.slice(2))
run(network ? [network, ...playwright] : playwright, {
  CHROMIUM_PATH: chromiumPath,
  FIREFOX_PATH: firefoxPath,
  COTURN_PATH: coturnPath,
})
