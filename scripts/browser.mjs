// Runs what needs a browser: finds Chromium, and makes the best private network that this system can.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from '@playwright/test'
import { ROOT } from './paths.mjs'
import { fail, findOnPath, run, tool } from './tools.mjs'

const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
/** A Chromium with no window round its pages, which leaves more of the CPU to the tests. */
const HEADLESS_SHELL = 'chromium-headless-shell'
/** Only this network has a link that can be cut. */
const TWO_HOSTS = join(ROOT, 'scripts', 'net', 'two-hosts.sh')
const ISOLATED = join(ROOT, 'scripts', 'net', 'isolated.sh')

/**
 * Runs the browser tests whose titles have the tag `@slow`, or all the others. They spend much of their time waiting
 * for a match, so two run at once. Those tagged `@alone` come afterwards, one at a time.
 * @param {'quick' | 'slow'} part
 */
export function runSuite(part) {
  const inPart = part === 'slow' ? '(?=.*@slow)' : '(?!.*@slow)'
  runPlaywright([`--grep=^${inPart}(?!.*@alone)`, '--workers=2'], [HEADLESS_SHELL, ...CHROMIUM_NAMES])
  runPlaywright([`--grep=^${inPart}(?=.*@alone)`])
}

/**
 * @param {string[]} args For `playwright test`.
 * @param {string[]} [chromiumNames] The programs to look for, best first.
 */
export function runPlaywright(args, chromiumNames) {
  const network = [TWO_HOSTS, ISOLATED].find(works)
  if (network !== TWO_HOSTS) {
    console.log(
      `Browser tests run on ${network ? 'an isolated host' : 'the ordinary network'}. ` +
        'Left out: outages, blocked UDP and coturn, which need Linux network namespaces, iproute2 and nftables.',
    )
  }

  const playwright = tool('playwright', 'test', ...args)
  run(network ? [network, ...playwright] : playwright, {
    CHROMIUM_PATH: findOrInstallChromium(chromiumNames),
    FIREFOX_PATH: process.env.FIREFOX_PATH ?? findOnPath('firefox-esr', 'firefox'),
    WEBKIT_DRIVER_PATH: findOnPath('xvfb-run') && findOnPath('WebKitWebDriver'),
    COTURN_PATH: findOnPath('turnserver'),
  })
}

/** @param {string[]} args For bench/main.ts. */
export function runBench(args) {
  const isIsolated = works(ISOLATED)
  const bench = [process.execPath, join(ROOT, 'scripts', 'run.mjs'), 'bench/main.ts', ...args]
  run(isIsolated ? [ISOLATED, ...bench] : bench, {
    CHROMIUM_PATH: findOrInstallChromium(),
    PRIVATE_NETWORK: isIsolated ? '1' : undefined,
  })
}

/** @param {string} networkScript */
function works(networkScript) {
  return spawnSync(networkScript, ['true']).status === 0
}

/** The path of a Chromium: `CHROMIUM_PATH`, else one on PATH, else Playwright's own, downloaded once. */
export function findOrInstallChromium(names = CHROMIUM_NAMES) {
  const chosen = process.env.CHROMIUM_PATH
  if (chosen)
    return existsSync(chosen) ? chosen : fail(`CHROMIUM_PATH names ${chosen}, which does not exist.`)

  const found = findOnPath(...names) ?? chromium.executablePath()
  if (existsSync(found)) return found

  console.log('No Chromium on PATH, so Playwright will download one. Set CHROMIUM_PATH to use your own.')
  run(tool('playwright', 'install', '--no-shell', 'chromium'))
  return chromium.executablePath()
}
