// The steps behind package.json's scripts: `node scripts/tasks.mjs TASK [args]`. Each task works on a fresh clone.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { BUILD_DIR, COMMAND, ROOT } from './paths.mjs'
import { buildRelease1 } from './release-1.mjs'
import { fail, findOnPath, installMissingPackages, npm, run, tool } from './tools.mjs'

/** Tests that need one of these programs are skipped without it. */
const OPTIONAL_PROGRAMS = [
  { program: 'redis-server', debian: 'redis-server', tests: 'several instances and their mailbox' },
  { program: 'turnserver', debian: 'coturn', tests: 'a match through TURN' },
  { program: 'firefox-esr', debian: 'firefox-esr', tests: 'a match with Firefox' },
  { program: 'WebKitWebDriver', debian: 'webkit2gtk-driver', tests: 'WebKit' },
  { program: 'xvfb-run', debian: 'xvfb', tests: 'WebKit' },
  { program: 'openssl', debian: 'openssl', tests: 'https' },
]

/** The measures of bench/main.ts that need a build of release 1. */
const AGAINST_RELEASE_1 = new Set(['invite', 'frames'])

/** It imports Playwright, so it can be loaded only once the packages are installed. */
const browser = () => import('./browser.mjs')

/** @type {Record<string, (args: string[]) => void | Promise<void>>} */
const TASKS = {
  install() {},

  build: buildAll,

  async start(args) {
    console.log('Building…')
    buildAppAndCommand()
    const namesMailbox = args.some((arg) => /^--mailbox(=|$)/.test(arg))
    const mailbox = namesMailbox ? [] : ['--mailbox', join(ROOT, '.mailbox')]
    // The server runs in this process, so that a signal sent to it leaves no orphan.
    process.argv.splice(2, Infinity, 'serve', ...mailbox, ...args)
    await import(pathToFileURL(COMMAND).href)
  },

  async test(args) {
    const { runSuite } = await browser()
    run(npm('run', 'check'))
    buildAll()
    run(npm('run', 'lint:package'))
    run(tool('vitest', 'run', args.includes('--full') ? '--mode=full' : '--project=!slow'))
    runSuite('quick')
    reportMissingPrograms()
  },

  async 'test:slow'(args) {
    const { runSuite } = await browser()
    if (!args.includes('--browser-only')) {
      buildAll()
      // The other test files do the same in either mode, and `npm test` has run them.
      run(tool('vitest', 'related', 'src/testing/effort.ts', '--run', '--mode=full', '--project=!slow'))
      run(tool('vitest', 'run', '--project=slow'))
    }
    runSuite('slow')
    reportMissingPrograms()
  },

  'test:package'(args) {
    buildAll()
    run(npm('run', 'lint:package'))
    run(tool('vitest', 'run', '--project=!unit', ...args))
  },

  async 'test:e2e'(args) {
    const { runPlaywright } = await browser()
    buildAll()
    runPlaywright(args)
  },

  async bench(args) {
    const { runBench } = await browser()
    buildAppAndCommand()
    const names = args.filter((arg) => arg !== '--json')
    if (names.length === 0 || names.some((measure) => AGAINST_RELEASE_1.has(measure))) buildRelease1()
    runBench(args)
  },
}

/** Builds all that `tandem serve` needs. */
function buildAppAndCommand() {
  viteBuild()
  viteBuild('--config', 'vite.lib.config.ts', '--mode', 'command')
}

function buildAll() {
  buildAppAndCommand()
  viteBuild('--config', 'vite.lib.config.ts')
  run(tool('tsc', '--project', 'tsconfig.lib.json', '--outDir', join(BUILD_DIR, 'lib')))
}

/** @param {string[]} args */
function viteBuild(...args) {
  run(tool('vite', 'build', '--logLevel', 'warn', ...args))
}

function reportMissingPrograms() {
  for (const { program, debian, tests } of OPTIONAL_PROGRAMS) {
    if (findOnPath(program, `${program}.exe`)) continue
    console.log(`Left out: the tests of ${tests}, which need ${program} (Debian package ${debian}).`)
  }
}

const [name = '', ...args] = process.argv.slice(2)
const task = TASKS[name] ?? fail(`Usage: node scripts/tasks.mjs ${Object.keys(TASKS).join('|')} [args]`)
installMissingPackages()
await task(args)
