// The layers of `src`, and the lint rule that holds imports to them.
import { dirname, join, relative, sep } from 'node:path'
import { ROOT } from './paths.mjs'

/**
 * What each folder of `src` may import, besides itself and `base`: whole folders, or single files.
 * A test holds the diagram in docs/architecture.md to this table.
 * @type {Readonly<Record<string, readonly string[]>>}
 */
export const LAYERS = {
  base: [],
  i18n: [],
  store: [],
  net: [],
  sync: ['store', 'net'],
  group: ['sync', 'store', 'net'],
  pairing: ['group', 'net'],
  match: ['group', 'store'],
  harmony: ['group', 'store'],
  react: ['match/open-table.ts', 'pairing', 'group', 'store', 'net/platform.ts'],
  server: ['net/relay/signalling.ts', 'net/mailbox/protocol.ts'],
  games: ['match/game.ts', 'match/define-game.ts', 'match/view.ts', 'i18n'],
  cli: ['server', 'games', 'pairing', 'group', 'store', 'net/servers.ts'],
  app: ['games', 'match', 'pairing', 'react', 'group', 'store', 'net', 'i18n'],
  entries: ['harmony', 'react', 'pairing', 'match', 'server', 'group', 'store'],
}

/** @param {string} path */
const folderOf = (path) => path.split('/')[0] ?? ''

/** @param {string} path */
const isForTests = (path) => /(^|\/)testing\/|\.test\.tsx?$/.test(path)

/**
 * @param {string} layer
 * @returns {string[]}
 */
const layersBelow = (layer) =>
  (LAYERS[layer] ?? []).map(folderOf).flatMap((one) => [one, ...layersBelow(one)])

/**
 * Why one file may not import another, or null if it may. Both are named from `src`.
 * @param {string} importer
 * @param {string} imported
 */
export function objectionTo(importer, imported) {
  const [from, to] = [folderOf(importer), folderOf(imported)]
  if (from === 'testing') return null
  if (to === '..')
    return isForTests(importer) || imported === '../package.json'
      ? null
      : 'Only tests may import from outside src.'
  const allowed = LAYERS[from]
  if (!allowed) return `src/${from} is missing from the table in scripts/layers.mjs.`

  if (isForTests(importer)) {
    const reachable = [from, 'base', 'testing', 'server', 'entries', ...layersBelow(from)]
    return reachable.includes(to)
      ? null
      : `The tests of src/${from} may not import src/${to}, which is not below it.`
  }
  if (isForTests(imported)) return 'Only tests may import a test helper.'
  if (from === 'games' && to === 'games') return objectionAmongGames(importer, imported)
  if ([from, 'base', ...allowed].some((entry) => entry === to || entry === imported)) return null
  return `src/${from} may import only ${['base', ...allowed].join(', ')}. See scripts/layers.mjs.`
}

/**
 * @param {string} importer
 * @param {string} imported
 */
function objectionAmongGames(importer, imported) {
  const [[, game, part], [, otherGame, otherPart]] = [importer.split('/'), imported.split('/')]
  if (part === undefined) return null
  if (otherGame !== game && otherGame !== 'kit') return 'A game may import games/kit, and no other game.'
  const draws =
    otherGame === 'kit' ? otherPart === 'canvas' : ['ui', 'kit.ts', 'listing.ts'].includes(otherPart ?? '')
  if (part === 'rules' && (draws || otherPart === 'bot')) return 'Rules may not import a bot or a screen.'
  return part === 'bot' && draws ? 'A bot may not import a screen.' : null
}

/** @param {string} path */
const fromSource = (path) => relative(join(ROOT, 'src'), path).replaceAll(sep, '/')

/** @typedef {{ source?: { value?: unknown } | null }} Import */

/** @param {{ filename: string, report(problem: { node: Import, message: string }): void }} context */
function create(context) {
  const importer = fromSource(context.filename)
  /** @param {Import} node */
  function check(node) {
    const specifier = node.source?.value
    if (folderOf(importer) === '..' || typeof specifier !== 'string' || !specifier.startsWith('.')) return
    const message = objectionTo(importer, fromSource(join(dirname(context.filename), specifier)))
    if (message) context.report({ node, message })
  }
  return {
    ImportDeclaration: check,
    ImportExpression: check,
    ExportAllDeclaration: check,
    ExportNamedDeclaration: check,
  }
}

export default { meta: { name: 'tandem' }, rules: { layers: { create } } }
