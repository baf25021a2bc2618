import { Listeners } from '../base/listeners.ts'
import type { Contact } from '../group/internal.ts'
import { findPlayer } from './company.ts'
import { MatchError } from './errors.ts'
import { FixedHostMatch } from './fixed-host-match.ts'
import {
  bySeat,
  forSeats,
  PAIR,
  SEATS,
  seatsOf,
  type BySeat,
  type Json,
  type Playable,
  type Seat,
} from './game.ts'
import type { DeviceState, Match, MatchOptions } from './match.ts'
import { occupancyOf } from './occupancy.ts'
import { PartyMatch } from './party/party-match.ts'
import { PartyStore } from './party/party-store.ts'
import { readAttachment } from './records/attachments.ts'
import { MatchStore, readSeat, STORE_NAME, type DatedKeys } from './records/match-store.ts'
import { setupOf, type MatchRecord } from './records/schemas.ts'
import { moveSeat, peopleIn } from './records/seats.ts'
import { playersIn, readStoredMatch, standingsAfter, type StoredMatch } from './records/stored-match.ts'
import { Starter, type StarterSettings } from './starter.ts'
import { keepUnchanged, unlessSame } from './unchanged.ts'
import { parse } from './validate.ts'
import { isShared, type MatchControls, type MatchView, type Occupancy, type Standing } from './view.ts'

export interface MatchSettings extends StarterSettings {
  readonly loadGame: (id: string) => Promise<Playable>
}

interface Stores {
  readonly shared: DatedKeys & { saved(): Promise<unknown> }
  /** The same as `shared` where that never leaves the device either. */
  readonly secrets: DatedKeys
  readonly attachments: DatedKeys
}

/** The stored match, for as long as this device has the same seat in it, or watches it. */
interface Current {
  readonly record: MatchRecord
  readonly seat: Seat | null
  readonly store: MatchStore
  /** Null while the game's rules load, and after a fault. */
  match: Match | null
  attachment: Uint8Array | null
}

function sameContacts(a: BySeat<Contact | null>, b: BySeat<Contact | null>): boolean {
  return SEATS.every(
    (seat) => a[seat]?.caughtUp === b[seat]?.caughtUp && a[seat]?.offsetMs === b[seat]?.offsetMs,
  )
}

/** Follows the store from match to match, and runs the present one. */
export class Table implements Omit<
  MatchControls,
  'finishAgainstBot' | 'seating' | 'startHere' | 'takeSeat' | 'startSeated' | 'close'
> {
  readonly starter: Starter
  readonly #settings: MatchSettings
  readonly #stores: Stores
  readonly #listeners = new Listeners()
  readonly #subscriptions: (() => void)[]
  /** Settles when the rules of the latest match have loaded, or failed to. */
  loading: Promise<void> = Promise.resolve()
  #stored: StoredMatch | null = null
  #current: Current | null = null
  #occupancy: Occupancy | null = null
  #standings: readonly Standing[] = []
  /** A match whose seat another device of this person's was seen to play. Only its user moves that seat here. */
  #yielded: string | null = null
  #view: MatchView | null = null
  #fault: MatchError | null = null
  /** As the match last saw them. */
  #contacts: BySeat<Contact | null> = bySeat(() => null)
  #shown = false
  #stopWaiting = (): void => {}
  #updating = false
  #stale = false
  #closed = false

  constructor(settings: MatchSettings, stores: Stores) {
    this.#settings = settings
    this.#stores = stores
    this.starter = new Starter(settings, stores)
    this.#subscriptions = [
      stores.shared.subscribe(this.#update),
      stores.attachments.subscribe(this.#update),
      stores.secrets.subscribe(({ local }) => {
        // A slow disk may deliver the secrets after the match was given up for want of them.
        if (this.#fault && !local) this.#current = null
        this.#update()
      }),
      settings.group.subscribe(() => {
        if (!this.#current?.match || !sameContacts(this.#contacts, this.#readContacts())) this.#update()
      }),
      ...(settings.company ? [settings.company.subscribe(this.#update)] : []),
    ]
    this.#update()
  }

  readonly view = (): MatchView | null => this.#view
  readonly fault = (): MatchError | null => this.#fault
  readonly occupancy = (): Occupancy | null => this.#occupancy
  readonly standings = (): readonly Standing[] => this.#standings
  readonly subscribe = this.#listeners.add

  readonly takeOver = (): void => {
    const [stored, seat] = [this.#stored, this.#seatElsewhere()]
    const holder = seat && stored?.cast?.[seat]
    if (holder)
      moveSeat(this.#stores.shared, stored.record.id, seat, holder.device, this.#settings.group.deviceId)
  }

  readonly send = (seat: Seat, input: Json): void => this.#current?.match?.send(seat, input)
  readonly pause = (): void => this.#asPlayer((store, seat) => store.setPausedBy(seat))
  readonly resume = (): void => this.#asPlayer((store) => store.setPausedBy(null))
  readonly rematch = (): void => this.#asPlayer((store, seat) => store.askRematch(seat))
  readonly declineRematch = (): void => this.#asPlayer((store, seat) => store.declineRematch(seat))

  readonly leave = (): void =>
    this.#asPlayer((store, seat, { lineup }) => {
      const forfeits = isShared(lineup) && !store.outcome()
      store.updateStatus(seat, {
        left: true,
        rematch: false,
        ...(forfeits && { forfeited: true, shown: false }),
        ...(forfeits && lineup === 'party' && this.#current?.match?.needsEveryone && { wasNeeded: true }),
      })
    })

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

  /** Moves the present match to a table of this device's own, where bots take the other seats. */
  handOver(to: Table): void {
    const [current, board] = [this.#current, this.#current?.match?.wholeBoard()]
    if (!current?.seat || !board || !this.#view?.session.canFinishAgainstBot) return
    const { record, seat } = current
    const store = new MatchStore(to.#stores.shared, to.starter.againstBots(record, seat))
    void store.publish(board, null)
    current.match?.copyLogTo(store)
    // Only then, so that no screen sees a moment with neither match.
    void to.loading.then(() => current.store.updateStatus(seat, { left: true, abandoned: true }))
  }

  /** One who has left a party only watches it. */
  #asPlayer(act: (store: MatchStore, seat: Seat, record: MatchRecord) => void): void {
    const { record, store, seat } = this.#current ?? {}
    if (!record || !store || !seat || (record.lineup === 'party' && store.status(seat).left)) return
    act(store, seat, record)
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
        this.#followRoom()
      }
    } finally {
      this.#updating = false
    }
  }

  #followRecord(): void {
    const { group, company, loadGame } = this.#settings
    const { shared } = this.#stores
    const stored = readStoredMatch(shared, company)
    if (!stored) return
    const { record, store, cast } = (this.#stored = stored)
    const seat = isShared(record.lineup)
      ? (SEATS.find((each) => cast?.[each]?.device === group.deviceId) ?? null)
      : readSeat(shared, group.deviceId)
    const before = this.#current
    if (record.id !== before?.record.id || seat !== before.seat) {
      before?.match?.close()
      if (record.id === before?.record.id && before.seat) this.#yielded = record.id
      const current = seat || cast ? { record, seat, store, match: null, attachment: null } : null
      const isOutdated = this.#fault ?? (seat ? null : this.#view)
      this.#current = current
      this.#fault = null
      if (isOutdated) this.#show(null)
      if (current)
        this.loading = loadGame(record.game)
          .then((playable) => this.#begin(current, playable))
          .catch((cause: unknown) => this.#fail(current, cause))
    }
    if (!seat) this.#claimEmptySeat()
  }

  /** This person's seat in the unfinished match, if another device has it. */
  #seatElsewhere(): Seat | undefined {
    const { cast, store } = this.#stored ?? {}
    if (!cast || !store || this.#current?.seat) return undefined
    const seat = SEATS.find((each) => cast[each]?.person === this.#settings.company?.person)
    return seat && !store.outcome() && !store.status(seat).left ? seat : undefined
  }

  /** A device that arrives to find its person's seat empty takes it, once it has every rival's copy of the match. */
  #claimEmptySeat(): void {
    const { group, company } = this.#settings
    const [stored, seat] = [this.#stored, this.#seatElsewhere()]
    if (!company || !stored?.cast || !seat) return
    const { record, cast, store } = stored
    if (group.showsSign(cast[seat]?.device ?? '', STORE_NAME)) this.#yielded = record.id
    const isLevelWith = (rival: Seat): boolean => {
      const { devices = [] } = findPlayer(company, cast[rival]?.person ?? '') ?? {}
      return devices.some((device) => group.contact(device, STORE_NAME)?.caughtUp)
    }
    // One of them might otherwise be playing on with the seat's first device, which would then vote twice.
    const rivals = peopleIn(cast).filter((each) => each !== seat && !store.status(each).left)
    const level = rivals.length > 0 && rivals.every(isLevelWith)
    if (level && this.#yielded !== record.id) this.takeOver()
  }

  #followRoom(): void {
    const stored = this.#stored
    if (!stored || !this.#settings.company) return
    const ours = this.#seatElsewhere() ? 'elsewhere' : (this.#current?.seat ?? null)
    const [occupancy, standings] = [occupancyOf(stored, this.#settings.group, ours), standingsAfter(stored)]
    const before = [this.#occupancy, this.#standings]
    this.#occupancy = unlessSame(this.#occupancy, occupancy)
    this.#standings = unlessSame(this.#standings, standings)
    if (before[0] !== this.#occupancy || before[1] !== this.#standings) this.#listeners.emit()
  }

  #begin(current: Current, playable: Playable): void {
    if (current !== this.#current) return
    const { game } = playable
    const { record, seat, store } = current
    const { shared, secrets } = this.#stores
    const { players } = setupOf(record)
    if (players < game.players.min || players > game.players.max) throw new Error(`it is not for ${players}`)
    const options = parse(game.options, record.options, 'BAD_OPTION')
    const createBot = playable.createBot?.bind(playable)
    const cast = this.#stored?.cast
    const settings: MatchOptions = {
      record,
      options,
      game,
      seat,
      secrets,
      clock: this.#settings.group.clock,
      players: cast ? playersIn(cast) : forSeats(seatsOf(Math.max(players, PAIR.length)), (each) => each),
      createBot: createBot && (() => createBot(options)),
      newId: () => this.starter.newId(),
      wake: this.#update,
      fail: (cause) => this.#fail(current, cause),
    }
    current.match =
      store instanceof PartyStore
        ? new PartyMatch(settings, store, () => shared.saved())
        : new FixedHostMatch(settings, store, secrets === shared)
    this.#update()
  }

  #advance(): void {
    const { clock } = this.#settings.group
    const current = this.#current
    const contacts = (this.#contacts = this.#readContacts())
    this.#stopWaiting()
    if (!current?.match) return
    const { match, record, seat } = current
    const now = clock.now()
    if (record.attachment) current.attachment ??= readAttachment(this.#stores.attachments, record.attachment)
    const device: DeviceState = { now, shown: this.#shown, contacts, attachment: current.attachment }
    try {
      match.advance(device)
      // A write of our own has changed what there is to show.
      if (this.#stale) return
      const view = match.view(device)
      const next = view && keepUnchanged(this.#view, view)
      if (next && next !== this.#view) this.#show(next)
    } catch (cause) {
      return this.#fail(current, cause)
    }
    const wakeAt = match.wakeAt(now)
    if (wakeAt !== null) this.#stopWaiting = clock.after(Math.max(1, Math.ceil(wakeAt - now)), this.#update)
    if (seat && match.startsNext(device)) this.starter.again(seat)
  }

  #readContacts(): BySeat<Contact | null> {
    const { group } = this.#settings
    return bySeat((seat) => {
      const device = this.#stored?.cast?.[seat]?.device
      return device && device !== group.deviceId ? group.contact(device, STORE_NAME) : null
    })
  }

  #fail(current: Current, cause: unknown): void {
    if (current !== this.#current) return
    current.match?.close()
    current.match = null
    if (current.seat) current.store.updateStatus(current.seat, { shown: false })
    const reason = cause instanceof Error ? cause.message : String(cause)
    this.#fault = new MatchError(
      'BAD_MATCH',
      `This match of ${current.record.game} cannot be shown: ${reason}`,
      { cause },
    )
    this.#show(null)
  }

  #show(view: MatchView | null): void {
    this.#view = view
    this.#listeners.emit()
  }
}
