/**
 * How far each message has come. A device's messages reach every other in the order of their writing, so one number
 * for each writing device says which of them are meant, however late they arrive.
 *
 * | Key                        | Value                                                                  |
 * |----------------------------|------------------------------------------------------------------------|
 * | `sent/<person>/<device>`   | For each writing device, the last order that is stored elsewhere too   |
 * | `got/<person>/<device>`    | The same for what has reached this device from other people            |
 * | `read/<person>/<device>`   | The same for what has been on its screen                               |
 * | `joined/<person>/<device>` | When the device first opened the chat                                  |
 *
 * The three kinds of marks have a key each, because one tab may note an arrival while another notes a reading.
 */
import type { Cancel } from '../../base/clock.ts'
import type { Store } from '../../group/types.ts'
import { hasCode } from '../../store/errors.ts'
import { ignoreStorageFailure } from '../session/shared-stores.ts'
import { MessageList, type Message, type Self } from './messages.ts'

type Kind = 'sent' | 'got' | 'read'
type Marks = Map<string, number>

export interface Progress {
  readonly state: 'waiting' | 'sent' | 'delivered'
  /** How many of the people that it is for have it, and how many those are. */
  readonly reached: number
  readonly of: number
}

/** The highest that any of the person's devices has noted. */
function readMarks(store: Store, kind: Kind, person: string): Marks {
  const marks: Marks = new Map()
  for (const [, value] of store.entries(`${kind}/${person}/`)) {
    if (typeof value !== 'object' || value === null || value instanceof Uint8Array) continue
    for (const [device, order] of Object.entries(value))
      if (typeof order === 'number' && order > (marks.get(device) ?? -1)) marks.set(device, order)
  }
  return marks
}

function covers(marks: Marks, { device, order }: Message): boolean {
  return order <= (marks.get(device) ?? -1)
}

/** Writes only if one of the messages, which are oldest first, is not marked yet. */
function mark(store: Store, kind: Kind, { person, deviceId }: Self, messages: readonly Message[]): void {
  const marks = readMarks(store, kind, person)
  const fresh = messages.filter((message) => !covers(marks, message))
  // Before storage has been read, the write would replace marks that are higher.
  if (fresh.length === 0 || !store.status().loaded) return
  for (const { device, order } of fresh) marks.set(device, order)
  write(store.put(`${kind}/${person}/${deviceId}`, Object.fromEntries(marks)))
}

/** A mark that comes too late for a room that is closing is made at its next opening. */
function write(writing: Promise<void>): void {
  ignoreStorageFailure(writing).catch((error: unknown) => {
    if (!hasCode(error, 'STORE_CLOSED')) throw error
  })
}

export function markRead(store: Store, self: Self, messages: readonly Message[]): void {
  mark(
    store,
    'read',
    self,
    messages.filter(({ author }) => author !== self.person),
  )
}

/** What was written before the person came is history, not news. So is all that release 1 left. */
export function unreadOf(store: Store, person: string, messages: readonly Message[]): Message[] {
  const read = readMarks(store, 'read', person)
  const joined = Math.min(
    ...store.entries(`joined/${person}/`).map(([, time]) => (typeof time === 'number' ? time : Infinity)),
  )
  return messages.filter(
    (message) =>
      message.author !== person &&
      !message.isOfRelease1 &&
      !covers(read, message) &&
      (message.to.includes(person) || message.time > joined),
  )
}

/** The ids of the room's other people, and of those who have left it. */
export interface Audience {
  readonly others: readonly string[]
  readonly former: readonly string[]
}

/**
 * For one's own messages. One is delivered once a device of each person that it was written to has it. Neither someone
 * who has left since nor someone who came later holds that up.
 */
export function progressIn(
  store: Store,
  self: Self,
  { others, former }: Audience,
): (message: Message) => Progress {
  const sent = readMarks(store, 'sent', self.person)
  const got = new Map([...others, ...former].map((person) => [person, readMarks(store, 'got', person)]))
  return (message) => {
    const holders = [...got].flatMap(([person, marks]) => (covers(marks, message) ? [person] : []))
    const addressed = others.filter((person) => message.to.includes(person))
    const awaited = addressed.length > 0 ? addressed : holders.length > 0 ? holders : others
    const reached = awaited.filter((person) => holders.includes(person)).length
    const isSent =
      holders.length > 0 || covers(sent, message) || store.describe(message.key)?.writer !== self.deviceId
    const state = reached > 0 && reached === awaited.length ? 'delivered' : isSent ? 'sent' : 'waiting'
    return { state, reached, of: awaited.length }
  }
}

/** Runs for as long as the room is open, on any screen. It writes receipts, and reports the number of unread messages. */
export function followChat(
  store: Store,
  self: Self,
  onUnread: (count: number) => void,
  now: () => number = Date.now,
): Cancel {
  const { person, deviceId } = self
  const list = new MessageList(store)
  const stopped = new AbortController()
  let [isDue, isAwaitingDelivery] = [false, false]
  let unread: number | undefined

  function follow(): void {
    isDue = false
    if (stopped.signal.aborted) return
    const messages = list.all()
    mark(
      store,
      'got',
      self,
      messages.filter(({ author }) => author !== person),
    )
    noteDelivery(messages)
    const count = unreadOf(store, person, messages).length
    if (count !== unread) onUnread((unread = count))
  }

  /** Asking also sends them to the mailbox at once, since a phone is often put away just after writing. */
  function noteDelivery(messages: readonly Message[]): void {
    if (isAwaitingDelivery || !store.status().loaded) return
    const sent = readMarks(store, 'sent', person)
    const waiting = messages.filter((message) => message.author === person && !covers(sent, message))
    if (waiting.length === 0) return
    isAwaitingDelivery = true
    store.delivered({ signal: stopped.signal }).then(
      () => {
        isAwaitingDelivery = false
        if (!stopped.signal.aborted) mark(store, 'sent', self, waiting)
        followSoon()
      },
      // The room has closed, or this device was removed from it. Its messages go on waiting.
      () => {},
    )
  }

  /** A change may come in the middle of a sync, which must end before we answer it. */
  function followSoon(): void {
    if (!isDue) queueMicrotask(follow)
    isDue = true
  }

  const unsubscribe = [list.subscribe(followSoon), store.onStatus(followSoon)]
  write(store.putDefault(`joined/${person}/${deviceId}`, now()))
  follow()
  return () => {
    stopped.abort()
    for (const stop of unsubscribe) stop()
  }
}
