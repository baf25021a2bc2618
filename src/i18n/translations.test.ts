import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ROOT } from '../../scripts/paths.mjs'
import { scratchFolder } from '../testing/doc-examples.ts'

/** Words that read the same in both languages, and functions that only format numbers or pass a name on. */
const SAME_IN_BOTH = [
  'app/ui/words.ts appName',
  'games/gomoku/words.ts sizeChoice',
  'games/gomoku/words.ts column',
  'games/puzzle/words.ts square',
  'games/puzzle/words.ts exactTime',
  'games/puzzle/words.ts progress',
  'games/snake/words.ts time',
  'games/snake/words.ts gain',
]

vi.mock('./language.ts', async (original) => ({
  ...(await original<object>()),
  translated: (english: unknown, chinese: unknown) => ({ english, chinese }),
}))

const wordsFiles = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
  .filter((file) => readFileSync(join(ROOT, 'src', file), 'utf8').includes('= translated('))

/** The paths at which two catalogues say the same. Functions compare by their source. */
function sameIn(english: unknown, chinese: unknown, path: readonly string[] = []): string[] {
  if (typeof english !== 'object' || !english)
    return String(english) === String(chinese) ? [path.join('.')] : []
  return Object.entries(english).flatMap(([key, words]) =>
    sameIn(words, Reflect.get(Object(chinese), key), [...path, key]),
  )
}

test('every catalogue is in a file named words.ts', () => {
  expect(wordsFiles.length).toBeGreaterThan(20)
  expect(wordsFiles.filter((file) => !file.endsWith('/words.ts'))).toEqual([])
})

test('no Chinese string was left in English', async () => {
  const same: string[] = []
  for (const file of wordsFiles) {
    const exported: { english?: unknown; chinese?: unknown }[] = Object.values(
      await import(join(ROOT, 'src', file)),
    )
    const catalogues = exported.filter(({ english }) => english)
    expect(catalogues, `${file} exports its words`).not.toEqual([])
    for (const { english, chinese } of catalogues)
      same.push(...sameIn(english, chinese).map((path) => `${file} ${path}`))
  }
  expect(same.toSorted()).toEqual(SAME_IN_BOTH.toSorted())
})

test('a string that the Chinese lacks is a type error', () => {
  const english = `{ start: 'Start', result: { wins: (name: string) => name + ' wins' } }`
  const fixtures = {
    whole: `{ start: '开始', result: { wins: (name) => name + '获胜' } }`,
    missing: `{ result: { wins: (name) => name + '获胜' } }`,
    nested: `{ start: '开始', result: {} }`,
    unfilled: `{ start: '开始', result: { wins: '获胜' } }`,
    surplus: `{ start: '开始', stop: '停止', result: { wins: (name) => name + '获胜' } }`,
  }
  const folder = scratchFolder()
  onTestFinished(folder.remove)
  for (const [name, chinese] of Object.entries(fixtures)) {
    const source = `import { translated } from '../../src/i18n/language.ts'\ntranslated(${english}, ${chinese})\n`
    writeFileSync(join(folder.path, `${name}.ts`), source)
  }
  const config = { extends: '../../tsconfig.json', compilerOptions: { types: [] }, include: ['*.ts'] }
  writeFileSync(join(folder.path, 'tsconfig.json'), JSON.stringify(config))

  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc')
  const { stdout } = spawnSync(process.execPath, [tsc, '--pretty', 'false'], {
    cwd: folder.path,
    encoding: 'utf8',
  })
  expect(stdout.match(/^\S.*/gm)).toEqual([
    expect.stringMatching(/^missing\.ts.*'start' is missing/),
    expect.stringMatching(/^nested\.ts.*'wins' is missing/),
    expect.stringMatching(/^surplus\.ts.*'stop' does not exist/),
    expect.stringMatching(/^unfilled\.ts.*'string' is not assignable/),
  ])
})
