import * as v from 'valibot'
import type { KeyValues, Value } from '../../store/types.ts'
import { authoredKey, ignoreStorageFailure, splitKey } from '../session/shared-stores.ts'

export const MAX_MESSAGE_LENGTH = 500
/** A store's size follows the keys ever written, so each device reuses this many. */
const MESSAGES_PER_DEVICE = 100

const Stored = v.object({
  /** Above that of every message its author had seen, so an answer follows its question whatever the clocks say. */
  order: v.pipe(v.number(), v.safeInteger()),
  text: v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_MESSAGE_LENGTH)),
})

export interface Message extends v.InferOutput<typeof Stored> {
  readonly key: string
  readonly author: string
}

/** Oldest first. What is malformed is left out. */
export function readMessages(entries: readonly (readonly [string, Value])[]): Message[] {
  return entries
    .flatMap(([key, value]) =>
      v.is(Stored, value)
        ? [{ key, author: splitKey(key).author, order: value.order, text: value.text }]
        : [],
    )
    .toSorted((a, b) => a.order - b.order)
}

/** Takes a free key, or else that of the author's oldest message. */
export function sendMessage(store: KeyValues, author: string, typed: string, now: number): void {
  const text = typed.trim().slice(0, MAX_MESSAGE_LENGTH)
  if (!text) return
  const messages = readMessages(store.entries())
  const ranks = new Map(messages.map(({ key }, rank) => [key, rank]))
  const key = Array.from({ length: MESSAGES_PER_DEVICE }, (_, slot) =>
    authoredKey(author, String(slot)),
  ).reduce((best, next) => ((ranks.get(next) ?? -1) < (ranks.get(best) ?? -1) ? next : best))
  const order = Math.min(Math.max(now, (messages.at(-1)?.order ?? 0) + 1), Number.MAX_SAFE_INTEGER)
  void ignoreStorageFailure(store.put(key, { order, text }))
}

export function followChat(
  _store: KeyValues,
  _person: string,
  _onUnread: (count: number) => void,
): () => void {
  return () => {}
}
