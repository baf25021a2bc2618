import * as prng from 'lib0/prng'
import * as v from 'valibot'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { effort } from '../testing/effort.ts'
import { diaryGame, Players } from '../testing/players.ts'
import { seedCrypto } from '../testing/seed-crypto.ts'
import { rebuild } from './replay.ts'

// To search further: CHAOS_SEEDS=100. To repeat one failure: CHAOS_FIRST_SEED=42 CHAOS_SEEDS=1.
const FIRST_SEED = Number(process.env.CHAOS_FIRST_SEED ?? 1)
const SEED_COUNT = Number(process.env.CHAOS_SEEDS ?? effort({ quick: 1, full: 2 }))
const SEEDS = Array.from({ length: SEED_COUNT }, (_, index) => FIRST_SEED + index)
const MISHAPS = 16
const RECOVERY_MS = 8000
const NAMES = ['alice', 'bob']

// Every input is a new number, so a lost, doubled or reordered one shows in the diary.
const ticks = { ...diaryGame, input: v.number(), heading: undefined }
const turns = { ...ticks, tickMs: undefined }
const viewFor = (state, seat) => ({ ...state, [seat === 'A' ? 'B' : 'A']: [] })
const GAMES = {
  ticks,
  turns,
  'ticks with secrets': { ...ticks, viewFor },
  'turns with secrets': { ...turns, viewFor },
}

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)

beforeEach(() => vi.useFakeTimers({ now: 1_800_000_000_000 }))
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

/** Two players who keep entering inputs while things go wrong around them. */
class Chaos {
  log = []
  /** The present page of each device, and every page that either has had. */
  pages = []
  allPages = []
  sent = { A: [], B: [] }
  #inputs = 0

  constructor(game, seed) {
    this.random = prng.create(seed)
    this.players = new Players([{ game }])
  }

  async load(index) {
    const page = await this.players.sit(NAMES[index], NAMES[1 - index], {
      storage: this.pages[index]?.storage,
      startsAt: prng.int32(this.random, 0, 1_000_000),
      rate: prng.oneOf(this.random, [0.999, 1, 1.001]),
    })
    this.pages[index] = page
    this.allPages.push(page)
  }

  /** Nobody enters an input while their last one waits, as a full queue or a countdown may replace that one. */
  async play(ms) {
    for (let left = ms; left > 0; left -= 150) {
      for (const { view, controls } of this.pages) {
        const { phase, seat, pending } = view() ?? {}
        if (phase !== 'playing' || pending[seat].length > 0 || prng.int32(this.random, 0, 2) > 0) continue
        this.sent[seat].push(++this.#inputs)
        controls.send(seat, this.#inputs)
      }
      await pass(Math.min(left, 150))
    }
  }

  async mishap() {
    const { network } = this.players
    const index = prng.int32(this.random, 0, 1)
    const { host, controls } = this.pages[index]
    const ms = prng.oneOf(this.random, [5, 60, 300, 900, 1400, 2500, 5000])
    const during = async (set) => {
      set(true)
      await this.play(ms)
      set(false)
    }
    const mishaps = {
      cut: () => during((on) => (host.cutOff = on)),
      hide: () => during((on) => controls.setShown(!on)),
      pause: () => during((on) => (on ? controls.pause() : controls.resume())),
      'restart the server': () => during((on) => network.setServerUp(!on)),
      'toggle the direct path': () => (network.directBlocked = !network.directBlocked),
      'change the latency': () => (network.latencyMs = prng.oneOf(this.random, [1, 10, 40, 120, 300])),
      crash: async () => {
        host.crash()
        await pass(ms)
        await this.load(index)
      },
      'crash both': async () => {
        for (const page of this.pages) page.host.crash()
        await this.load(index)
        await pass(ms)
        await this.load(1 - index)
      },
    }
    const name = prng.oneOf(this.random, Object.keys(mishaps))
    const afterMs = prng.oneOf(this.random, [0, 30, 400, 2200, 4000])
    this.log.push(`${name} (${NAMES[index]}, ${ms} ms), then play for ${afterMs} ms`)
    await mishaps[name]()
    await this.play(afterMs)
  }
}

function expectOneHistory(game, pages) {
  const states = new Map()
  const latest = new Map()
  const expectSame = (key, value) => {
    expect(JSON.stringify(value), key).toBe(states.get(key) ?? JSON.stringify(value))
    states.set(key, JSON.stringify(value))
  }
  for (const { id, shown, published } of pages) {
    for (const board of published) expectSame(`published tick ${board.tick}`, board)
    for (const { seat, state, tick, shownTick } of shown) {
      if (shownTick === tick) expectSame(`tick ${tick} as ${game.viewFor ? seat : 'both'} saw it`, state)
      expect(tick, `the tick on ${id}`).toBeGreaterThanOrEqual(latest.get(id) ?? 0)
      latest.set(id, tick)
    }
  }
}

test.for(Object.keys(GAMES).flatMap((kind) => SEEDS.map((seed) => [kind, seed])))(
  'a game of %s resumes after mishaps with one history and every input once (seed %i)',
  { timeout: 30_000 },
  async ([kind, seed], { onTestFailed }) => {
    seedCrypto(seed)
    const chaos = new Chaos(GAMES[kind], seed)
    const { pages, sent, log, players } = chaos
    onTestFailed(() => console.error([`Seed ${seed}, a game of ${kind}:`, ...log].join('\n  ')))

    for (const index of NAMES.keys()) await chaos.load(index)
    await pass(1000)
    pages[0].controls.takeSeat({ game: 'diary', options: { ticks: 1_000_000 }, seat: 'A' })
    await chaos.play(3000)
    for (let count = 0; count < MISHAPS; count++) await chaos.mishap()

    players.network.latencyMs = 10
    await pass(RECOVERY_MS)
    expect(pages.map(({ controls }) => controls.fault())).toEqual([null, null])
    expect(pages.map(({ view }) => view().pauseCause ?? view().phase)).toEqual(['playing', 'playing'])
    const resumedAt = pages[1].view().tick
    await chaos.play(3000)
    await pass(1000)
    expect(pages[1].view().tick).toBeGreaterThan(resumedAt)

    expectOneHistory(GAMES[kind], chaos.allPages)
    for (const { seat, state } of pages.map(({ view }) => view())) {
      expect(sent[seat].length).toBeGreaterThan(0)
      expect(state[seat].map(([, input]) => input)).toEqual(sent[seat])
    }

    pages[1].controls.leave()
    await pass(1000)
    for (const { game, recording, tick, seat, state } of pages.map(({ view }) => view()))
      expect(rebuild(game, recording).stateAt(tick)[seat]).toEqual(state[seat])
  },
)
