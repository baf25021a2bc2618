import * as v from 'valibot'
import { Listeners } from '../base/listeners.ts'
import type { Contact, InternalGroup } from '../group/internal.ts'
import { findPlayer, type Company } from './company.ts'
import { bySeat, otherSeat, SEATS, type BySeat, type Json, type Playable, type Seat } from './game.ts'
import { Match, type DeviceState } from './match.ts'
import {
  attach,
  MatchStore,
  readAttachment,
  readMatch,
  readSeat,
  STORE_NAME,
  writeMatch,
  type DatedKeys,
} from './records/match-store.ts'
import type { MatchRecord, Seated } from './records/schemas.ts'
import { moveSeat, readSeats } from './records/seats.ts'
import { addResult, pairOf } from './records/tally.ts'
import type { GameChoice, Lineup, MatchControls, MatchView, Occupancy } from './view.ts'

export interface MatchSettings {
  readonly group: InternalGroup
  /** Null for a device that plays by itself. */
  readonly company: Company | null
  readonly loadGame: (id: string) => Promise<Playable>
  /** Gives 32 random bits. */
  readonly random?: () => number
}

interface Stores {
  readonly shared: DatedKeys
  /** The same as `shared` where that never leaves the device either. */
  readonly secrets: DatedKeys
  readonly attachments: DatedKeys
}

/** The match that the store names, whoever plays it. */
interface Stored {
  readonly record: MatchRecord
  readonly store: MatchStore
  /** Null unless it is between two devices. */
  readonly seats: BySeat<Seated> | null
}

/** That match, for as long as this device has a seat in it. */
interface Current {
  readonly record: MatchRecord
  readonly seat: Seat
  readonly store: MatchStore
  /** Null while the game's rules load, and after a fault. */
  match: Match | null
  attachment: Uint8Array | null
}

export function randomBits(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0
}

/** Between two devices wins follow the person, whichever seat and device they take. */
function playersIn(seats: BySeat<Seated> | null | undefined): BySeat<string> {
  return bySeat((seat) => seats?.[seat].person ?? seat)
}

function sameView(a: MatchView | null, b: MatchView): boolean {
  const plain = (view: MatchView): string =>
    JSON.stringify({ ...view, game: null, state: null, previous: null, attachment: null, recording: null })
  const large = ['state', 'attachment', 'recording'] as const
  return a !== null && large.every((part) => a[part] === b[part]) && plain(a) === plain(b)
}

/** Follows the store from match to match, and runs the present one. */
export class Table implements Omit<MatchControls, 'finishAgainstBot' | 'seating' | 'close'> {
  readonly #settings: MatchSettings
  readonly #stores: Stores
  readonly #listeners = new Listeners()
  readonly #subscriptions: (() => void)[]
  /** Settles when the rules of the latest match have loaded, or failed to. */
  loading: Promise<void> = Promise.resolve()
  #stored: Stored | null = null
  #current: Current | null = null
  #occupancy: Occupancy | null = null
  /** A match whose seat another device of this person's was seen to play. Only its user moves that seat here. */
  #yielded: string | null = null
  #view: MatchView | null = null
  #fault: Error | null = null
  /** As the match last saw it. */
  #contact: Contact | null = null
  #shown = false
  #stopWaiting = (): void => {}
  #updating = false
  #stale = false
  #closed = false

  constructor(settings: MatchSettings, stores: Stores) {
    this.#settings = settings
    this.#stores = stores
    this.#subscriptions = [
      stores.shared.subscribe(this.#update),
      stores.attachments.subscribe(this.#update),
      stores.secrets.subscribe(({ local }) => {
        // A slow disk may deliver the secrets after the match was given up for want of them.
        if (this.#fault && !local) this.#current = null
        this.#update()
      }),
      settings.group.subscribe(() => {
        const [before, now] = [this.#contact, this.#readContact()]
        const same = now?.caughtUp === before?.caughtUp && now?.offsetMs === before?.offsetMs
        if (!same || !this.#current) this.#update()
      }),
      ...(settings.company ? [settings.company.subscribe(this.#update)] : []),
    ]
    this.#update()
  }

  readonly view = (): MatchView | null => this.#view
  readonly fault = (): Error | null => this.#fault
  readonly occupancy = (): Occupancy | null => this.#occupancy
  readonly subscribe = this.#listeners.add

  readonly startHere = ({ lineup, ...choice }: GameChoice & { lineup: Lineup }): void => {
    this.#start({ ...this.#attach(choice), lineup, round: 0, results: [] }, 'A')
  }

  readonly takeSeat: MatchControls['takeSeat'] = ({ seat, rival, ...choice }) => {
    const { company, group } = this.#settings
    const theirs = company && this.#seatFor(company, rival)
    if (!theirs) return
    const ours = { person: company.person, device: group.deviceId }
    const seats = bySeat((each) => (each === seat ? ours : theirs))
    this.#start({ ...this.#attach(choice), lineup: 'two-devices', round: 0, ...this.#carriedTo(seats) }, seat)
  }

  readonly takeOver = (): void => {
    const [stored, seat] = [this.#stored, this.#seatElsewhere()]
    if (!stored?.seats || !seat) return
    const { deviceId } = this.#settings.group
    moveSeat(this.#stores.shared, stored.record.id, seat, stored.seats[seat].device, deviceId)
  }

  readonly send = (seat: Seat, input: Json): void => this.#current?.match?.send(seat, input)
  readonly pause = (): void => this.#current?.store.setPausedBy(this.#current.seat)
  readonly resume = (): void => this.#current?.store.setPausedBy(null)
  readonly rematch = (): void => this.#current?.store.askRematch(this.#current.seat)
  readonly declineRematch = (): void => this.#current?.store.declineRematch(this.#current.seat)

  readonly leave = (): void => {
    if (!this.#current) return
    const { record, store, seat } = this.#current
    const forfeits = record.lineup === 'two-devices' && !store.outcome()
    store.updateStatus(seat, {
      left: true,
      rematch: false,
      ...(forfeits && { forfeited: true, shown: false }),
    })
  }

  readonly setShown = (shown: boolean): void => {
    this.#shown = shown
    this.#update()
  }

  readonly close = (): void => {
    this.setShown(false)
    this.#closed = true
    this.#stopWaiting()
    for (const unsubscribe of this.#subscriptions) unsubscribe()
  }

  /** Moves the present match to a table of this device's own, where a bot takes the partner's seat. */
  handOver(to: Table): void {
    const [current, board] = [this.#current, this.#current?.match?.wholeBoard()]
    if (!current || !board || !this.#view?.canFinishAgainstBot) return
    const { game, options, round, attachment, seed } = current.record
    const id = to.#start({ game, options, round, attachment, lineup: 'bot', results: [] }, current.seat, seed)
    const store = new MatchStore(to.#stores.shared, id)
    void store.publish(board, null)
    current.match?.copyLogTo(store)
    // Only then, so that no screen sees a moment with neither match.
    void to.loading.then(() => current.store.updateStatus(current.seat, { left: true, abandoned: true }))
  }

  /** Our own writes call this again from within, so it loops rather than nests. */
  readonly #update = (): void => {
    this.#stale = true
    if (this.#updating || this.#closed) return
    this.#updating = true
    try {
      while (this.#stale) {
        this.#stale = false
        this.#followRecord()
        this.#advance()
        this.#followOccupancy()
      }
    } finally {
      this.#updating = false
    }
  }

  #followRecord(): void {
    const { group, company, loadGame } = this.#settings
    const { shared } = this.#stores
    const record = readMatch(shared)
    if (!record) return
    const paired = record.lineup === 'two-devices'
    const seats = paired && company ? readSeats(shared, record, company) : null
    const store = new MatchStore(shared, record.id)
    this.#stored = { record, store, seats }
    const seat = paired
      ? SEATS.find((each) => seats?.[each].device === group.deviceId)
      : readSeat(shared, group.deviceId)
    const before = this.#current
    if (record.id === before?.record.id && seat === before.seat) return
    before?.match?.close()
    if (!seat) {
      this.#current = null
      if (record.id === before?.record.id) this.#yielded = record.id
      const wasShown = this.#view ?? this.#fault
      this.#fault = null
      if (wasShown) this.#show(null)
      return this.#claimEmptySeat()
    }
    const current: Current = { record, seat, store, match: null, attachment: null }
    this.#current = current
    this.#fault = null
    this.loading = loadGame(record.game)
      .then((playable) => {
        current.match = this.#createMatch(current, playable)
        this.#update()
      })
      .catch((cause: unknown) => this.#fail(current, cause))
  }

  /** This person's seat in the unfinished match, if another device has it. */
  #seatElsewhere(): Seat | undefined {
    const { seats, store } = this.#stored ?? {}
    if (!seats || this.#current || store?.outcome()) return undefined
    return SEATS.find((seat) => seats[seat].person === this.#settings.company?.person)
  }

  /** A device that arrives to find its person's seat empty takes it, once it has the rival's copy of the match. */
  #claimEmptySeat(): void {
    const { group, company } = this.#settings
    const [stored, seat] = [this.#stored, this.#seatElsewhere()]
    if (!company || !stored?.seats || !seat) return
    if (group.showsSign(stored.seats[seat].device, STORE_NAME)) this.#yielded = stored.record.id
    const { devices = [] } = findPlayer(company, stored.seats[otherSeat(seat)].person) ?? {}
    const level = devices.some((device) => group.contact(device, STORE_NAME)?.caughtUp)
    if (level && this.#yielded !== stored.record.id) this.takeOver()
  }

  #followOccupancy(): void {
    const { group } = this.#settings
    const { record, store, seats } = this.#stored ?? {}
    const attends = (seat: Seat, { device }: Seated): boolean =>
      (device === group.deviceId || group.showsSign(device, STORE_NAME)) && !!store?.status(seat).shown
    const occupancy: Occupancy | null =
      record && seats && !store?.outcome()
        ? {
            id: record.id,
            game: record.game,
            players: playersIn(seats),
            attended: SEATS.every((seat) => attends(seat, seats[seat])),
            ours: this.#current ? 'here' : this.#seatElsewhere() ? 'elsewhere' : null,
          }
        : null
    if (JSON.stringify(occupancy) === JSON.stringify(this.#occupancy)) return
    this.#occupancy = occupancy
    this.#listeners.emit()
  }

  #createMatch(current: Current, playable: Playable): Match {
    const { game } = playable
    const { shared, secrets } = this.#stores
    const createBot = playable.createBot?.bind(playable)
    const record = { ...current.record, options: v.parse(game.options, current.record.options) }
    return new Match({
      record,
      game,
      seat: current.seat,
      store: current.store,
      privateStore: secrets === shared ? current.store : new MatchStore(secrets, record.id),
      players: playersIn(this.#stored?.seats),
      createBot: createBot && (() => createBot(record.options)),
      newId: () => this.#newId(),
      wake: this.#update,
      fail: (cause) => this.#fail(current, cause),
    })
  }

  #advance(): void {
    const { group } = this.#settings
    const current = this.#current
    const contact = (this.#contact = this.#readContact())
    this.#stopWaiting()
    if (!current?.match) return
    const { match, store, record, seat } = current
    const now = group.clock.now()
    if (record.attachment) current.attachment ??= readAttachment(this.#stores.attachments, record.attachment)
    const device: DeviceState = { now, shown: this.#shown, contact, attachment: current.attachment }
    try {
      match.advance(device)
      const view = match.view(device)
      if (view && !sameView(this.#view, view)) this.#show(view)
    } catch (cause) {
      return this.#fail(current, cause)
    }
    const wakeAt = match.wakeAt(now)
    if (wakeAt !== null)
      this.#stopWaiting = group.clock.after(Math.max(1, Math.ceil(wakeAt - now)), this.#update)

    const seats = this.#stored?.seats
    const agreed =
      store.request(seat) === 'open' &&
      (!seats || (seat === 'A' && contact?.caughtUp && store.request('B') === 'open'))
    if (!agreed) return
    // Roles and first moves go by the round, so a restart plays the same one again.
    const round = record.round + (store.outcome() ? 1 : 0)
    this.#start({ ...record, round, ...this.#carriedTo(seats) }, seat)
  }

  #readContact(): Contact | null {
    const rival = this.#current && this.#stored?.seats?.[otherSeat(this.#current.seat)]
    return rival ? this.#settings.group.contact(rival.device, STORE_NAME) : null
  }

  /** Of the rival's devices, one that is at the table. */
  #seatFor(company: Company, rival: string | undefined): Seated | null {
    const others = company.people().filter(({ id, devices }) => id !== company.person && devices.length > 0)
    const player = rival === undefined ? others[0] : findPlayer(company, rival)
    if (!player || player.id === company.person) return null
    const present = player.devices.filter((id) => this.#settings.group.showsSign(id, STORE_NAME))
    const device = present.find((id) => id === rival) ?? present[0] ?? player.devices.at(-1)
    return device === undefined ? null : { person: player.id, device }
  }

  #attach({ game, options, attachment }: GameChoice): Pick<MatchRecord, 'game' | 'options' | 'attachment'> {
    const { deviceId } = this.#settings.group
    const key = attachment ? attach(this.#stores.attachments, deviceId, this.#newId(), attachment) : null
    return { game, options, attachment: key }
  }

  #start(choice: Omit<MatchRecord, 'id' | 'seed'>, seat: Seat, seed?: number): string {
    const { group, random = randomBits } = this.#settings
    const seats = new Map([[group.deviceId, seat]])
    if (choice.seats) seats.set(choice.seats[otherSeat(seat)].device, otherSeat(seat))
    const id = this.#newId()
    writeMatch(this.#stores.shared, { ...choice, id, seed: seed ?? random() }, seats)
    return id
  }

  #newId(): string {
    return (this.#settings.random ?? randomBits)().toString(36)
  }

  /** What the next match's record takes over from the stored one: every pair's results, the latest included. */
  #carriedTo(
    seats: BySeat<Seated> | null | undefined,
  ): Pick<MatchRecord, 'results' | 'otherResults' | 'seats'> {
    const stored = this.#stored
    const before = playersIn(stored?.seats ?? seats)
    const latest = stored
      ? addResult(stored.record.results, stored.record.game, stored.store.outcome(), before)
      : []
    if (!seats) return { results: latest }
    const all = { ...stored?.record.otherResults, ...(latest.length > 0 && { [pairOf(before)]: latest }) }
    const { [pairOf(playersIn(seats))]: results = [], ...otherResults } = all
    return { results, otherResults, seats }
  }

  #fail(current: Current, cause: unknown): void {
    if (current !== this.#current) return
    current.match?.close()
    current.match = null
    current.store.updateStatus(current.seat, { shown: false })
    const reason = cause instanceof Error ? cause.message : String(cause)
    const error = new Error(`This match of ${current.record.game} cannot be shown: ${reason}`, { cause })
    this.#fault = Object.assign(error, { code: 'BAD_MATCH' })
    this.#show(null)
  }

  #show(view: MatchView | null): void {
    this.#view = view
    this.#listeners.emit()
  }
}
