import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { ROOT } from '../../scripts/paths.mjs'
import { buildExample, inBrowser } from './examples.ts'
import { copyCheckout, run, whileServing } from './outside.ts'
import { weigh } from './weight.ts'

/** What is exported can never be taken back, so a change here is a decision. */
const EXPORTS = {
  'tandem-kv': ['TandemError', 'createSecret', 'memoryStorage', 'openGroup'],
  'tandem-kv/harmony': ['BusinessError', 'createContext', 'distributedDeviceManager', 'distributedKVStore'],
  'tandem-kv/match': ['defineGame', 'openTable'],
  'tandem-kv/node': ['fileStorage'],
  'tandem-kv/pairing': [
    'checkSymbols',
    'inviteByCode',
    'inviteByToken',
    'inviteOffline',
    'joinByCode',
    'joinByToken',
    'joinOffline',
  ],
  'tandem-kv/react': [
    'GroupProvider',
    'useEntries',
    'useGroup',
    'useMembers',
    'usePairing',
    'usePeers',
    'useStatus',
    'useStore',
    'useTable',
    'useValue',
  ],
  'tandem-kv/server': ['mountServer'],
}
const TYPES = [
  'Change',
  'Entry',
  'ErrorCode',
  'Group',
  'GroupOptions',
  'GroupStatus',
  'Json',
  'Member',
  'Peer',
  'Store',
  'StoreStatus',
  'StoreStorage',
  'Stored',
  'Transaction',
  'Value',
]

/** A group of one entry serves another only if the entries share their code and do not copy it. */
const TWO_DEVICES = `
import { createSecret, openGroup } from 'tandem-kv'
import { distributedKVStore } from 'tandem-kv/harmony'

const options = { secret: createSecret(), servers: [process.argv[1]] }
const groups = [await openGroup(options), await openGroup(options)]
const [sender, receiver] = await Promise.all(groups.map((group) =>
  distributedKVStore.createKVManager({ bundleName: 'demo', context: { group } })
    .getKVStore('settings', { autoSync: true, kvStoreType: 1, securityLevel: 2 })))
const arrived = new Promise((resolve) => receiver.on('dataChange', 1, resolve))
await sender.put('volume', 7)
await arrived
console.log(await receiver.get('volume'))
for (const group of groups) await group.close()`

const COUNT_RUNS = `
import { createSecret, openGroup } from 'tandem-kv'
import { fileStorage } from 'tandem-kv/node'

const storage = fileStorage('data')
const group = await openGroup({ secret: await storage.setting('secret', (kept) => kept ?? createSecret()), storage })
const store = await group.openStore('counts')
await store.put('runs', (store.get('runs') ?? 0) + 1)
console.log(store.get('runs'))
await group.close()`

const TYPED_USE = `
import { createSecret, openGroup } from 'tandem-kv'
import { distributedKVStore } from 'tandem-kv/harmony'
import { fileStorage } from 'tandem-kv/node'
import { useValue } from 'tandem-kv/react'

const group = await openGroup({ secret: createSecret(), storage: fileStorage('data') })
const store = await group.openStore<{ volume: number }>('settings')
export const volumes: (number | undefined)[] = [store.get('volume'), useValue(store, 'volume')]
// @ts-expect-error
await store.put('volume', 'loud')
// @ts-expect-error
export const text: string = useValue(store, 'volume')
// @ts-expect-error
distributedKVStore.createKVManager(7)`

const CATCH_ERRORS = `
import { createSecret, openGroup, TandemError } from 'tandem-kv'
import { defineGame } from 'tandem-kv/match'
import { joinByToken } from 'tandem-kv/pairing'

const group = await openGroup({ secret: createSecret() })
const store = await group.openStore('dates')
for (const fail of [
  () => store.put('due', new Date()),
  () => group.openStore(''),
  () => joinByToken('cut', { servers: ['ws://127.0.0.1:1/signal'] }),
  () => defineGame({}),
  () => JSON.parse(''),
]) {
  try { await fail() } catch (error) { console.log(error instanceof TandemError && error.code) }
}
await group.close()`

const TSC = join(ROOT, 'node_modules/typescript/bin/tsc')
const MATCH_FOLDERS = ['base', 'group', 'store']

const outside = mkdtempSync(join(tmpdir(), 'tandem-package-'))
const checkout = join(outside, 'checkout')
beforeAll(() => copyCheckout(checkout))
afterAll(() => rmSync(outside, { recursive: true, force: true }))

let tarball: Promise<string> | undefined

function pack(): Promise<string> {
  tarball ??= run(checkout, 'npm', 'pack').then((printed) =>
    join(checkout, printed.trim().split('\n').at(-1)),
  )
  return tarball
}

async function expectApp(origin: string): Promise<void> {
  const script = /<script[^>]* src="(.+?)"/.exec(await (await fetch(origin)).text())[1]
  expect((await fetch(new URL(script, origin))).headers.get('content-type')).toContain('javascript')
}

/** The packages and our own files that a built file brings with it, lazy imports included. */
function reachedFrom(file: string, reached = { files: new Set<string>(), packages: new Set<string>() }) {
  if (reached.files.has(file)) return reached
  reached.files.add(file)
  for (const [, name] of readFileSync(file, 'utf8').matchAll(/(?:from |import[ (])"(.+?)"/g)) {
    if (name.startsWith('.')) reachedFrom(join(dirname(file), name), reached)
    else reached.packages.add(name)
  }
  return reached
}

/** The files of `src` that went into a built file. One that only re-exports has no source map. */
function sourcesOf(file: string): string[] {
  if (!existsSync(`${file}.map`)) return []
  const { sources } = JSON.parse(readFileSync(`${file}.map`, 'utf8'))
  return sources.flatMap((source) => /src\/(\w+\/.+)/.exec(source)?.[1] ?? [])
}

describe.each([
  { way: 'tarball', source: pack },
  { way: 'git URL', source: async () => `git+${pathToFileURL(checkout).href}` },
])('installed from a $way into an empty folder', ({ way, source }) => {
  const project = join(outside, way)
  const node = (script: string, ...args: string[]) =>
    run(project, process.execPath, '--input-type=module', '--eval', script, ...args)

  beforeAll(async () => {
    mkdirSync(project)
    await run(project, 'npm', 'install', '--prefix', '.', await source())
  })

  test('`tandem serve` serves the app, and two devices sync through it', () =>
    whileServing(project, ['npx', '--no', '--', 'tandem', 'serve'], async (origin) => {
      await expectApp(origin)
      expect(await node(TWO_DEVICES, `${origin.replace('http', 'ws')}/signal`)).toBe('7\n')
    }))

  test('`fileStorage` keeps a store from one run to the next', async () => {
    expect([await node(COUNT_RUNS), await node(COUNT_RUNS)]).toEqual(['1\n', '2\n'])
  })

  test.each(['index', 'harmony', 'match'])(
    'the entry %s pulls in no React, no SQLite and no game',
    (entry) => {
      expect(existsSync(join(project, 'node_modules/react'))).toBe(false)
      const { files, packages } = reachedFrom(join(project, `node_modules/tandem-kv/dist/lib/${entry}.js`))
      // The engine is given a group, and so brings no store of its own.
      expect(packages.has('yjs')).toBe(entry !== 'match')
      expect([...packages].filter((name) => /react|libsql|^node:/.test(name))).toEqual([])
      const folders = new Set([...files].flatMap(sourcesOf).map((file) => file.split('/')[0]))
      folders.delete(entry)
      folders.delete('entries')
      expect([...folders].toSorted()).toEqual(
        entry === 'match' ? MATCH_FOLDERS : ['base', 'group', 'net', 'store', 'sync'],
      )
    },
  )

  test.runIf(way === 'tarball')(
    '`openGroup` adds at most 65 kB to a page, and no SQLite, shell or engine',
    async () => {
      const program = "import { openGroup } from 'tandem-kv'\nglobalThis.openGroup = openGroup"
      const { first, whole, modules } = await weigh(project, program)
      console.log(`openGroup: ${first} B gzipped at first, and ${whole} B in all but WebRTC`)
      expect(first).toBeLessThanOrEqual(65_000)
      // So that weight cannot just move to where the first figure misses it.
      expect(whole).toBeLessThanOrEqual(97_000)
      expect(modules.filter((file) => /node_modules\/(libsql|commander|react|ws)\//.test(file))).toEqual([])
      const sources = modules.filter((file) => file.includes('tandem-kv/dist/')).flatMap(sourcesOf)
      expect(sources).toContain('group/open-group.ts')
      expect(sources.filter((file) => /^(cli|match|games|server)\/|sqlite/.test(file))).toEqual([])
    },
  )

  test('imports are typed, with no help from other type packages', async () => {
    writeFileSync(join(project, 'use.mts'), TYPED_USE)
    const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--moduleResolution', 'nodenext']
    expect(await run(project, process.execPath, TSC, ...flags, 'use.mts')).toBe('')
  })

  test.runIf(way === 'tarball')('types are precise, and programs typed for release 1 compile', async () => {
    cpSync(join(import.meta.dirname, 'types'), join(project, 'types'), { recursive: true })
    const flags = ['--project', 'types', '--typeRoots', join(ROOT, 'node_modules/@types')]
    expect(await run(project, process.execPath, TSC, ...flags)).toBe('')
  })

  test.runIf(way === 'tarball')(
    'the errors of stores, groups, pairing and games are a `TandemError`',
    async () => {
      expect(await node(CATCH_ERRORS)).toBe(
        'INVALID_VALUE\nBAD_STORE_NAME\nINVITE_CUT_OFF\nBAD_GAME\nfalse\n',
      )
    },
  )

  test('the React entry begins with "use client"', () => {
    const built = readFileSync(join(project, 'node_modules/tandem-kv/dist/lib/react.js'), 'utf8')
    expect(built).toMatch(/^(["'])use client\1/)
  })

  test('the main entry exports just the listed types', () => {
    const declarations = readFileSync(
      join(project, 'node_modules/tandem-kv/dist/lib/entries/index.d.ts'),
      'utf8',
    )
    const lists = declarations.match(/(?<=export type \{)[^}]*/g)
    expect(lists.join().match(/\w+/g).toSorted()).toEqual(TYPES)
  })

  test('with React added, the entries export just what is listed', async () => {
    await run(project, 'npm', 'install', 'react@19')
    const { exports } = JSON.parse(readFileSync(join(project, 'node_modules/tandem-kv/package.json'), 'utf8'))
    const found = {}
    for (const path of Object.keys(exports).filter((name) => name !== './package.json')) {
      const entry = path.replace('.', 'tandem-kv')
      found[entry] = (await node(`console.log(...Object.keys(await import('${entry}')))`)).trim().split(' ')
    }
    expect(found).toEqual(EXPORTS)
  })
})

test.each(readdirSync(join(ROOT, 'examples')))(
  'examples/%s builds from the tarball, and real browsers use it',
  async (name) => {
    const { journey } = await import(`./journeys/${name}.ts`)
    await inBrowser(await buildExample(name, outside, await pack()), journey)
  },
)

test('`npm start` builds and serves the app', () => whileServing(checkout, ['npm', 'start', '--'], expectApp))

test('the lock file names no registry, so it installs from any mirror', () => {
  expect(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"')
})
