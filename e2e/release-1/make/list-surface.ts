// Lists all that the build in a checkout of a release offers to programs. Run by hand: see ../README.md.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { ROOT } from '../../../scripts/paths.mjs'
import { fail } from '../../../scripts/tools.mjs'
import { namesOf } from '../surface.ts'

/** From docs/hosting.md, since the server has no way to list them. */
const ROUTES = ['/', '/signal', '/config.json', '/healthz', '/metrics']

const checkout = resolve(process.argv[2] ?? fail('Name a built checkout of the release.'))

const firstPaths = new Map<string, string>()
for (const { path, declaration } of namesOf(checkout, []))
  if (!firstPaths.has(declaration)) firstPaths.set(declaration, path)

const command = join(checkout, 'dist', 'command', 'tandem.js')
const help = execFileSync(process.execPath, [command, '--help'], { encoding: 'utf8' })
const distinct = (pattern: RegExp): string[] => [...new Set(help.match(pattern))]

const surface = {
  names: [...new Set(firstPaths.values())].sort(),
  flags: distinct(/(?<= )--?[a-z]+/g),
  variables: distinct(/TANDEM_\w+/g),
  routes: ROUTES,
}
writeFileSync(join(ROOT, 'e2e', 'release-1', 'surface.json'), `${JSON.stringify(surface, null, 2)}\n`)
