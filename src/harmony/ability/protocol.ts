/**
 * A want travels in two rounds of the group's messages, which reach every tab of a device and may be lost or late.
 *
 * 1. `ask`: each tab that has the ability answers with an `offer` of a fresh ticket, and the others with `absent`.
 * 2. `start` names one ticket, so one tab runs the ability, once. It answers with `done`.
 *
 * A ticket lapses before its caller gives up, so a want that was reported as failed never starts afterwards.
 */
import * as v from 'valibot'
import type { Cancel } from '../../base/clock.ts'
import type { InternalGroup } from '../../group/internal.ts'

const TOPIC = 'harmony/ability'

export const TICKET_MS = 10_000
/** How long an ability's promise is awaited. One that is still at work by then has started. */
export const SETTLE_MS = 3000
export const MAX_REASON_LENGTH = 500

const Id = v.pipe(v.string(), v.maxLength(64))

const Message = v.variant('kind', [
  v.object({ kind: v.literal('ask'), call: Id, bundleName: v.string(), abilityName: v.string() }),
  v.object({ kind: v.literal('offer'), call: Id, ticket: Id, hidden: v.boolean() }),
  v.object({ kind: v.literal('absent'), call: Id }),
  // The want is JSON text, so that the message adds nothing to the depth of its parameters.
  v.object({ kind: v.literal('start'), call: Id, ticket: Id, want: v.string() }),
  v.object({
    kind: v.literal('done'),
    call: Id,
    failure: v.nullable(v.pipe(v.string(), v.maxLength(MAX_REASON_LENGTH))),
  }),
])
export type Message = v.InferOutput<typeof Message>

export function send(group: InternalGroup, to: string, message: Message): void {
  if (!group.closed) group.send(TOPIC, message, { to })
}

/** Drops what is malformed, as a later version's messages may seem. */
export function listen(group: InternalGroup, listener: (message: Message, from: string) => void): Cancel {
  return group.onMessage(TOPIC, (value, from) => {
    const parsed = v.safeParse(Message, value)
    if (parsed.success && !group.closed) listener(parsed.output, from)
  })
}
