import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { LAYERS } from '../../scripts/layers.mjs'
import { ROOT } from '../../scripts/paths.mjs'
import { examplesIn, scratchFolder } from '../../src/testing/doc-examples.ts'

test('the diagram has the arrows of the table of layers, and the table has every folder', () => {
  const diagram = examplesIn('docs/architecture.md').find(({ language }) => language === 'mermaid').code
  const drawn = [...diagram.matchAll(/(\w+) --> (.*)/g)].flatMap(([, from, to]) =>
    to.split(' & ').map((each) => `${from} > ${each}`),
  )
  const allowed = Object.entries(LAYERS).flatMap(([from, to]) =>
    to.map((each) => `${from} > ${each.split('/')[0]}`),
  )
  expect(new Set(drawn)).toEqual(new Set(allowed))
  expect(new Set(readdirSync(join(ROOT, 'src')))).toEqual(new Set([...Object.keys(LAYERS), 'testing']))
})

test('the linter rejects the imports that go against the layers, and no others', () => {
  const refused = {
    'store/upward.ts': "import '../group/secret.ts'",
    'net/link/sideways.ts': "export * from '../../store/types.ts'",
    'sync/lazy.ts': "await import('../match/game.ts')",
    'match/typed.ts': "export type { Link } from '../net/link/link.ts'",
    'games/maze/engine.ts': "import '../../match/table.ts'",
    'games/maze/rival.ts': "import '../snake/kit.ts'",
    'games/maze/rules/drawing.ts': "import '../ui/board.tsx'",
    'games/maze/rules/whole.ts': "import '../kit.ts'",
    'store/outside.ts': "import '../../e2e/harness/test.ts'",
    'app/fake.ts': "import '../testing/players.ts'",
    'store/upward.test.ts': "import '../app/app.tsx'",
    'unlisted/any.ts': "import '../base/clock.ts'",
  }
  const accepted = {
    'sync/downward.ts': "import '../store/types.ts'",
    'games/maze/rules/contract.ts': "import '../../../match/game.ts'",
    'store/helped.test.ts': "import '../testing/replicas.ts'",
  }
  const copy = scratchFolder()
  onTestFinished(copy.remove)
  for (const name of ['scripts', '.oxlintrc.json'])
    cpSync(join(ROOT, name), join(copy.path, name), { recursive: true })
  for (const [name, code] of Object.entries({ ...refused, ...accepted })) {
    mkdirSync(dirname(join(copy.path, 'src', name)), { recursive: true })
    writeFileSync(join(copy.path, 'src', name), code)
  }

  const oxlint = join(ROOT, 'node_modules/oxlint/bin/oxlint')
  const files = Object.keys({ ...refused, ...accepted }).map((name) => `src/${name}`)
  const { stdout } = spawnSync(process.execPath, [oxlint, '--no-ignore', '--format', 'json', ...files], {
    cwd: copy.path,
    encoding: 'utf8',
  })
  const reported = JSON.parse(stdout).diagnostics.filter(({ code }) => code === 'tandem(layers)')
  expect(new Set(reported.map(({ filename }) => filename))).toEqual(
    new Set(Object.keys(refused).map((name) => `src/${name}`)),
  )
})

test('every path and page that the docs name exists', () => {
  const pages = [...readdirSync(ROOT), ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)]
  const named = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => {
      const prose = readFileSync(join(ROOT, page), 'utf8').replace(/^```[^]*?^```$/gm, '')
      const paths = prose.match(/(?<=[` ])(src|e2e|bench|scripts)\/[\w./-]*\w/g) ?? []
      const links = prose.match(/(?<=\]\()[\w./-]+(?=[#)])/g) ?? []
      return [...paths, ...links.map((link) => join(dirname(page), link))]
    })
  expect(named.length).toBeGreaterThan(50)
  // The tutorial's game is for its reader to make.
  const missing = named.filter((path) => !existsSync(join(ROOT, path)) && !path.startsWith('src/games/tug'))
  expect(missing).toEqual([])
})
