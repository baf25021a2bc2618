import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../scripts/paths.mjs'

const COMMIT = '2bc2a30'

/** The folder of a built checkout of release 1. The first call needs the git history and a registry. */
export function buildRelease1(): string {
  const folder = join(ROOT, '.builds', 'release-1')
  const builtMark = join(folder, '.built')
  if (existsSync(builtMark)) return folder

  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  const archive = execFileSync('git', ['archive', COMMIT], { cwd: ROOT, maxBuffer: 2 ** 27 })
  execFileSync('tar', ['-x'], { cwd: folder, input: archive })
  // Installing builds it. Standard output may be the benchmark's JSON, so all goes to standard error.
  execFileSync('npm', ['ci'], {
    cwd: folder,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, TANDEM_BUILD: '' },
  })
  writeFileSync(builtMark, '')
  return folder
}
