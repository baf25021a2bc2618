// What the measures call in a page. A page holds one contender, and times it by its own clock.
import { chooseHeading } from '../../src/games/maze/bot/bot.ts'
import { maze } from '../../src/games/maze/rules/rules.ts'
import type { MazeState } from '../../src/games/maze/rules/state.ts'
import type { InternalGroup } from '../../src/group/internal.ts'
import { openInternalGroup } from '../../src/group/open-internal-group.ts'
import type { Seat } from '../../src/match/game.ts'
import { openMatch } from '../../src/match/open-match.ts'
import type { MatchControls, MatchView } from '../../src/match/view.ts'
import { threeKeyTicks, type Tick } from '../ticks.ts'
import type { Contender, Entries, Place } from './contender.ts'
import { openRaw } from './raw.ts'
import { openStock } from './stock.ts'
import { openTandem } from './tandem.ts'
import { openTinybase } from './tinybase.ts'

const PATIENCE_MS = 40_000
const POLL_MS = 10

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms))
}

/** Polls, so it serves for setting up and never for timing. */
async function until(what: string, holds: () => boolean): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !holds(); await sleep(POLL_MS)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`)
  }
}

/** A lost write fails the measure rather than hanging it. */
function inTime<T>(what: string, promise: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`Gave up waiting for ${what}`)), PATIENCE_MS)
    void promise.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}

let group: InternalGroup
let controls: MatchControls
const published: Tick[] = []

/** Presses a key whenever the bot wants another heading, as a player would. */
function steer({ board: { state, seat, phase }, session: { headings } }: MatchView): void {
  if (!seat) return
  const heading = phase === 'playing' ? chooseHeading(state as MazeState, seat) : null
  if (heading && heading !== headings[seat]) controls.send(seat, heading)
}

/** The match engine and the maze as the app runs them, with a bot at the keys and nothing drawn. */
export async function sitDown({ secret, server }: Place, seat: Seat): Promise<void> {
  group = await openInternalGroup({ secret, servers: server ? [server] : [], deviceId: `device-${seat}` })
  const people = ['device-A', 'device-B'].map((id) => ({ id, devices: [id] }))
  controls = await openMatch({
    group,
    company: { person: group.deviceId, people: () => people, subscribe: () => () => {} },
    loadGame: () => Promise.resolve({ game: maze }),
  })
  let steeredAt = -1
  controls.subscribe(() => {
    const view = controls.view()
    if (!view) return
    const { tick, grid, scores, phase, shownTick } = view.board
    published[tick] = { array: grid, A_Score: scores.A, B_Score: scores.B }
    if (phase !== 'playing' || shownTick === steeredAt) return
    steeredAt = shownTick
    setTimeout(() => steer(view))
  })
  controls.setShown(true)
}

export function matchIsDirect(): Promise<void> {
  return until('a direct link', () => group.peers()[0]?.path === 'direct')
}

export function startMaze(): void {
  controls.takeSeat({ game: 'maze', options: { mode: 'classic', monsters: 2 }, seat: 'A' })
}

/** Every board so far, once there is one for this tick or the match is over. */
export async function boardsThrough(tick: number): Promise<Tick[]> {
  await until(`tick ${tick}`, () => published.length > tick || controls.view()?.board.phase === 'over')
  return published
}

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
