// What the measures call in a page. A page holds one contender, and times it by its own clock.
import { threeKeyTicks } from '../ticks.ts'
import type { Contender, Entries, Place } from './contender.ts'
import { openRaw } from './raw.ts'
import { openStock } from './stock.ts'
import { openTandem } from './tandem.ts'
import { openTinybase } from './tinybase.ts'
import { inTime, sleep, until } from './waiting.ts'

export { boardsThrough, matchIsDirect, sitDown, startMaze } from './maze-match.ts'

const OPENERS = { tandem: openTandem, stock: openStock, raw: openRaw, tinybase: openTinybase }

let store: Contender
let pings = 0

/** Comparable between the pages of one machine. */
function wallClock(): number {
  return performance.timeOrigin + performance.now()
}

function arrivalOf(key: string, value: unknown): Promise<void> {
  return new Promise((resolve) => store.onRemote(() => store.read(key) === value && resolve()))
}

/** Resolves to the milliseconds that it took. */
export async function open(name: keyof typeof OPENERS, place: Place): Promise<number> {
  const start = performance.now()
  store = await OPENERS[name](place)
  return performance.now() - start
}

export function isDirect(): Promise<void> {
  return until('a direct link', () => store.isDirect())
}

export function holds(entries: Entries): Promise<void> {
  return until('the last write', () =>
    Object.entries(entries).every(([key, value]) => store.read(key) === value),
  )
}

export function read(key: string): unknown {
  return store.read(key)
}

export function answerPings(): void {
  store.onRemote(() => {
    const ping = store.read('ping')
    if (typeof ping === 'number' && ping !== store.read('pong')) store.write({ pong: ping })
  })
}

export function timePings(count: number, gapMs: number): Promise<number[]> {
  async function time(): Promise<number[]> {
    const times: number[] = []
    while (times.length < count) {
      const answered = arrivalOf('pong', ++pings)
      const start = performance.now()
      store.write({ ping: pings })
      await answered
      times.push(performance.now() - start)
      await sleep(gapMs)
    }
    return times
  }
  return inTime('an answer', time())
}

/** Like Tandem's host, it leaves out the keys that have not changed. */
export async function replay(ticks: readonly Entries[], tickMs: number): Promise<void> {
  const start = performance.now()
  for (const [index, tick] of ticks.entries()) {
    store.write(Object.fromEntries(Object.entries(tick).filter(([key, value]) => store.read(key) !== value)))
    await sleep(start + (index + 1) * tickMs - performance.now())
  }
}

/** Writes the ticks from `first` to before `end`, and lets storage catch up after every `batch` of them. */
export async function play(
  grids: readonly string[],
  first: number,
  end: number,
  batch: number,
): Promise<void> {
  const tickAt = threeKeyTicks(grids)
  for (let tick = first; tick < end; tick++) {
    store.write(tickAt(tick))
    if ((end - 1 - tick) % batch === 0) await store.stored()
  }
}

/** Resolves to when it began. */
export async function joinAndWrite(name: keyof typeof OPENERS, place: Place): Promise<number> {
  const start = wallClock()
  await open(name, place)
  store.write({ joined: 1 })
  return start
}

/** Resolves to when the write of `joinAndWrite` arrived. */
export function awaitJoiner(): Promise<number> {
  return inTime('a first write', arrivalOf('joined', 1).then(wallClock))
}
