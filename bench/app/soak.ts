import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { ROOT } from '../../scripts/paths.mjs'
import type { Measure, Row } from '../measure.ts'
import type { Soak } from './soak-main.ts'

/** Compaction makes both figures fall now and then, so it is their peaks that must stop rising. */
const MOST_GROWTH = 1.05
const QUARTERS = [0, 1, 2, 3]

function levelRow(title: string, bytes: readonly number[], remark: string): Row {
  const quarter = bytes.length / QUARTERS.length
  const peaks = QUARTERS.map((at) => Math.max(...bytes.slice(at * quarter, (at + 1) * quarter)) / 1000)
  const [, second = NaN, , last = NaN] = peaks
  return {
    title,
    unit: 'kB',
    figures: { tandem: last },
    target: `levels off: last quarter at most ${MOST_GROWTH} × the second`,
    ratio: last / second,
    met: last / second <= MOST_GROWTH,
    note: `Peaks by quarter: ${peaks.map((peak) => peak.toFixed(1)).join(', ')} kB. ${remark}`,
  }
}

export const soak: Measure = {
  name: 'soak',
  async run() {
    // Dropping the bundler's unused bytecode would shrink the heap and hide a leak.
    const args = ['--expose-gc', '--no-flush-bytecode', 'scripts/run.mjs', 'bench/app/soak-main.ts']
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: ROOT })
    const { rematches, finished, playedMs, heapBytes, storedBytes } = JSON.parse(stdout) as Soak
    const play = `${Math.round(playedMs / 60_000)} minutes of play, ${rematches} rematches, ${finished} results.`
    return [
      levelRow('Heap after an hour of play', heapBytes, play),
      levelRow('Storage after an hour of play', storedBytes, 'Both devices together.'),
    ]
  },
}
