// Ends `npm test` by naming the tests that did not run for want of a program.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const NEEDS = [
  { program: 'redis-server', debian: 'redis-server', tests: 'several instances acting as one' },
  { program: 'turnserver', debian: 'coturn', tests: 'a match through TURN' },
  { program: 'firefox-esr', debian: 'firefox-esr', tests: 'a match with Firefox' },
  { program: 'openssl', debian: 'openssl', tests: 'https' },
]

const folders = (process.env.PATH ?? '').split(delimiter)
for (const { program, debian, tests } of NEEDS) {
  const names = [program, `${program}.exe`]
  if (!folders.some((folder) => names.some((name) => existsSync(join(folder, name))))) {
    console.log(`Left out: the tests of ${tests}, which need ${program} (Debian package ${debian}).`)
  }
}
