// Runs a TypeScript entry, which Node 20 cannot: `node scripts/run.mjs bench/store.ts [args]`.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ROOT } from './paths.mjs'
import { fail } from './tools.mjs'

const entry = process.argv[2] ?? fail('Usage: node scripts/run.mjs FILE.ts [args]')
const { build } = await import('vite').catch(() => fail('Packages are missing: run "npm install" first.'))

// Inside the checkout, where packages resolve. Runs at the same moment must not write over each other.
mkdirSync(join(ROOT, '.builds'), { recursive: true })
const outDir = mkdtempSync(join(ROOT, '.builds', 'run-'))
process.on('exit', () => rmSync(outDir, { recursive: true, force: true }))

await build({
  configFile: false,
  root: ROOT,
  publicDir: false,
  logLevel: 'error',
  plugins: [
    {
      // That module finds the checkout from its own place, which in a bundle would be the bundle's.
      name: 'tandem:keep-paths',
      transform: (code, id) =>
        id.endsWith('/scripts/paths.mjs')
          ? code.replace('import.meta.url', JSON.stringify(pathToFileURL(id).href))
          : undefined,
    },
  ],
  build: { ssr: resolve(ROOT, entry), outDir, target: 'node20' },
})
const bundle = join(outDir, basename(entry).replace(/\.ts$/, '.js'))
process.argv.splice(1, 2, bundle)
// npm moves to the checkout's root, but paths in arguments are meant from where the user is.
process.chdir(process.env.INIT_CWD ?? '.')
await import(pathToFileURL(bundle).href)
