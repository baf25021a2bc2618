import { existsSync, readFileSync } from 'node:fs'
import { parseBoard } from '../src/cli/solve-puzzle/input.ts'
import { solveQuickly } from '../src/games/puzzle/bot/solve-quickly.ts'
import { solveShortest, tablesFor } from '../src/games/puzzle/bot/solver.ts'
import { SIZES } from '../src/games/puzzle/rules/state.ts'
import { isSolution, shuffledTiles, type Tiles } from '../src/games/puzzle/rules/tiles.ts'

const USAGE = `Usage: npm run -s bench:puzzle -- PATH

PATH is a tab-separated list of boards, such as Korf's 100, whose header names the columns
"optimal" (the shortest length) and "tiles_blank_last" (the board, for a goal with the gap last).`
const QUICK_BOARDS = 200

interface Instance {
  readonly tiles: Tiles
  readonly optimal: number
}

function readInstances(path: string): Instance[] {
  const [header = [], ...rows] = readFileSync(path, 'utf8')
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '' && !line.startsWith('#'))
    .map((line) => line.split('\t'))
  return rows.map((row, index) => {
    const tiles = parseBoard(row[header.indexOf('tiles_blank_last')] ?? '')
    const optimal = Number(row[header.indexOf('optimal')])
    if (!tiles || !Number.isInteger(optimal)) throw new Error(`Row ${index + 1} lacks a board or a length`)
    return { tiles, optimal }
  })
}

/** Processor time, which other work on the machine disturbs less than it does the clock. */
function timed<Result>(work: () => Result): { result: Result; ms: number } {
  const before = process.cpuUsage()
  const result = work()
  const { user, system } = process.cpuUsage(before)
  return { result, ms: (user + system) / 1000 }
}

function spread(values: readonly number[]): string {
  const sorted = values.toSorted((a, b) => a - b)
  return `median ${sorted[sorted.length >> 1]?.toFixed(0)}, most ${sorted.at(-1)?.toFixed(0)}`
}

function benchShortest(instances: readonly Instance[]): boolean {
  console.log(`Tables for 4 x 4: ${timed(() => tablesFor(4)).ms.toFixed(0)} ms of CPU`)
  const runs = instances.map(({ tiles, optimal }, index) => {
    const { result: moves, ms } = timed(() => solveShortest(tiles) ?? [])
    const valid = isSolution(tiles, moves)
    const right = valid && moves.length === optimal
    if (!right) console.error(`Row ${index + 1}: ${valid ? moves.length : 'no'} moves, not ${optimal}`)
    return { right, ms }
  })
  const right = runs.filter((run) => run.right).length
  const times = runs.map(({ ms }) => ms)
  const seconds = times.reduce((sum, ms) => sum + ms, 0) / 1000
  console.log(`Shortest: ${right} of ${runs.length} are valid and of the listed length`)
  console.log(`  ms of CPU: ${spread(times)}; ${seconds.toFixed(1)} s in all`)
  return runs.length > 0 && right === runs.length
}

function benchQuick(size: number): boolean {
  const boards = Array.from({ length: QUICK_BOARDS }, (_, seed) => shuffledTiles(size, seed))
  const runs = boards.map((tiles) => ({ tiles, ...timed(() => solveQuickly(tiles)) }))
  const valid = runs.filter(({ tiles, result }) => isSolution(tiles, result)).length
  const [moves, times] = [runs.map(({ result }) => result.length), runs.map(({ ms }) => ms)]
  console.log(`Quick, ${size} x ${size}: ${valid} of ${runs.length} are valid`)
  console.log(`  moves: ${spread(moves)}; ms of CPU: ${spread(times)}`)
  return valid === runs.length
}

const [path] = process.argv.slice(2)
if (path === undefined || !existsSync(path)) {
  console.error(path === undefined ? USAGE : `There is no file ${path}`)
  process.exitCode = 2
} else {
  const passed = [benchShortest(readInstances(path)), ...SIZES.map(benchQuick)]
  process.exitCode = passed.every(Boolean) ? 0 : 1
}
