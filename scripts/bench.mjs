// Builds the app and runs the benchmark: `npm run -s bench -- [--json] [NAME...]`.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { buildAppAndCommand } from './builds.mjs'
import { findOrInstallChromium } from './chromium.mjs'
import { ROOT } from './paths.mjs'
import { run } from './tools.mjs'

const ISOLATED = join(ROOT, 'scripts', 'net', 'isolated.sh')

const chromiumPath = findOrInstallChromium()
buildAppAndCommand()

const isIsolated = spawnSync(ISOLATED, ['true']).status === 0
const bench = [process.execPath, join(ROOT, 'scripts', 'run.mjs'), 'bench/main.ts', ...process.argv.slice(2)]
run(isIsolated ? [ISOLATED, ...bench] : bench, {
  CHROMIUM_PATH: chromiumPath,
  PRIVATE_NETWORK: isIsolated ? '1' : undefined,
})
