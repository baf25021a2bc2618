/**
 * A room's messages. `receipts.ts` has the store's other keys.
 *
 * | Key                     | Value                                                      |
 * |-------------------------|------------------------------------------------------------|
 * | `message/<device>/<id>` | A message. Its key is written once                         |
 * | `<author>/<0-99>`       | A message of release 1, which has only an order and a text |
 * | `cut`                   | True once old messages have been deleted                   |
 */
import * as v from 'valibot'
import type { Cancel } from '../../base/clock.ts'
import type { Store } from '../../group/types.ts'
import type { Value } from '../../store/types.ts'
import type { Room } from '../rooms/room.ts'
import {
  ALIAS,
  ignoreStorageFailure,
  LATEST_TIME,
  personBehind,
  splitOldKey,
  uniqueId,
} from '../session/shared-stores.ts'

export const MAX_MESSAGE_LENGTH = 2000
export const KEPT_MESSAGES = 5000
/** A delete makes the mailbox take the whole store again, so old messages go many at a time. */
const CUT_AT_ONCE = 500
export const CUT = 'cut'

const Time = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(LATEST_TIME))
const Old = v.object({
  /** Above that of every message its device had seen, so an answer follows its question whatever the clocks say. */
  order: Time,
  text: v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_MESSAGE_LENGTH)),
})
const Stored = v.object({
  ...Old.entries,
  author: v.string(),
  /** By its author's clock. */
  time: Time,
  /** The other people who were in the room, as far as its author knew. */
  to: v.array(v.string()),
})

export interface Message extends v.InferOutput<typeof Stored> {
  readonly key: string
  readonly device: string
  readonly isOfRelease1: boolean
}

/** Who is reading and writing. */
export type Self = Pick<Room, 'person' | 'deviceId'>

/** Null for a key of another kind, and for what is malformed. */
export function readMessage(key: string, value: Value | undefined): Message | null {
  const [kind, device] = key.split('/')
  if (kind === 'message' && device && v.is(Stored, value)) {
    const { order, text, author, time, to } = value
    return { key, device, order, text, author, time, to, isOfRelease1: false }
  }
  const author = splitOldKey(key)?.author
  if (author === undefined || !v.is(Old, value)) return null
  const { order, text } = value
  return { key, device: author, order, text, author, time: order, to: [], isOfRelease1: true }
}

/** A store's messages, each checked once however often the store changes. */
export class MessageList {
  readonly #store: Store
  readonly #byKey = new Map<string, Message>()
  /** Null when every key has to be read. */
  #changed: Set<string> | null = null
  #sorted: readonly Message[] = []

  constructor(store: Store) {
    this.#store = store
  }

  /** The list follows the store only while it has a subscriber, who hears of every change of the store. */
  readonly subscribe = (listener: () => void): Cancel => {
    this.#changed = null
    return this.#store.subscribe(({ inserted, updated, deleted }) => {
      for (const key of [...inserted, ...updated, ...deleted]) {
        if (key.startsWith(ALIAS)) this.#changed = null
        this.#changed?.add(key)
      }
      listener()
    })
  }

  /** Oldest first. The array is the same until a message changes. */
  readonly all = (): readonly Message[] => {
    const [store, changed] = [this.#store, this.#changed]
    this.#changed = new Set()
    if (!changed) this.#byKey.clear()
    let isStale = !changed
    const entries = changed ? Array.from(changed, (key) => [key, store.get(key)] as const) : store.entries()
    for (const [key, value] of entries) {
      const message = readMessage(key, value)
      if (message) this.#byKey.set(key, { ...message, author: personBehind(store, message.author) })
      if (message || this.#byKey.delete(key)) isStale = true
    }
    if (isStale)
      this.#sorted = [...this.#byKey.values()].sort((a, b) => a.order - b.order || (a.key < b.key ? -1 : 1))
    return this.#sorted
  }
}

interface Sending {
  readonly self: Self
  readonly to: readonly string[]
  readonly now: number
  /** All that the store holds, oldest first. */
  readonly messages: readonly Message[]
  /** A message that no other device has is never cut. */
  readonly isWaiting: (message: Message) => boolean
}

/** Returns false, and sends nothing, if the text is blank or too long. */
export function sendMessage(store: Store, typed: string, sending: Sending): boolean {
  const { self, to, now, messages, isWaiting } = sending
  const text = typed.trim()
  if (text === '' || text.length > MAX_MESSAGE_LENGTH) return false
  const order = Math.min(Math.max(now, (messages.at(-1)?.order ?? 0) + 1), LATEST_TIME)
  const surplus = messages.length + 1 - KEPT_MESSAGES
  const old = surplus < CUT_AT_ONCE ? [] : messages.slice(0, surplus).filter((each) => !isWaiting(each))
  void ignoreStorageFailure(
    store.transact((writes) => {
      writes.put(`message/${self.deviceId}/${uniqueId()}`, {
        author: self.person,
        order,
        time: now,
        to,
        text,
      })
      for (const { key } of old) writes.delete(key)
      if (old.length > 0) writes.put(CUT, true)
    }),
  )
  return true
}
