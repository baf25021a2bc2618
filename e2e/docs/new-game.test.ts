import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createElement, Fragment } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest'
import { ROOT } from '../../scripts/paths.mjs'
import { examplesIn, scratchFolder } from '../../src/testing/doc-examples.ts'
import { Players } from '../../src/testing/players.ts'

const examples = examplesIn('docs/new-game.md')
const EXAMPLE = 'examples/tug-of-war'
const read = (path) => readFileSync(join(ROOT, path), 'utf8')
const scratch = scratchFolder()
const pass = (ms) => vi.advanceTimersByTimeAsync(ms)

let kit
beforeAll(async () => {
  cpSync(join(ROOT, 'src'), join(scratch.path, 'src'), { recursive: true })
  mkdirSync(join(scratch.path, 'src/games/tug/rules'), { recursive: true })
  for (const { title, code } of examples)
    if (title.startsWith('src/')) writeFileSync(join(scratch.path, title), code)
  const rules = read(`${EXAMPLE}/src/game.ts`).replace('tandem-kv/match', '../../../entries/match.ts')
  writeFileSync(join(scratch.path, 'src/games/tug/rules/rules.ts'), rules)
  writeFileSync(join(scratch.path, 'src/games/tug/cover.svg'), '<svg/>')
  kit = await (await import(join(scratch.path, 'src/games/tug/listing.ts'))).tugListing.load()
})
afterEach(() => vi.useRealTimers())
afterAll(scratch.remove)

test('the example is under 150 lines, and the page quotes it as it is', () => {
  const files = ['index.html', ...readdirSync(join(ROOT, EXAMPLE, 'src')).map((name) => `src/${name}`)]
  expect(
    files
      .map((file) => read(`${EXAMPLE}/${file}`))
      .join('')
      .split('\n').length,
  ).toBeLessThan(150)
  const quotes = examples.filter(({ title }) => title.startsWith(EXAMPLE))
  expect(quotes).toHaveLength(3)
  for (const { title, code } of quotes) expect(read(title)).toContain(code)
})

test('its kit for the app type-checks', () => {
  const settings = { extends: join(ROOT, 'tsconfig.json'), include: ['src/games/tug'] }
  writeFileSync(join(scratch.path, 'tsconfig.json'), JSON.stringify(settings))
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc')
  const { stdout, status } = spawnSync(process.execPath, [tsc, '-p', scratch.path], { encoding: 'utf8' })
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 })
})

test('it plays to a result on two devices, and draws', async () => {
  vi.useFakeTimers()
  const players = new Players([kit])
  const [alice, bob] = [await players.sit('alice', 'bob'), await players.sit('bob', 'alice')]
  alice.controls.takeSeat({ game: 'tug', options: {}, seat: 'A' })
  await pass(3000)
  for (let pull = 0; pull < 10; pull++) {
    bob.controls.send('B', 'pull')
    await pass(200)
  }
  for (const { view } of [alice, bob])
    expect(view()).toMatchObject({ state: { knot: 10 }, outcome: { winner: 'B' } })
  const screen = renderToStaticMarkup(createElement(kit.Board, { view: bob.view(), Actions: Fragment }))
  expect(screen).toMatch(/value="10".*Pull/)
})

test('its bot beats a player who does nothing', async () => {
  vi.useFakeTimers()
  const { controls, view } = await new Players([kit]).sit('alice', null)
  controls.startHere({ game: 'tug', options: {}, lineup: 'bot' })
  await pass(6000)
  expect(view().outcome).toEqual({ winner: 'B', reason: 'pulled' })
})
