import { exec, execFile } from 'node:child_process'
import { copyFileSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { build, transformWithOxc } from 'vite'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { ROOT } from '../../scripts/paths.mjs'
import { readBackup } from '../../src/app/backup/backup-file.ts'
import { startServer } from '../../src/server/server.ts'
import { examplesIn, scratchFolder } from '../../src/testing/doc-examples.ts'

const SCRIPTS = ['js', 'jsx', 'ts', 'tsx']
const NOT_CODE = ['mermaid', 'text']
/** Its examples are the files of one game, which new-game.test.ts and package/install.test.ts build and play. */
const NEW_GAME = 'docs/new-game.md'
/** The title of the examples that shell/shell.test.ts runs. */
const SHELL = 'shell'
const BACKUPS = 'docs/app.md'
/** `npm test` is what runs this file, and package/install.test.ts runs the rest. */
const RUN_ELSEWHERE = [
  'npm test',
  'npm start',
  'npm pack',
  'npm install ./tandem-kv-0.1.0.tgz',
  'npx tandem serve',
]

const CLAIM = /console\.log\((.*)\s+\/\/ → (.*)/g
const PRINT_CLAIM = `
import { formatWithOptions as formatClaim } from 'node:util'
function printClaim(index, ...values) {
  console.log('→', index, formatClaim({ breakLength: Infinity, compact: Infinity, depth: null }, ...values))
}`

const pages = [
  ...readdirSync(ROOT),
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' }).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'))

// With our package.json beside it, an example's import of "tandem-kv" goes through the real export map.
const builtPackage = scratchFolder()
const shellFolder = scratchFolder()
const mailFolder = scratchFolder()
let server

beforeAll(async () => {
  const outDir = join(builtPackage.path, 'dist/lib')
  await build({ configFile: join(ROOT, 'vite.lib.config.ts'), logLevel: 'error', build: { outDir } })
  copyFileSync(join(ROOT, 'package.json'), join(builtPackage.path, 'package.json'))
  writeFileSync(join(shellFolder.path, 'boards.txt'), '1 2 0 3\n')
  server = await startServer({
    port: 0,
    host: '127.0.0.1',
    appDir: shellFolder.path,
    mailbox: mailFolder.path,
  })
}, 60_000)

afterAll(async () => {
  builtPackage.remove()
  shellFolder.remove()
  await server.close()
  mailFolder.remove()
})

/** The script must end by itself, and each `console.log(x) // → text` must print that text, once. */
async function runScript(code: string, language: string): Promise<void> {
  const claims: string[] = []
  const source = code
    .replaceAll('ws://localhost:8080', server.localOrigin.replace('http', 'ws'))
    .replaceAll('http://localhost:8080', server.localOrigin)
    .replace(CLAIM, (_, rest, text) => `printClaim(${claims.push(`→ ${claims.length} ${text}`) - 1}, ${rest}`)
  expect(source, 'An arrow must follow a console.log of one line').not.toContain('// →')

  const file = join(builtPackage.path, 'example.js')
  writeFileSync(file, (await transformWithOxc(source + PRINT_CLAIM, `example.${language}`)).code)
  const { stdout } = await promisify(execFile)(process.execPath, [file], { timeout: 45_000 })
  expect((stdout.match(/^→ .*/gm) ?? []).toSorted()).toEqual(claims.toSorted())
}

/** Each line must succeed, and print what a comment `# prints text` promises. */
async function runCommands(code: string): Promise<void> {
  for (const line of code.trim().split('\n')) {
    const [command, comment] = line.split(/\s+# /)
    if (RUN_ELSEWHERE.includes(command)) continue
    expect(command, 'Run it in a test of its own, and add it to RUN_ELSEWHERE').toMatch(/\bnpm run -s /)
    const { stdout } = await promisify(exec)(command, { cwd: shellFolder.path, timeout: 45_000 })
    if (comment?.startsWith('prints ')) expect(`prints ${stdout.trim()}`).toBe(comment)
  }
}

async function expectBackup(code: string): Promise<void> {
  expect((await readBackup(new Blob([code]))).entries).toEqual(JSON.parse(code).entries)
}

for (const page of pages) {
  const examples = examplesIn(page).filter(
    ({ language, title }) => !NOT_CODE.includes(language) && !(page === NEW_GAME && title) && title !== SHELL,
  )
  if (examples.length === 0) continue
  describe(`${page}`, () => {
    test.each(examples)('example %# ($language) runs and prints what it says', ({ language, code }) => {
      if (page === BACKUPS && language === 'json') return expectBackup(code)
      expect([...SCRIPTS, 'sh'], 'No test runs examples in this language').toContain(language)
      return language === 'sh' ? runCommands(code) : runScript(code, language)
    })
  })
}

test("the README's examples are found, with output to compare", () => {
  expect(examplesIn('README.md').flatMap(({ code }) => code.match(CLAIM) ?? [])).not.toEqual([])
})

test("the Chinese README's examples differ from the English only in their comments", () => {
  const codeOf = (page: string) => examplesIn(page).map(({ code }) => code.replace(/ +(#|\/\/) (?!→).*/g, ''))
  expect(codeOf('README.zh-CN.md')).toEqual(codeOf('README.md'))
})
