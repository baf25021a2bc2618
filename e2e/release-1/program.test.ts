// A program written against release 1 compiles and runs against the package as it is built now.
import { execFile, spawnSync, type SpawnSyncReturns } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { ROOT } from '../../scripts/paths.mjs'
import surface from './surface.json' with { type: 'json' }
import { namesOf } from './surface.ts'

const PROGRAM = join(ROOT, 'e2e', 'release-1', 'program')
const TSC = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc')
const sources = readdirSync(PROGRAM)
  .filter((name) => name.endsWith('.ts'))
  .map((name) => join(PROGRAM, name))

let outDir: string
let compiled: SpawnSyncReturns<string>

beforeAll(() => {
  // Inside the checkout, where the package's name resolves to its build.
  mkdirSync(join(ROOT, '.builds'), { recursive: true })
  outDir = mkdtempSync(join(ROOT, '.builds', 'release-1-'))
  const flags = ['--project', PROGRAM, '--noEmit', 'false', '--outDir', outDir]
  compiled = spawnSync(process.execPath, [TSC, ...flags], { encoding: 'utf8' })
})
afterAll(() => rmSync(outDir, { recursive: true }))

test('the program passes a strict type check against the built declarations', () => {
  expect(compiled.stdout + compiled.stderr).toBe('')
  expect(compiled.status).toBe(0)
})

test('the program uses every export, method and field of release 1', () => {
  const names = namesOf(ROOT, sources, (path) => surface.names.includes(path))
  const used = new Set(names.filter(({ isUsed }) => isUsed).map(({ path }) => path))
  expect(surface.names.filter((path) => !used.has(path))).toEqual([])
})

test('the program uses every flag, variable and route of release 1', () => {
  const text = sources.map((file) => readFileSync(file, 'utf8')).join('\n')
  const spellings = [
    ...surface.flags.map((flag) => `'${flag}'`),
    ...surface.variables.map((variable) => `${variable}: `),
    ...surface.routes.map((route) => `}${route}\``),
  ]
  expect(spellings.filter((spelling) => !text.includes(spelling))).toEqual([])
})

const isInstalled = (program: string, flag: string) => spawnSync(program, [flag]).status === 0
const PARTS = {
  store: true,
  pairing: true,
  'harmony-store': true,
  'harmony-query': true,
  'harmony-sync': true,
  server: true,
  https: isInstalled('openssl', 'version'),
  redis: isInstalled('redis-server', '--version'),
}

for (const [part, canRun] of Object.entries(PARTS)) {
  test.runIf(canRun).concurrent(`${part}.ts runs to its end`, { timeout: 90_000 }, async ({ expect }) => {
    const { stdout } = await promisify(execFile)(process.execPath, [join(outDir, `${part}.js`)], {
      timeout: 60_000,
    })
    expect(stdout).toBe('done\n')
  })
}
