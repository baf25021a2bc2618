import * as v from 'valibot'
import { deriveName } from '../../base/keys.ts'
import { DeviceId } from '../../net/greeting.ts'
import type { Replica } from '../../store/replica.ts'
import { isStoreName } from '../options.ts'
import type { Secret } from '../secret.ts'
import { readAll, unawaited, type GroupState } from '../state.ts'
import type { Member } from '../types.ts'
import { Card, MAX_MEMBERS } from './card.ts'
import type { Notice } from './notice.ts'

/** A device writes its card again at an open this long after the last, which tells the others that it is in use. */
const CARD_FRESH_MS = 60 * 60_000

/** Named by a secret, so that no device can enter a roster of the time after its removal. */
function rosterOf({ key }: Secret): string {
  return deriveName(key, 'roster')
}

function carriedKey(next: Secret, store: string | undefined): string {
  return `carried/${rosterOf(next)}${store === undefined ? '' : `/${store}`}`
}

/**
 * Who belongs to a group, and which stores it has. The members' store is the group's own, and holds:
 *
 * | Key                    | Value                                                            |
 * |------------------------|------------------------------------------------------------------|
 * | `member/<roster>/<id>` | A device's card                                                  |
 * | `store/<name>`         | True                                                             |
 * | `carried/<roster>`     | True once the logs from before that roster's secret are copied   |
 * | the same, `/<store>`   | True once that store's is                                        |
 *
 * Any member can overwrite a card, so each device pins the first keys that it sees. The pins are its list of members.
 */
export class Roster {
  readonly #members: Replica
  readonly #state: GroupState
  readonly #now: () => number

  constructor(members: Replica, state: GroupState, now: () => number) {
    this.#members = members
    this.#state = state
    this.#now = now
  }

  /** The pinned keys, with the latest names. */
  pins(secret: Secret): Map<string, Card> {
    const cards = this.#cards(secret)
    const pins = readAll(this.#state.replica, `pin/${rosterOf(secret)}/`, Card)
    return new Map([...pins].map(([id, pin]) => [id, { ...pin, name: cards.get(id)?.name ?? pin.name }]))
  }

  list(secret: Secret): Omit<Member, 'path'>[] {
    const prefix = `member/${rosterOf(secret)}/`
    return Array.from(this.pins(secret), ([id, { name }]) => {
      const card = this.#members.describe(prefix + id)
      const opened = card?.writer === id ? Math.min(card.time, this.#now()) : 0
      return { id, name, lastSeen: Math.max(opened, this.#state.read(`seen/${id}`, v.number()) ?? 0) || null }
    })
  }

  /** Pins the new cards, and gives the roster a card for each pin, as for a member that was away at a removal. */
  tend(secret: Secret): void {
    if (!this.#state.replica.loaded() || !this.#members.loaded()) return
    const roster = rosterOf(secret)
    const [pins, cards] = [this.pins(secret), this.#cards(secret)]
    const unpinned = [...cards].filter(([id]) => !pins.has(id) && v.is(DeviceId, id))
    for (const [id, card] of unpinned.slice(0, Math.max(0, MAX_MEMBERS - pins.size)))
      this.#state.write(`pin/${roster}/${id}`, card)
    for (const [id, pin] of pins)
      if (!cards.has(id)) unawaited(this.#members.putDefault(`member/${roster}/${id}`, pin))
  }

  /** Writes this device's card, unless the roster has a fresh one that says the same. */
  enter(secret: Secret, deviceId: string, card: Card): void {
    const key = `member/${rosterOf(secret)}/${deviceId}`
    const isFresh = Math.abs(this.#now() - (this.#members.describe(key)?.time ?? 0)) < CARD_FRESH_MS
    if (!isFresh || JSON.stringify(this.#members.get(key)) !== JSON.stringify(card))
      unawaited(this.#members.put(key, card))
  }

  /** Keeps only the notice's members. Our own pins outrank the keys that it lists. */
  move(secret: Secret, next: Secret, { members }: Notice): void {
    const [pins, known] = [this.pins(secret), this.list(secret)]
    unawaited(
      this.#state.replica.transact((transaction) => {
        // The cards that tell when each last opened the group go with the old roster.
        for (const { id, lastSeen } of known) if (lastSeen !== null) transaction.put(`seen/${id}`, lastSeen)
        for (const { id, wrapped: _wrapped, ...card } of members)
          transaction.put(`pin/${rosterOf(next)}/${id}`, pins.get(id) ?? card)
      }),
    )
  }

  /** Drops what is left of a roster that has ended. */
  forget(secret: Secret): void {
    for (const [replica, kind] of [
      [this.#state.replica, 'pin'],
      [this.#members, 'member'],
    ] as const) {
      const entries = replica.entries(`${kind}/${rosterOf(secret)}/`)
      unawaited(replica.transact((transaction) => entries.forEach(([key]) => transaction.delete(key))))
    }
  }

  noteSeen(deviceId: string): void {
    this.#state.write(`seen/${deviceId}`, this.#now())
  }

  storeNames(): string[] {
    return [...readAll(this.#members, 'store/', v.literal(true)).keys()].filter(isStoreName)
  }

  addStore(name: string): void {
    if (this.#members.get(`store/${name}`) !== true) unawaited(this.#members.put(`store/${name}`, true))
  }

  isCarriedTo(next: Secret, store?: string): boolean {
    return this.#members.get(carriedKey(next, store)) === true
  }

  noteCarriedTo(next: Secret, store?: string): void {
    unawaited(this.#members.put(carriedKey(next, store), true))
  }

  #cards(secret: Secret): Map<string, Card> {
    return readAll(this.#members, `member/${rosterOf(secret)}/`, Card)
  }
}
