import type { Cancel } from '../../base/clock.ts'
import { Listeners } from '../../base/listeners.ts'
import type { InternalGroup, SharedStore } from '../../group/internal.ts'
import { within } from '../../group/promises.ts'
import type { Store } from '../../group/types.ts'
import { hasCode } from '../../store/errors.ts'
import { followChat } from '../chat/receipts.ts'
import { CHAT_STORE, NOTES_STORE } from '../session/shared-stores.ts'
import { followTurns, TURNS_STORE, type Turn } from '../together/turns.ts'
import { spendInvite } from './invites.ts'
import { PEOPLE_STORE, readPeople, seedPeople, writeDevice, writeName, writeScreen } from './people-store.ts'
import { peopleOf, playingDevices, type People, type Person, type Presence } from './people.ts'
import { refreshRecords, type Records } from './records.ts'
import type { Room, StoredPerson } from './room.ts'

/** How long leaving waits for the others to be told. */
const FAREWELL_MS = 3000

/** What is on this tab's screen: this room, another one, or neither. */
export type Attention = 'waiting' | 'busy' | null

/** The stores that sync from any screen. The match's are opened by its table. */
export type RoomStores = Readonly<Record<'people' | 'chat' | 'notes' | 'turns', SharedStore>>

export const ROOM_STORES = [PEOPLE_STORE, CHAT_STORE, NOTES_STORE, TURNS_STORE]

/** Every change makes a new object. */
export interface RoomView {
  readonly room: Room
  readonly people: People
  readonly unread: number
  /** Of the room's game of turns, while one is unfinished and can go on. */
  readonly turn: Turn | null
}

/** One room in one tab: its open group, kept in step with the device's record of it. */
export class OpenRoom {
  readonly id: string
  /** Whose device this is. */
  readonly person: string
  readonly group: InternalGroup
  /** Null with a stranger. */
  readonly stores: RoomStores | null
  readonly #records: Records
  readonly #listeners = new Listeners()
  readonly subscribe = this.#listeners.add
  readonly #unsubscribe: Cancel[] = []
  #view: RoomView
  #turn: Turn | null = null
  #noted: Pick<Room, 'secret' | 'removed'> | undefined

  static async open(room: Room, group: InternalGroup, records: Records): Promise<OpenRoom> {
    if (room.stranger) return new OpenRoom(room, group, null, records)
    // All at once, so that storage that hangs is waited for only once.
    const [people, chat, notes, turns] = await Promise.all([
      group.openShared(PEOPLE_STORE),
      group.openShared(CHAT_STORE),
      group.openShared(NOTES_STORE),
      group.openShared(TURNS_STORE),
    ])
    return new OpenRoom(room, group, { people, chat, notes, turns }, records)
  }

  private constructor(room: Room, group: InternalGroup, stores: RoomStores | null, records: Records) {
    this.id = room.id
    this.person = room.person
    this.group = group
    this.stores = stores
    this.#records = records
    this.#view = { room, people: peopleOf(room), unread: 0, turn: null }
    this.#unsubscribe.push(
      group.subscribe(() => this.#followGroup()),
      records.rooms.subscribe(() => this.#followRecord()),
      records.profile.subscribe(() => this.#followRecord()),
    )
    this.#followRecord()
    if (stores) {
      this.#unsubscribe.push(
        // A member's write may arrive in the middle of a sync, which must end before we answer it.
        stores.people.store.subscribe(() => queueMicrotask(() => this.#followPeople())),
        followChat(stores.chat.store, room, (unread) => this.#show({ unread })),
        // Asking sends it to the mailbox at once. A phone is often put away just after a move.
        stores.turns.store.subscribe(({ local }) => {
          if (local) stores.turns.store.delivered().catch(() => {})
        }),
        followTurns(stores.turns.store, room.person, (turn) => {
          this.#turn = turn
          this.#show({})
        }),
        ...Object.values(stores).map(({ store }) => store.subscribe(() => this.#followWrites(store))),
      )
      this.#followPeople()
      for (const { store } of Object.values(stores)) this.#followWrites(store)
    }
    this.#followGroup()
  }

  readonly view = (): RoomView => this.#view

  attend(attention: Attention): void {
    for (const sign of ['waiting', 'busy']) this.group.showSign(sign, sign === attention)
  }

  /** Makes this device the room's big screen, or a player again. It stays so while it is off. */
  setScreen(isScreen: boolean): void {
    if (this.stores) writeScreen(this.stores.people.store, this.group.deviceId, isScreen)
  }

  /** Shuts the devices out for good. Rejects with `NO_MAILBOX` if that cannot be done now. */
  async remove(devices: readonly string[]): Promise<void> {
    for (const device of devices) {
      await this.group.shutOut(device)
      await this.unlist(device)
    }
  }

  /** Only takes a device off the list. It comes back if it is ever opened again. */
  async unlist(device: string): Promise<void> {
    const person = this.#view.room.people.find(({ devices }) => devices.includes(device))
    if (person && this.stores)
      await writeDevice(this.stores.people.store, device, { person: person.id, left: true })
  }

  /** Tells the others, if any can be reached soon. */
  async sayFarewell(): Promise<void> {
    const { room, people } = this.#view
    const store = this.stores?.people.store
    if (!store || room.removed || people.others.length + people.own.devices.length < 2) return
    const telling = writeDevice(store, room.deviceId, { person: room.person, left: true }).then(() =>
      Promise.all(Object.values(this.stores ?? {}).map((shared) => shared.store.delivered())),
    )
    await within(this.group.clock, FAREWELL_MS, telling).catch((error: unknown) => {
      if (!hasCode(error, 'STORE_CLOSED')) console.warn('Tandem could not tell a room that you left.', error)
    })
  }

  /** The group stays open. */
  stop(): void {
    for (const unsubscribe of this.#unsubscribe.splice(0)) unsubscribe()
  }

  get #isActive(): boolean {
    const room = this.#records.rooms.get(this.id)
    const isOurs = room?.deviceId === this.group.deviceId && room.person === this.person
    return isOurs && !room.leaving && !this.group.closed && this.#unsubscribe.length > 0
  }

  #followRecord(): void {
    const { rooms, profile } = this.#records
    const room = rooms.get(this.id)
    if (!room || !this.#isActive) return
    this.#show({ room })
    if (!this.stores) return
    const { store } = this.stores.people
    seedPeople(store, room)
    const { name } = profile.get()
    if (room.toldName === name) return
    writeName(store, room.person, name)
    rooms.update(this.id, (latest) => ({ ...latest, toldName: name }))
  }

  #followPeople(): void {
    // Another tab may be leaving, and its farewell must not be taken for a mistake.
    refreshRecords(this.#records)
    if (!this.stores || !this.#isActive) return
    const { store } = this.stores.people
    const { group, person } = this
    if (!group.status().removed) void writeDevice(store, group.deviceId, { person, left: false })
    const people = readPeople(store)
    const isListed = (device: string): boolean => people.some(({ devices }) => devices.includes(device))
    this.#records.rooms.update(this.id, (room) => ({
      ...room,
      people,
      replaced: room.replaced.filter(isListed),
    }))
  }

  #followGroup(): void {
    if (!this.#isActive) return
    const [secret, { removed }] = [this.group.secret(), this.group.status()]
    const noted = this.#noted
    this.#noted = { secret, removed }
    // Only at a change, or this tab would undo what another has learnt first.
    if (noted?.secret !== secret || noted.removed !== removed)
      this.#records.rooms.update(this.id, (room) => ({ ...room, secret, removed }))
    this.#show({})
    this.#withdrawReconnects(({ presence }) => presence !== 'offline' && presence !== 'unknown')
  }

  /** Someone may come and go while this device is closed, and leave only what they wrote. */
  #followWrites(store: Store): void {
    this.#withdrawReconnects(({ devices }, since) =>
      store.entries().some(([key]) => {
        const { time = 0, writer = '' } = store.describe(key) ?? {}
        // A lost phone whose clock ran far ahead would otherwise end every invite.
        return time > since && time <= Date.now() && devices.includes(writer)
      }),
    )
  }

  /** Whoever opened one later would come in under the name of someone who is back. */
  #withdrawReconnects(isBack: (person: Person, since: number) => boolean): void {
    const { invites } = this.#records
    for (const { id, room, person, spent, createdAt } of invites.all()) {
      const awaited = this.#view.people.others.find((other) => other.id === person)
      if (room === this.id && !spent && awaited && isBack(awaited, createdAt)) spendInvite(invites, id, room)
    }
  }

  #presenceOf(person: StoredPerson): Presence {
    const { group } = this
    // That someone's television is on does not mean that they are there to play.
    const playing = playingDevices(person)
    const devices = playing.length > 0 ? playing : person.devices
    for (const sign of ['waiting', 'busy'] as const)
      if (devices.some((device) => group.showsSign(device, sign))) return sign
    if (group.peers().some(({ id, path }) => path !== 'none' && devices.includes(id))) return 'online'
    return group.reachesServer() ? 'offline' : 'unknown'
  }

  #show(changes: Partial<Pick<RoomView, 'room' | 'unread'>>): void {
    const before = this.#view
    const { room, unread } = { ...before, ...changes }
    const people = peopleOf(room, (person) => this.#presenceOf(person))
    const isStuck = room.removed || people.former.some(({ id }) => id === this.#turn?.person)
    const turn = isStuck ? null : this.#turn
    const samePeople = JSON.stringify(people) === JSON.stringify(before.people)
    if (samePeople && room === before.room && unread === before.unread && turn === before.turn) return
    this.#view = { room, people: samePeople ? before.people : people, unread, turn }
    this.#listeners.emit()
  }
}
