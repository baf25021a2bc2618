import { join } from 'node:path'
import { BUILD_DIR } from './paths.mjs'
import { run, tool } from './tools.mjs'

/** Builds all that `tandem serve` needs. */
export function buildAppAndCommand() {
  viteBuild()
  viteBuild('--config', 'vite.lib.config.ts', '--mode', 'command')
}

export function buildLibrary() {
  viteBuild('--config', 'vite.lib.config.ts')
  run(tool('tsc', '--project', 'tsconfig.lib.json', '--outDir', join(BUILD_DIR, 'lib')))
}

/** @param {string[]} args */
function viteBuild(...args) {
  run(tool('vite', 'build', '--logLevel', 'warn', ...args))
}
