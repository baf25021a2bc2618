import * as v from 'valibot'
import { Listeners } from '../base/listeners.ts'
import type { Contact, InternalGroup } from '../group/internal.ts'
import type { KeyValues } from '../store/types.ts'
import { otherSeat, type BySeat, type Json, type Playable, type Seat } from './game.ts'
import { Match, type DeviceState } from './match.ts'
import {
  attach,
  MatchStore,
  readAttachment,
  readMatch,
  readSeat,
  STORE_NAME,
  writeMatch,
} from './records/match-store.ts'
import type { MatchRecord } from './records/schemas.ts'
import { addResult } from './records/tally.ts'
import type { GameChoice, Lineup, MatchControls, MatchView } from './view.ts'

export interface MatchSettings {
  readonly group: InternalGroup
  /** Null for a device that plays by itself. */
  readonly partnerId: string | null
  readonly loadGame: (id: string) => Promise<Playable>
  /** Gives 32 random bits. */
  readonly random?: () => number
}

interface Stores {
  readonly shared: KeyValues
  /** The same as `shared` where that never leaves the device either. */
  readonly secrets: KeyValues
  readonly attachments: KeyValues
}

/** The match that the store names, from the moment it is seen. */
interface Current {
  readonly record: MatchRecord
  readonly seat: Seat
  readonly store: MatchStore
  /** Null while the game's rules load, and after a fault. */
  match: Match | null
  attachment: Uint8Array | null
}

function randomBits(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0
}

function sameView(a: MatchView | null, b: MatchView): boolean {
  const plain = (view: MatchView): string =>
    JSON.stringify({ ...view, game: null, state: null, previous: null, attachment: null, recording: null })
  const large = ['state', 'attachment', 'recording'] as const
  return a !== null && large.every((part) => a[part] === b[part]) && plain(a) === plain(b)
}

/** Follows the store from match to match, and runs the present one. */
export class Table implements Omit<MatchControls, 'finishAgainstBot'> {
  readonly #settings: MatchSettings
  readonly #stores: Stores
  readonly #listeners = new Listeners()
  readonly #subscriptions: (() => void)[]
  /** Settles when the rules of the latest match have loaded, or failed to. */
  loading: Promise<void> = Promise.resolve()
  #current: Current | null = null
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
        if (now?.caughtUp !== before?.caughtUp || now?.offsetMs !== before?.offsetMs) this.#update()
      }),
    ]
    this.#update()
  }

  readonly view = (): MatchView | null => this.#view
  readonly fault = (): Error | null => this.#fault
  readonly subscribe = this.#listeners.add

  readonly startHere = ({ lineup, ...choice }: GameChoice & { lineup: Lineup }): void => {
    this.#start({ ...this.#attach(choice), lineup, round: 0, results: [] }, 'A')
  }

  readonly takeSeat = ({ seat, ...choice }: GameChoice & { seat: Seat }): void => {
    this.#start({ ...this.#attach(choice), lineup: 'two-devices', round: 0, results: this.#results() }, seat)
  }

  readonly send = (seat: Seat, input: Json): void => this.#current?.match?.send(seat, input)
  readonly pause = (): void => this.#current?.store.setPausedBy(this.#current.seat)
  readonly resume = (): void => this.#current?.store.setPausedBy(null)
  readonly rematch = (): void => this.#current?.store.updateStatus(this.#current.seat, { rematch: true })

  readonly leave = (): void => {
    if (!this.#current) return
    const { record, store, seat } = this.#current
    const forfeits = record.lineup === 'two-devices' && !store.outcome()
    store.updateStatus(seat, { left: true, rematch: false, ...(forfeits && { forfeited: true }) })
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
    const id = to.#start({ ...current.record, lineup: 'bot', results: [] }, current.seat, current.record.seed)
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
      }
    } finally {
      this.#updating = false
    }
  }

  #followRecord(): void {
    const { group, loadGame } = this.#settings
    const { shared } = this.#stores
    const [record, seat] = [readMatch(shared), readSeat(shared, group.deviceId)]
    if (!record || !seat || record.id === this.#current?.record.id) return
    const current: Current = {
      record,
      seat,
      store: new MatchStore(shared, record.id),
      match: null,
      attachment: null,
    }
    this.#current?.match?.close()
    this.#current = current
    this.#fault = null
    this.loading = loadGame(record.game)
      .then((playable) => {
        current.match = this.#createMatch(current, playable)
        this.#update()
      })
      .catch((cause: unknown) => this.#fail(current, cause))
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
      players: this.#players(current),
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

    const agreed =
      store.status(seat).rematch &&
      (record.lineup !== 'two-devices' || (seat === 'A' && store.status('B').rematch))
    if (agreed) this.#start({ ...record, round: record.round + 1, results: this.#results() }, seat)
  }

  #readContact(): Contact | null {
    const { group, partnerId } = this.#settings
    return partnerId === null ? null : group.contact(partnerId, STORE_NAME)
  }

  #attach({ game, options, attachment }: GameChoice): Pick<MatchRecord, 'game' | 'options' | 'attachment'> {
    const { deviceId } = this.#settings.group
    const key = attachment ? attach(this.#stores.attachments, deviceId, this.#newId(), attachment) : null
    return { game, options, attachment: key }
  }

  #start(choice: Omit<MatchRecord, 'id' | 'seed'>, seat: Seat, seed?: number): string {
    const { group, partnerId, random = randomBits } = this.#settings
    const seats = new Map([[group.deviceId, seat]])
    if (partnerId !== null) seats.set(partnerId, otherSeat(seat))
    const id = this.#newId()
    writeMatch(this.#stores.shared, { ...choice, id, seed: seed ?? random() }, seats)
    return id
  }

  #newId(): string {
    return (this.#settings.random ?? randomBits)().toString(36)
  }

  /** Between two devices wins follow the device, whichever seat it takes. */
  #players({ seat }: Current): BySeat<string> {
    const { group, partnerId } = this.#settings
    if (partnerId === null) return { A: 'A', B: 'B' }
    return seat === 'A' ? { A: group.deviceId, B: partnerId } : { A: partnerId, B: group.deviceId }
  }

  #results(): MatchRecord['results'] {
    if (!this.#current) return []
    const { record, store } = this.#current
    return addResult(record.results, record.game, store.outcome(), this.#players(this.#current))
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
