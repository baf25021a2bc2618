// Start it with `npm run bench`, which builds the app, finds Chromium and makes the private network.
import { cpus, totalmem, type } from 'node:os'
import { fail } from '../scripts/tools.mjs'
import { APP_MEASURES } from './app/measures.ts'
import { runInLab } from './lab.ts'
import type { Measure, Row } from './measure.ts'
import { bytes } from './store/bytes.ts'
import { cpu } from './store/cpu.ts'
import { join } from './store/join.ts'
import { reopen } from './store/reopen.ts'
import { roundTrip } from './store/round-trip.ts'
import { markdownTable } from './table.ts'

const MEASURES: readonly Measure[] = [roundTrip, bytes, cpu, reopen, join, ...APP_MEASURES]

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
