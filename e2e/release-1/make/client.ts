// Bundles a release's library into one file, so that tests can run its real clients. Run by hand: see ../README.md.
import { writeFileSync } from 'node:fs'
import { isAbsolute, join, resolve } from 'node:path'
import { build, type Rolldown } from 'vite'
import { ROOT } from '../../../scripts/paths.mjs'
import { fail } from '../../../scripts/tools.mjs'

const ENTRY = '\0client'

const library = join(resolve(process.argv[2] ?? fail('Name a built checkout of the release.')), 'dist', 'lib')
const source = ['index.js', 'pairing.js'].map(
  (file) => `export * from ${JSON.stringify(join(library, file))}`,
)

const { output } = (await build({
  configFile: false,
  logLevel: 'error',
  plugins: [
    {
      name: 'tandem:both-entries',
      resolveId: (id) => (id === ENTRY ? id : undefined),
      load: (id) => (id === ENTRY ? source.join('\n') : undefined),
    },
  ],
  build: {
    write: false,
    ssr: true,
    minify: true,
    rolldownOptions: {
      input: ENTRY,
      // Packages come from this checkout, as newer ones would for a program that stays on the release.
      external: (id) => /^[@a-z]/.test(id) && !isAbsolute(id),
      output: { codeSplitting: false },
    },
  },
})) as Rolldown.RolldownOutput

const banner = '// The library of release 1, made by ../make/client.ts. Do not edit.\n'
writeFileSync(join(ROOT, 'e2e', 'release-1', 'samples', 'client.js'), banner + output[0].code)
