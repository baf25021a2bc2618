import type { Cancel, Clock } from '../../base/clock.ts'
import { Listeners } from '../../base/listeners.ts'
import type { InternalGroup, InternalGroupOptions } from '../../group/internal.ts'
import { within } from '../../group/promises.ts'
import type { Link } from '../../net/link/link.ts'
import { hasCode } from '../../store/errors.ts'
import { OpenRoom, type RoomView } from './open-room.ts'
import type { Records } from './records.ts'
import type { Room } from './room.ts'

/** Storage that hangs never finishes closing or erasing, and must not hold up what comes next. */
const CLOSE_WAIT_MS = 1500
const ERASE_WAIT_MS = 5000

export type RoomState = OpenRoom | 'opening' | 'newer-format' | 'unreadable'

export interface HubOptions {
  readonly records: Records
  readonly clock: Clock
  /** Adds the servers and the mailbox. */
  readonly openGroup: (options: InternalGroupOptions) => Promise<InternalGroup>
  /** The room is off the list. `erased` is false if storage failed, and may still hold what was shared. */
  readonly onLeft: (room: Room, erased: boolean) => void
}

/** One room in this tab, from its first opening to its end. Its steps run one after another. */
interface Slot {
  state: RoomState
  /** What the group was opened with. */
  secret: string | null
  steps: Promise<void>
  isDue: boolean
  /** Made by two QR codes, and waiting for the group. */
  link: Link | null
}

/** Keeps every room of this device open, whichever screen is showing. A stranger's is open only while it is visited. */
export class Hub {
  readonly #options: HubOptions
  readonly #slots = new Map<string, Slot>()
  readonly #listeners = new Listeners()
  readonly #visits = new Set<{ readonly id: string }>()
  readonly #unsubscribe: Cancel
  /** Hears of every change of a room's state or view. */
  readonly subscribe = this.#listeners.add
  #visible = true
  #closed = false

  constructor(options: HubOptions) {
    this.#options = options
    this.#unsubscribe = options.records.rooms.subscribe(() => this.#follow())
    this.#follow()
  }

  stateOf(id: string): RoomState {
    return this.#slots.get(id)?.state ?? 'opening'
  }

  /** Of the rooms that are open, by their ids. */
  views(): Map<string, RoomView> {
    return new Map(
      [...this.#slots].flatMap(([id, { state }]) => (typeof state === 'string' ? [] : [[id, state.view()]])),
    )
  }

  /** The room is on the screen, until the returned function is called. */
  visit(id: string): Cancel {
    const visit = { id }
    this.#visits.add(visit)
    this.#follow()
    return () => {
      this.#visits.delete(visit)
      this.#follow()
    }
  }

  /** Nobody is waiting behind a locked screen. */
  setVisible(visible: boolean): void {
    this.#visible = visible
    this.#attend()
  }

  /** Gives a room a direct link that was made without a server. */
  adopt(id: string, link: Link): void {
    const slot = this.#slotOf(id)
    slot.link?.close()
    slot.link = link
    this.#tend(id)
  }

  /** For when the servers have changed. */
  reopenAll(): void {
    for (const slot of this.#slots.values()) slot.secret = null
    this.#follow()
  }

  async close(): Promise<void> {
    this.#closed = true
    this.#unsubscribe()
    this.#follow()
    await Promise.all(Array.from(this.#slots.values(), ({ steps }) => steps))
  }

  #follow(): void {
    const ids = this.#options.records.rooms.all().map(({ id }) => id)
    for (const id of new Set([...ids, ...this.#slots.keys()])) this.#tend(id)
    this.#attend()
  }

  #attend(): void {
    for (const [id, { state }] of this.#slots) {
      if (typeof state === 'string' || state.group.closed) continue
      const isElsewhere = this.#visits.size > 0 && !this.#isVisited(id)
      state.attend(!this.#visible ? null : this.#isVisited(id) ? 'waiting' : isElsewhere ? 'busy' : null)
    }
  }

  #isVisited(id: string): boolean {
    return [...this.#visits].some((visit) => visit.id === id)
  }

  #slotOf(id: string): Slot {
    const blank: Slot = { state: 'opening', secret: null, steps: Promise.resolve(), isDue: false, link: null }
    return this.#slots.get(id) ?? (this.#slots.set(id, blank), blank)
  }

  #tend(id: string): void {
    const slot = this.#slotOf(id)
    if (slot.isDue) return
    slot.isDue = true
    slot.steps = slot.steps.then(() => {
      slot.isDue = false
      return this.#step(id, slot)
    })
  }

  async #step(id: string, slot: Slot): Promise<void> {
    const room = this.#closed ? undefined : this.#options.records.rooms.get(id)
    const isWanted = room !== undefined && (room.leaving || !room.stranger || this.#isVisited(id))
    if (slot.state !== 'opening' && (!isWanted || this.#isStale(slot, room))) {
      await this.#close(slot)
      return this.#tend(id)
    }
    if (!isWanted) return
    if (slot.state === 'opening') {
      await this.#open(room, slot)
      return this.#tend(id)
    }
    if (room.leaving) return this.#leave(room, slot)
    if (slot.link && typeof slot.state !== 'string') slot.state.group.adopt(slot.link)
    slot.link = null
  }

  #isStale({ state, secret }: Slot, room: Room): boolean {
    if (typeof state === 'string' || secret === null) return secret !== secretFor(room)
    // Another tab may have erased it, and an invite may have brought this device back, even as someone else.
    const { group, person } = state
    if (group.closed || group.deviceId !== room.deviceId || person !== room.person) return true
    return group.status().removed && secret !== secretFor(room)
  }

  async #open(room: Room, slot: Slot): Promise<void> {
    const { records, openGroup } = this.#options
    const { deviceId, stranger, people, person } = room
    const deviceName = people.find(({ id }) => id === person)?.name ?? ''
    const secret = (slot.secret = secretFor(room))
    let group: InternalGroup | undefined
    try {
      group = await openGroup({ secret, deviceId, deviceName, bare: stranger, relayOnly: stranger })
      const open = await OpenRoom.open(room, group, records)
      open.subscribe(() => this.#listeners.emit())
      group.subscribe(() => (open.group.closed || open.group.status().removed) && this.#tend(room.id))
      slot.state = open
    } catch (error) {
      void group?.close()
      slot.state = hasCode(error, 'NEWER_FORMAT') ? 'newer-format' : 'unreadable'
      if (slot.state === 'unreadable') console.warn('Tandem could not open a room.', error)
    }
    this.#attend()
    this.#listeners.emit()
  }

  async #close(slot: Slot): Promise<void> {
    const { state } = slot
    slot.state = 'opening'
    this.#listeners.emit()
    if (typeof state === 'string') return
    state.stop()
    await within(this.#options.clock, CLOSE_WAIT_MS, state.group.close())
  }

  /** Erases first, because the stores cannot be found without the secret. */
  async #leave(room: Room, slot: Slot): Promise<void> {
    const { records, clock, onLeft } = this.#options
    const { state } = slot
    const isLeaving = (): boolean => records.rooms.get(room.id)?.leaving ?? false
    let erased = false
    if (typeof state !== 'string') {
      await state.sayFarewell()
      records.rooms.refresh()
      if (isLeaving()) {
        const erasing = state.group.erase().then(() => true)
        erased = (await within(clock, ERASE_WAIT_MS, erasing).catch(() => false)) ?? false
      }
    }
    await this.#close(slot)
    records.rooms.refresh()
    // An invite may have brought the device back meanwhile.
    if (!isLeaving()) return this.#tend(room.id)
    records.rooms.remove(room.id)
    onLeft(room, erased)
  }
}

function secretFor({ secret, invitedTo, removed }: Room): string {
  return removed ? (invitedTo ?? secret) : secret
}
