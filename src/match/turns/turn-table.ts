import * as v from 'valibot'
import { Listeners } from '../../base/listeners.ts'
import type { KeyValues } from '../../store/types.ts'
import type { Company } from '../company.ts'
import { byPair, type ByPair, type GameOfTurns, type Json, type PairSeat, type Seat } from '../game.ts'
import { write } from '../records/match-store.ts'
import { mergeStandings, standingsOfPair } from '../records/standings.ts'
import { randomBits } from '../starter.ts'
import { unlessSame } from '../unchanged.ts'
import { isValid } from '../validate.ts'
import type { MatchView, SeatControls, Standing } from '../view.ts'
import { between, givesWay, pressing, prospectOf, resultsOf, turnGameReader } from './fold.ts'
import type { Prospect, TurnGame } from './fold.ts'
import { Dated, moveKey, readHeaders, type Header, type Mark } from './records.ts'
import { viewOf } from './turn-view.ts'

/** A result that one of its players has not seen waits through this many later games. */
const MAX_UNSEEN_GAMES = 8
/** A key of no known game may have overtaken that game's own, so it is cleared only when it is old. */
const STRAY_KEY_MS = 30 * 24 * 3600_000

export interface TurnSettings {
  readonly store: KeyValues
  readonly deviceId: string
  readonly company: Company
  /** Each one's `step` returns the same state for an input that it ignores. */
  readonly games: readonly GameOfTurns[]
  /** As `Date.now`. */
  readonly now: () => number
  /** Gives 32 random bits. */
  readonly random?: () => number
}

export interface TurnEntry {
  readonly view: MatchView
  readonly prospect: Prospect | null
}

/** A room's games of turns as one person has them, of which one at a time is open on the screen. */
export class TurnTable implements SeatControls {
  readonly #settings: TurnSettings
  readonly #read: () => TurnGame[]
  readonly #listeners = new Listeners()
  readonly #subscriptions: (() => void)[]
  /** Put away during this visit, after which only the player opens them. */
  readonly #dismissed = new Set<string>()
  /** This person's. */
  #games: readonly TurnGame[] = []
  #entries: readonly TurnEntry[] = []
  #watchable: readonly MatchView[] = []
  #standings: readonly Standing[] = []
  #openId: string | null = null
  #shown = false

  constructor(settings: TurnSettings) {
    const { store, company, games } = settings
    this.#settings = settings
    this.#read = turnGameReader(store, company.person, games, 'all')
    this.#subscriptions = [store.subscribe(this.#update), company.subscribe(this.#update)]
    this.#update()
    this.#clearOldGames()
  }

  /** Every game of this person's that the store holds. The same array until something changes. */
  readonly entries = (): readonly TurnEntry[] => this.#entries
  /** The games between other people, which `open` also takes. */
  readonly watchable = (): readonly MatchView[] => this.#watchable
  readonly standings = (): readonly Standing[] => this.#standings
  readonly view = (): MatchView | null =>
    [...this.#entries.map(({ view }) => view), ...this.#watchable].find(
      ({ board }) => board.id === this.#openId,
    ) ?? null
  readonly subscribe = this.#listeners.add

  /** Opens the unfinished game with that person instead, if there is one. */
  start({
    game,
    options,
    seat,
    rival,
  }: {
    game: string
    options: Json
    seat: PairSeat
    rival: string
  }): void {
    const players = byPair((each) => (each === seat ? this.#settings.company.person : rival))
    this.#start({ game, options, players, round: 0 })
  }

  open(id: string): void {
    this.#openId = id
    this.#mark(this.#opened, { closedAt: null })
    this.#update()
  }

  readonly send = (seat: Seat, input: Json): void => {
    const { store, deviceId: device, now } = this.#settings
    const opened = this.#opened
    if (!opened?.seat || opened.seat !== seat || opened.outcome || !isValid(opened.game.input, input)) return
    const key = moveKey(opened.id, { number: opened.nextNumber, seat: opened.seat, device })
    void write(store, (writes) => writes.put(key, { input, time: now() }))
  }

  /** Needs no consent, since the rival may take days to give it. */
  readonly rematch = (): void => {
    const { outcome, header } = this.#opened ?? {}
    if (outcome && header) this.#start({ ...header, round: header.round + 1 })
  }

  /** Puts every board away. The games go on. */
  readonly leave = (): void => {
    const games = this.#games
    this.#openId = null
    for (const { id } of games) this.#dismissed.add(id)
    for (const game of games) if (this.#asksToOpen(game)) this.#mark(game, { closedAt: game.recording.ticks })
    this.#update()
  }

  readonly setShown = (shown: boolean): void => {
    this.#shown = shown
    this.#noteEndSeen()
  }

  // Such a game has no clock to stop, no request to answer, and no need of a bot.
  readonly pause = (): void => {}
  readonly resume = this.pause
  readonly declineRematch = this.pause
  readonly finishAgainstBot = this.pause

  close(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe()
  }

  get #opened(): TurnGame | undefined {
    return this.#games.find(({ id }) => id === this.#openId)
  }

  readonly #update = (): void => {
    const [before, all] = [this.#games, this.#read()]
    const standing = all.filter((game) => !givesWay(game, all))
    const games = (this.#games = standing.filter(({ seat }) => seat))
    const watched = standing.filter(({ seat }) => !seat)
    const opened = this.#opened
    // A rematch is offered on the result, but a game started in the lobby takes its place.
    const fresh = games.find(({ id, header }) => header.round === 0 && !before.some((game) => game.id === id))
    if (watched.some(({ id }) => id === this.#openId)) {
      if (fresh) this.#openId = fresh.id
    } else if (!opened) {
      const wanted = [...pressing(games), ...games].filter(({ id }) => !this.#dismissed.has(id))
      this.#openId = wanted.find((game) => this.#asksToOpen(game))?.id ?? null
    } else if (fresh && prospectOf(opened) === null) this.#openId = fresh.id
    const { company } = this.#settings
    this.#entries = games.map((game) => ({ view: viewOf(game, all, company), prospect: prospectOf(game) }))
    this.#watchable = watched.map((game) => viewOf(game, all, company))
    const pairs = all
      .map(({ header }) => between(all, header.players))
      .filter((pair, at) => pair[0] === all[at])
    const rows = pairs.flatMap((pair) =>
      pair[0] ? [standingsOfPair(resultsOf(pair), pair[0].header.players)] : [],
    )
    this.#standings = unlessSame(this.#standings, mergeStandings(...rows))
    this.#listeners.emit()
    this.#noteEndSeen()
  }

  /** Whether a player who comes to the room should find this board. */
  #asksToOpen(game: TurnGame): boolean {
    const [prospect, closedAt] = [prospectOf(game), (game.seat && game.marks[game.seat]?.closedAt) ?? null]
    if (prospect === 'result') return true
    if (closedAt !== null) return prospect === 'own-turn' && game.recording.ticks > closedAt
    return prospect !== null || between(this.#games, game.header.players)[0] === game
  }

  #noteEndSeen(): void {
    if (this.#shown && this.#opened?.outcome) this.#mark(this.#opened, { sawEnd: true })
  }

  #mark(game: TurnGame | undefined, changes: Partial<Omit<Mark, 'time'>>): void {
    if (!game?.seat) return
    const { store, company, now } = this.#settings
    const before = game.marks[game.seat] ?? { sawEnd: false, closedAt: null }
    const after = { ...before, ...changes }
    if (after.sawEnd === before.sawEnd && after.closedAt === before.closedAt) return
    void write(store, (writes) => writes.put(`mark/${game.id}/${company.person}`, { ...after, time: now() }))
  }

  #unfinished(players: ByPair<string>, game: string): TurnGame | undefined {
    return between(this.#games, players).find(({ outcome, header }) => !outcome && header.game === game)
  }

  #start({ game, options, players, round }: Pick<Header, 'game' | 'options' | 'players' | 'round'>): void {
    const { store, random = randomBits } = this.#settings
    const unfinished = this.#unfinished(players, game)
    if (unfinished) return this.open(unfinished.id)
    const pair = between(this.#read(), players)
    const header: Header = {
      game,
      options,
      players,
      round,
      seed: random(),
      number: (pair[0]?.header.number ?? 0) + 1,
      results: resultsOf(pair),
      counted: pair.filter(({ outcome }) => outcome).map(({ id }) => id),
    }
    const id = random().toString(36)
    void write(store, (writes) => writes.put(`game/${id}`, header))
    this.open(id)
    this.#clearOldGames()
  }

  #clearOldGames(): void {
    const { store, now } = this.#settings
    const games = this.#read()
    const old = games.filter((game) => {
      if (!game.seat) return false
      const { number = 0, counted = [] } = between(games, game.header.players)[0]?.header ?? {}
      const later = number - game.header.number
      if (game.recording.ticks === 0) return later > 0
      const seen = game.marks.A?.sawEnd && game.marks.B?.sawEnd
      return counted.includes(game.id) && (seen || later > MAX_UNSEEN_GAMES)
    })
    const known = new Set(readHeaders(store).map(([id]) => id))
    const keys = store.entries().filter(([key, value]) => {
      const id = key.split('/')[1] ?? ''
      if (known.has(id)) return old.some((game) => game.id === id)
      return v.is(Dated, value) && now() - value.time > STRAY_KEY_MS
    })
    if (keys.length > 0) void write(store, (writes) => keys.forEach(([key]) => writes.delete(key)))
  }
}
