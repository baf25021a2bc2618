// Plays the maze on two simulated devices and prints a `Soak` as JSON. It takes over the clock and weighs the
// heap, so `soak.ts` gives it a process of its own.
import { chooseHeading } from '../../src/games/maze/bot/bot.ts'
import { maze } from '../../src/games/maze/rules/rules.ts'
import type { MazeState } from '../../src/games/maze/rules/state.ts'
import { memoryStorage } from '../../src/store/storage/memory.ts'
import type { StoreStorage } from '../../src/store/storage/storage.ts'
import { readMatch } from '../../src/match/records/match-store.ts'
import { Players, type Player } from '../../src/testing/players.ts'
import { installFakeTime } from '../fake-time.ts'

const REMATCHES = 500
const PLAY_MS = 3_600_000
const TICK_MS = 160
const WEIGH_EVERY = 10
/** A countdown takes 19 ticks' time. */
const MOST_IDLE_TICKS = 100

export interface Soak {
  readonly rematches: number
  /** Matches that came to a result. The others were restarted. */
  readonly finished: number
  /** Countdowns are not counted. */
  readonly playedMs: number
  /** Both devices together, at even intervals. The heap is counted from before they opened. */
  readonly heapBytes: number[]
  readonly storedBytes: number[]
}

const advance = installFakeTime()
const players = new Players([{ game: maze }])
const storeSizes: (() => Promise<number>)[] = []

function weighedStorage(): StoreStorage {
  const storage = memoryStorage()
  return {
    ...storage,
    open(name) {
      storeSizes.push(async () => {
        const { stored, log } = await storage.open(name)
        log.close()
        return stored.length
      })
      return storage.open(name)
    },
  }
}

async function storedNow(): Promise<number> {
  return (await Promise.all(storeSizes.map((size) => size()))).reduce((sum, bytes) => sum + bytes, 0)
}

function heapNow(devices: readonly Player[]): number {
  if (!gc) throw new Error('Start Node with --expose-gc')
  // These lists are the simulation's own records.
  for (const { shown, published } of devices) shown.length = published.length = 0
  players.network.serverLog.length = 0
  gc()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}

function steer({ view, controls }: Player): void {
  const shown = view()
  if (shown?.phase !== 'playing' || !shown.seat) return
  const heading = chooseHeading(shown.state as MazeState, shown.seat)
  if (heading) controls.send(shown.seat, heading)
}

/** Plays until the result or that tick, and returns the tick reached. */
async function playRound(devices: readonly Player[], round: number, ticks: number): Promise<number> {
  for (let step = 0; step < ticks + MOST_IDLE_TICKS; step++) {
    await advance(TICK_MS)
    const views = devices.flatMap(({ view, store }) => (readMatch(store)?.round === round && view()) || [])
    const done = views.filter(({ phase, tick }) => phase === 'over' || tick >= ticks)
    if (done.length === devices.length) return Math.min(...done.map(({ tick }) => tick))
    // In every other match they stand still and are caught, so that there are results to keep.
    if (round % 2 === 0) devices.forEach(steer)
  }
  throw new Error(`Match ${round} came to a standstill`)
}

const emptyHeap = heapNow([])
const host = await players.sit('host', 'guest', { storage: weighedStorage() })
const guest = await players.sit('guest', 'host', { storage: weighedStorage() })
const devices = [host, guest]
await advance(1000)
host.controls.takeSeat({ game: maze.id, options: { monsters: 4 }, seat: 'A' })

const [heapBytes, storedBytes]: [number[], number[]] = [[], []]
let [round, finished, playedMs] = [0, 0, 0]
for (; ; round++) {
  // A match that ends early leaves its time to the next.
  const dueMs = ((round + 1) * PLAY_MS) / REMATCHES - playedMs
  playedMs += TICK_MS * (await playRound(devices, round, Math.ceil(dueMs / TICK_MS)))
  if (host.view()?.outcome) finished++
  storedBytes.push(await storedNow())
  if (round % WEIGH_EVERY === 0) heapBytes.push(heapNow(devices) - emptyHeap)
  if (round >= REMATCHES && playedMs >= PLAY_MS) break
  for (const { controls } of devices) controls.rematch()
}

const soak: Soak = { rematches: round, finished, playedMs, heapBytes, storedBytes }
process.stdout.write(JSON.stringify(soak), () => process.exit())
