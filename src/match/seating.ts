import { Listeners } from '../base/listeners.ts'
import type { InternalGroup } from '../group/internal.ts'
import type { KeyValues } from '../store/types.ts'
import { bySeat, SEATS, type BySeat, type Seat } from './game.ts'
import { read, STORE_NAME, write } from './records/match-store.ts'
import { Offer } from './records/schemas.ts'
import type { GameChoice, SeatingControls } from './view.ts'

/**
 * Who has sat down for the next match, in a room of more than two. A seat counts only while its device is at the
 * table, so nobody who has gone keeps one.
 */
export class Seating implements SeatingControls {
  readonly #group: InternalGroup
  readonly #store: KeyValues
  readonly #listeners = new Listeners()
  readonly #subscriptions: (() => void)[]
  #offers: BySeat<Offer | null> = bySeat(() => null)

  constructor(group: InternalGroup, store: KeyValues) {
    this.#group = group
    this.#store = store
    this.#subscriptions = [store.subscribe(this.#update), group.subscribe(this.#update)]
    // A page that was killed had no time to.
    this.stand()
    this.#update()
  }

  readonly offers = (): BySeat<Offer | null> => this.#offers
  readonly subscribe = this.#listeners.add

  readonly sit = (seat: Seat, choice: GameChoice | null): void => {
    const device = this.#group.deviceId
    const serial = Math.max(...SEATS.map((each) => this.#offers[each]?.choice?.serial ?? 0)) + 1
    const chosen = choice && {
      game: choice.game,
      options: choice.options,
      ...(choice.players && { players: choice.players }),
      hasFile: !!choice.attachment,
      serial,
    }
    void write(this.#store, (writes) => {
      for (const other of SEATS) if (other !== seat && this.#holds(other)) writes.delete(`${other}_Offer`)
      writes.put(`${seat}_Offer`, { device, choice: chosen })
    })
  }

  readonly stand = (): void => {
    for (const seat of SEATS)
      if (this.#holds(seat)) void write(this.#store, (writes) => writes.delete(`${seat}_Offer`))
  }

  close(): void {
    this.stand()
    for (const unsubscribe of this.#subscriptions) unsubscribe()
  }

  #holds(seat: Seat): boolean {
    return read(this.#store, `${seat}_Offer`, Offer)?.device === this.#group.deviceId
  }

  readonly #update = (): void => {
    const offers = bySeat((seat) => {
      const offer = read(this.#store, `${seat}_Offer`, Offer)
      return offer && (this.#holds(seat) || this.#group.showsSign(offer.device, STORE_NAME)) ? offer : null
    })
    if (JSON.stringify(offers) === JSON.stringify(this.#offers)) return
    this.#offers = offers
    this.#listeners.emit()
  }
}
