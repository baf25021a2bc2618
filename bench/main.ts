// Start it with `npm run bench`, which builds the app, finds Chromium and makes the private network.
import { cpus, totalmem, type } from 'node:os'
import { fail } from '../scripts/tools.mjs'
import { frames } from './app/frames.ts'
import { keyToScreen } from './app/key-to-screen.ts'
import { soak } from './app/soak.ts'
import { weight } from './app/weight.ts'
import { runInLab } from './lab.ts'
import type { Measure, Rival, Row } from './measure.ts'
import { bytes } from './store/bytes.ts'
import { cpu } from './store/cpu.ts'
import { join } from './store/join.ts'
import { large } from './store/large.ts'
import { reopen } from './store/reopen.ts'
import { roundTrip } from './store/round-trip.ts'

const RIVALS: Record<Rival, string> = {
  stock: 'Stock stack',
  raw: 'Raw channel',
  tinybase: 'TinyBase',
  release1: 'Release 1',
}
const HEADINGS = ['Measure', 'Tandem', ...Object.values(RIVALS), 'Target', 'Ratio', 'Result']

const figureFormat = new Intl.NumberFormat('en-GB', { maximumSignificantDigits: 3 })

function cellsOf({ title, unit, figures, target, ratio, met }: Row): string[] {
  const shown = (figure: number | undefined): string =>
    figure === undefined ? '' : `${figureFormat.format(figure)} ${unit}`.trim()
  const rivals = (Object.keys(RIVALS) as Rival[]).map((rival) => shown(figures[rival]))
  return [
    title,
    shown(figures.tandem),
    ...rivals,
    target,
    ratio?.toFixed(2) ?? '',
    met ? 'met' : '**missed**',
  ]
}

/** Padded, so that it reads well in a terminal too. The rows' notes follow as a list. */
function markdownTable(rows: readonly Row[]): string {
  const body = rows.map(cellsOf)
  const widths = HEADINGS.map((heading, at) =>
    Math.max(heading.length, ...body.map((cells) => cells[at]?.length ?? 0)),
  )
  const lines = [HEADINGS, widths.map((width) => '-'.repeat(width)), ...body].map(
    (cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(' | ')} |`,
  )
  const notes = rows.flatMap(({ title, note }) => (note ? [`- ${title}: ${note}`] : []))
  return [...lines, ...(notes.length > 0 ? ['', ...notes] : [])].join('\n')
}

const MEASURES: readonly Measure[] = [
  roundTrip,
  bytes,
  cpu,
  large,
  reopen,
  join,
  weight,
  frames,
  soak,
  keyToScreen,
]

const args = process.argv.slice(2)
const names = args.filter((arg) => arg !== '--json')
const known = MEASURES.map(({ name }) => name)
const unknown = names.find((name) => !known.includes(name))
if (unknown !== undefined) {
  fail(`There is no measure "${unknown}".\nUsage: npm run bench -- [--json] [${known.join('] [')}]`)
}

const rows: (Row & { measure: string })[] = []
let browser = ''
for (const measure of MEASURES.filter(({ name }) => names.length === 0 || names.includes(name))) {
  console.error(`${Math.round(process.uptime())} s: measuring ${measure.name}…`)
  try {
    const outcome = await runInLab(measure)
    rows.push(...outcome.rows.map((row) => ({ measure: measure.name, ...row })))
    browser = `Chromium ${outcome.browserVersion}`
  } catch (error) {
    // The other measures are still worth having.
    console.error(error)
    process.exitCode = 1
  }
}

const hardware =
  `${cpus().length} cores of ${cpus()[0]?.model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GiB, ` +
  `${type()}, ${browser}, Node ${process.versions.node}`
if (args.includes('--json')) console.log(JSON.stringify({ hardware, rows }, null, 2))
else console.log(`${markdownTable(rows)}\n\nMeasured on ${hardware}.`)
