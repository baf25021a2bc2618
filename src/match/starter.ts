import type { InternalGroup } from '../group/internal.ts'
import { findPlayer, type Company } from './company.ts'
import { otherSeat, SEATS, seatsOf, type BySeat, type Seat } from './game.ts'
import { attach } from './records/attachments.ts'
import { STORE_NAME, writeMatch, type DatedKeys } from './records/match-store.ts'
import type { MatchRecord, Offer, Seated } from './records/schemas.ts'
import { mapSeats, peopleIn, type Cast } from './records/seats.ts'
import { carryOver, readStoredMatch, resultsAfter, type StoredMatch } from './records/stored-match.ts'
import type { GameChoice, MatchControls } from './view.ts'

export interface StarterSettings {
  readonly group: InternalGroup
  /** Null for a device that plays by itself. */
  readonly company: Company | null
  /** Gives 32 random bits. */
  readonly random?: () => number
}

interface Stores {
  readonly shared: DatedKeys
  readonly attachments: DatedKeys
}

export function randomBits(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0
}

/** Every way to write the next match's record, in place of the stored one. */
export class Starter {
  readonly #settings: StarterSettings
  readonly #stores: Stores

  constructor(settings: StarterSettings, stores: Stores) {
    this.#settings = settings
    this.#stores = stores
  }

  readonly here: MatchControls['startHere'] = ({ lineup, ...choice }) => {
    const players = choice.players && { players: choice.players }
    this.#write(
      { ...this.#attach(choice), ...players, ...carryOver(this.#stored(), null), lineup, round: 0 },
      'A',
    )
  }

  readonly withRival: MatchControls['takeSeat'] = ({ seat, rival, ...choice }) => {
    const { company, group } = this.#settings
    const theirs = company && this.#seatFor(company, rival)
    if (!theirs) return
    const ours = { person: company.person, device: group.deviceId }
    this.#withCast({ ...choice, players: 2 }, { [seat]: ours, [otherSeat(seat)]: theirs })
  }

  among(choice: GameChoice, offers: BySeat<Offer | null>): void {
    const { company } = this.#settings
    const cast: Partial<Record<Seat, Seated>> = {}
    for (const seat of seatsOf(choice.players ?? SEATS.length)) {
      const device = offers[seat]?.device
      const person = device && company && (findPlayer(company, device)?.id ?? device)
      // Nobody plays against their own other device.
      if (person && !Object.values(cast).some((other) => other.person === person))
        cast[seat] = { person, device }
    }
    if (peopleIn(cast).length > 0) this.#withCast(choice, cast)
  }

  /** A rematch or a restart. In a party bots take the seats of those who have left. */
  again(ownSeat: Seat): void {
    const stored = this.#stored()
    if (!stored) return
    const { record, store, cast } = stored
    // Roles and first moves go by the round, so a restart plays the same one again.
    const round = record.round + (store.outcome() ? 1 : 0)
    if (!cast) return void this.#write({ ...record, round, results: resultsAfter(stored) }, ownSeat)
    const isPair = record.lineup === 'two-devices'
    const seats = isPair ? cast : mapSeats(cast, (seated, seat) => (store.status(seat).left ? null : seated))
    this.#write({ ...record, ...carryOver(stored, isPair ? cast : null), round, seats }, null)
  }

  /** With the setup of another table's match. Returns the new one's id. */
  againstBots({ game, options, round, attachment, seed, players }: MatchRecord, ownSeat: Seat): string {
    const setup = { game, options, round, attachment, ...(players && { players }) }
    return this.#write({ ...setup, lineup: 'bot', results: [] }, ownSeat, seed)
  }

  newId(): string {
    return (this.#settings.random ?? randomBits)().toString(36)
  }

  #stored(): StoredMatch | null {
    return readStoredMatch(this.#stores.shared, this.#settings.company)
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
    const key = attachment ? attach(this.#stores.attachments, deviceId, this.newId(), attachment) : null
    return { game, options, attachment: key }
  }

  #withCast(choice: GameChoice, cast: Cast): void {
    const players = choice.players ?? (cast.D ? 4 : cast.C ? 3 : 2)
    const isPair = players === 2 && cast.A && cast.B
    const lineup = isPair ? ({ lineup: 'two-devices' } as const) : ({ lineup: 'party', players } as const)
    const carried = carryOver(this.#stored(), isPair ? cast : null)
    this.#write({ ...this.#attach(choice), ...lineup, ...carried, round: 0, seats: cast }, null)
  }

  /** `ownSeat` is for a match that this device plays by itself. */
  #write(next: Omit<MatchRecord, 'id' | 'seed'>, ownSeat: Seat | null, seed?: number): string {
    const { group, random = randomBits } = this.#settings
    const seats = new Map(ownSeat && [[group.deviceId, ownSeat]])
    for (const seat of SEATS) if (next.seats?.[seat]) seats.set(next.seats[seat].device, seat)
    const id = this.newId()
    writeMatch(this.#stores.shared, { ...next, id, seed: seed ?? random() }, seats)
    return id
  }
}
