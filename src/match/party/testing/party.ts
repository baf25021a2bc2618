import * as prng from 'lib0/prng'
import * as v from 'valibot'
import { expect, vi } from 'vitest'
import { memoryStorage } from '../../../store/storage/memory.ts'
import type { StoreStorage } from '../../../store/storage/storage.ts'
import { companyOf, diaryGame, Players, type Player } from '../../../testing/players.ts'
import { seedCrypto } from '../../../testing/seed-crypto.ts'
import { seatsOf, type Game, type PlayerCount } from '../../game.ts'
import { rebuild } from '../../replay.ts'

export const TICK_MS = 250
/** What a bot enters. People enter a new positive number each time, so a lost or doubled input shows in the diary. */
export const BOT_INPUT = 0
const DAY_MS = 24 * 3600_000

export const numbersGame = {
  ...diaryGame,
  input: v.number(),
  heading: undefined,
  tickMs: () => TICK_MS,
} as Game

export const pass = (ms: number): Promise<unknown> => vi.advanceTimersByTimeAsync(ms)

interface PartySettings {
  /** They are named after their seats, and watchers W and X. */
  readonly people: number
  readonly watchers?: number
  readonly seed?: number
  readonly game?: Game
}

/** A room on a simulated network, which checks what must always hold at every write and every view. */
export class Party {
  readonly players: Players
  readonly random: prng.PRNG
  readonly people: readonly string[]
  readonly names: readonly string[]
  /** The present page of each device. */
  readonly pages: Record<string, Player> = {}
  readonly breaches: string[] = []
  /** Of every tick that a host has published, by `match/term`. */
  readonly terms = new Map<
    string,
    { readonly page: Player; readonly first: number; tick: number; frame: string }
  >()
  /** Called when a page has published a tick, before anyone else can hear of it. */
  onPublish: (name: string, tick: number) => void = () => {}
  /** A write takes up to this long to reach the disk, and a crash loses it until then. */
  diskMs = 0
  watchersMayPlay = false
  readonly #disks: Record<string, StoreStorage> = {}
  readonly #dead = new Set<Player>()
  readonly #game: Game
  readonly #skews: Record<string, number>
  readonly #results = new Map<string, string>()
  readonly #advanced = new Map<string, number>()
  #inputs = 0

  constructor({ people, watchers = 0, seed = 1, game = numbersGame }: PartySettings) {
    seedCrypto(seed)
    this.random = prng.create(seed)
    this.#game = game
    const createBot = () => (state: unknown) => ((state as { tick: number }).tick % 3 ? null : BOT_INPUT)
    this.players = new Players([{ game, createBot }])
    this.players.network.logging = false
    this.players.network.random = () => prng.real53(this.random)
    this.people = seatsOf(people)
    this.names = [...this.people, ...['W', 'X', 'Y', 'Z'].slice(0, watchers)]
    // The first host's clock is the fastest, so its stale writes would win by their stamps.
    this.#skews = Object.fromEntries(this.names.map((name, at) => [name, DAY_MS * (1 - (at % 3))]))
  }

  page(name: string): Player {
    const page = this.pages[name]
    if (!page) throw new Error(`${name} has not arrived`)
    return page
  }

  /** Also after a crash, with what its disk holds. */
  async load(name: string): Promise<void> {
    const others = this.names.filter((other) => other !== name).map((other) => [`device-${other}`] as const)
    const page = { isDead: false }
    const player = await this.players.sit(name, companyOf([`device-${name}`], ...others), {
      storage: this.#slowly((this.#disks[name] ??= memoryStorage()), page),
      startsAt: prng.int32(this.random, 0, 1_000_000),
      rate: prng.oneOf(this.random, [0.999, 1, 1.001]),
      now: () => Date.now() + (this.#skews[name] ?? 0),
    })
    const crash = player.host.crash.bind(player.host)
    player.host.crash = () => {
      page.isDead = true
      this.#dead.add(player)
      crash()
    }
    this.pages[name] = player
    player.store.subscribe(({ local, inserted, updated }) => {
      if (!local || page.isDead) return
      if (!this.people.includes(name) && !this.watchersMayPlay)
        this.breaches.push(`The watcher ${name} wrote to the store`)
      for (const key of [...inserted, ...updated])
        if (key.startsWith('frame/')) this.#checkFrame(name, player, key)
    })
    player.controls.subscribe(() => page.isDead || this.#checkView(name, player))
  }

  async start(ticks: number, players: PlayerCount = this.people.length as PlayerCount): Promise<void> {
    for (const name of this.names) if (!this.pages[name]) await this.load(name)
    await pass(1000)
    for (const seat of seatsOf(this.people.length)) this.page(seat).controls.seating.sit(seat, null)
    await this.until(() => this.people.every((seat) => this.page('A').controls.seating.offers()[seat as 'A']))
    this.page('A').controls.startSeated({ game: 'diary', options: { ticks }, players })
    await this.untilPlaying(this.names)
  }

  /** Nobody enters an input while their last one waits, as a full queue may replace that one. */
  async play(ms: number): Promise<void> {
    for (let left = ms; left > 0; left -= 100) {
      for (const { view, controls } of Object.values(this.pages).filter((page) => !this.#dead.has(page))) {
        const shown = view()
        if (shown?.phase !== 'playing' || !shown.seat || shown.pending[shown.seat].length > 0) continue
        if (prng.int32(this.random, 0, 7) === 0) controls.send(shown.seat, ++this.#inputs)
      }
      await pass(Math.min(left, 100))
      expect(this.breaches).toEqual([])
    }
  }

  /** Resolves to how long it took. */
  async until(holds: () => unknown, withinMs = 30_000): Promise<number> {
    const from = Date.now()
    while (!holds()) {
      if (Date.now() - from > withinMs)
        throw new Error(`Still waiting after ${withinMs} ms:\n${this.describe()}`)
      await this.play(100)
    }
    return Date.now() - from
  }

  /** Until each of them has seen a new tick. */
  untilPlaying(names: Iterable<string>, withinMs?: number): Promise<number> {
    const from = new Map<string, number>()
    const hasTicked = (name: string): boolean => {
      const { phase, tick = 0 } = this.page(name).view() ?? {}
      if (phase !== 'playing' || !from.has(name)) from.set(name, tick)
      return tick > (from.get(name) ?? 0)
    }
    return this.until(() => [...names].map(hasTicked).every(Boolean), withinMs)
  }

  /** Each text names devices that still reach each other. With none, all is mended. */
  split(...sides: string[]): void {
    const together = (a: unknown, b: unknown): boolean =>
      sides.some((side) =>
        [a, b].every((host) => side.split('').some((name) => this.pages[name]?.host === host)),
      )
    this.players.network.severed = (a, b) => sides.length > 0 && a !== b && !together(a, b)
  }

  /** Plays to the end, where those devices must have one result, and a recording that leads to it. */
  async finish(names: Iterable<string> = this.names, withinMs = 120_000): Promise<void> {
    const views = (): ReturnType<Player['view']>[] => [...names].map((name) => this.page(name).view())
    await this.until(() => views().every((view) => view?.phase === 'over'), withinMs)
    for (const view of views()) {
      if (!view?.recording) throw new Error('A device has no recording')
      const last = rebuild(this.#game, view.recording).stateAt(view.recording.ticks)
      expect(last).toEqual(view.state)
      expect(view.outcome).toMatchObject(this.#game.outcome(last) ?? { reason: 'a result' })
      for (const seat of view.seats) {
        const inputs = (last as Record<string, [number, number][]>)[seat]?.map(([, input]) => input) ?? []
        const entered = inputs.filter((input) => input !== BOT_INPUT)
        expect(entered, `the inputs of ${seat}`).toEqual([...new Set(entered)].sort((a, b) => a - b))
      }
    }
  }

  describe(): string {
    const line = (name: string): string => {
      const { phase, tick, pauseCause, awaited, bots } = this.pages[name]?.view() ?? {}
      const fault = this.pages[name]?.controls.fault()?.message
      return `${name}: ${JSON.stringify({ phase, tick, pauseCause, awaited, bots, fault })}`
    }
    return [...this.names.map(line), `terms: ${[...this.terms.keys()].join(' ')}`].join('\n')
  }

  #slowly(disk: StoreStorage, page: { readonly isDead: boolean }): StoreStorage {
    const delay = (): Promise<void> =>
      new Promise((resolve) =>
        setTimeout(() => page.isDead || resolve(), this.diskMs && prng.int32(this.random, 0, this.diskMs)),
      )
    return {
      ...disk,
      async open(name) {
        const { stored, log } = await disk.open(name)
        return {
          stored,
          log: { close: () => log.close(), append: (rows) => delay().then(() => log.append(rows)) },
        }
      },
    }
  }

  #checkFrame(name: string, page: Player, key: string): void {
    const [, match = '', number] = key.split('/')
    const value = page.store.get(key) as number[]
    const [id, term, tick, frame] = [
      `${match}/${number}`,
      Number(number),
      value[1] ?? 0,
      JSON.stringify(value),
    ]
    const known = this.terms.get(id)
    if (!known) this.terms.set(id, { page, first: tick, tick, frame })
    else if (frame !== known.frame || known.page !== page) {
      if (known.page !== page) this.breaches.push(`Term ${term} has a second host, ${name}`)
      if (tick <= known.tick) this.breaches.push(`Term ${term} went from tick ${known.tick} to ${tick}`)
      const latest = this.#advanced.get(match) ?? 0
      if (term < latest) this.breaches.push(`Term ${term} advanced after term ${latest} had`)
      this.#advanced.set(match, Math.max(term, latest))
      Object.assign(known, { tick, frame })
    }
    this.onPublish(name, tick)
  }

  #checkView(name: string, page: Player): void {
    const view = page.view()
    const fault = page.controls.fault()
    if (fault) this.breaches.push(`${name}: ${fault.message}`)
    if (view?.lineup !== 'party') return
    const result = JSON.stringify([view.outcome, view.tick, view.state])
    const first = this.#results.get(view.id)
    if (view.outcome && !first) this.#results.set(view.id, result)
    else if (view.outcome && result !== first)
      this.breaches.push(`${name} shows a second result, at tick ${view.tick}`)
  }
}
