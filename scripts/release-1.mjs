// A build of release 1, for the benchmarks that measure against it.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './paths.mjs'

const COMMIT = '2bc2a30'
const FOLDER = join(ROOT, '.builds', 'release-1')

export const RELEASE_1_COMMAND = join(FOLDER, 'dist', 'command', 'tandem.js')

/** The first call needs the git history and a registry, so it cannot run in a private network. */
export function buildRelease1() {
  const builtMark = join(FOLDER, '.built')
  if (existsSync(builtMark)) return

  rmSync(FOLDER, { recursive: true, force: true })
  mkdirSync(FOLDER, { recursive: true })
  const archive = execFileSync('git', ['archive', COMMIT], { cwd: ROOT, maxBuffer: 2 ** 27 })
  execFileSync('tar', ['-x'], { cwd: FOLDER, input: archive })
  // Installing builds it. Standard output may be the benchmark's JSON, so all goes to standard error.
  execFileSync('npm', ['ci'], {
    cwd: FOLDER,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, TANDEM_BUILD: '' },
  })
  writeFileSync(builtMark, '')
}
