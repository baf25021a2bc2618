import { setTimeout as sleep } from 'node:timers/promises'
import { atMost, call, interleave, loadProbe, newPlace, summarise } from '../contenders.ts'
import { median, type Measure } from '../measure.ts'
import { mazeGrids } from '../ticks.ts'

const NAMES = ['tandem', 'stock', 'tinybase'] as const
type Name = (typeof NAMES)[number]

const TICKS = 20_000
/** TinyBase keeps no history and saves all of itself at every tick, so earlier ticks would only take time. */
const FIRST_TICK: Record<Name, number> = { tandem: 0, stock: 0, tinybase: TICKS - 500 }
/** Storage catches up after this many ticks, which spares an hour of real time and leaves a row for each. */
const BATCH = 50
/** Tandem folds its rows when they weigh 64 KiB, so these rounds meet several stages of that cycle. */
const ROUNDS = 5
const TICKS_BETWEEN_ROUNDS = 80
/** y-indexeddb folds its rows once writes have paused for a second. */
const PAUSE_MS = 2000
const LIMIT = 0.1

export const reopen: Measure = {
  name: 'reopen',
  async run(lab) {
    const page = await (await lab.newProfile()).newPage()
    const grids = mazeGrids()
    const places = { tandem: newPlace(lab), stock: newPlace(lab), tinybase: newPlace(lab) }
    const nextTick = { ...FIRST_TICK }

    /** Leaves the last page without closing anything, as when a tab is closed in mid-play. */
    async function open(name: Name): Promise<number> {
      const ms = await call(await loadProbe(page, lab), 'open', name, { ...places[name], server: null })
      const lastTick = (await call(page, 'read', 'A_Score')) ?? FIRST_TICK[name] - 1
      if (lastTick !== nextTick[name] - 1) throw new Error(`The ${name} store lacks its last tick`)
      return ms
    }

    function play(name: Name, ticks: number, batch = 1): Promise<void> {
      return call(page, 'play', grids, nextTick[name], (nextTick[name] += ticks), batch)
    }

    for (const name of NAMES) {
      await open(name)
      await play(name, TICKS - FIRST_TICK[name], BATCH)
    }
    const times = await interleave(NAMES, ROUNDS, async (name) => {
      const ms = await open(name)
      await play(name, TICKS_BETWEEN_ROUNDS)
      return ms
    })

    await open('stock')
    await play('stock', 1)
    await sleep(PAUSE_MS)
    // Stored only once the folding is over.
    await play('stock', 1)
    const folded = median([await open('stock'), await open('stock'), await open('stock')])
    const figures = summarise(times, median)
    return [
      {
        title: 'Reopening after 20,000 ticks',
        unit: 'ms',
        figures,
        target: `at most ${LIMIT} × stock`,
        ...atMost(LIMIT, figures.tandem, figures.stock),
        note: `The page was left in mid-play. After a pause, which lets it fold its rows, stock takes ${Math.round(folded)} ms.`,
      },
    ]
  },
}
