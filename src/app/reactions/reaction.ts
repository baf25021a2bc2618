import * as v from 'valibot'
import type { KeyValues } from '../../store/types.ts'
import { despiteStorage } from '../shared/writes.ts'

/** One key for each device, and no free text: whatever a peer writes, only one of these pictures can show. */
export const REACTIONS_STORE = 'reactions'
export const KINDS = ['like', 'laugh', 'wow', 'oops', 'love'] as const
export type Kind = (typeof KINDS)[number]
export const EMOJI: Record<Kind, string> = { like: '👍', laugh: '😄', wow: '😮', oops: '😅', love: '❤️' }

/** The serial number tells a repeat of one reaction from the reaction before. */
const Reaction = v.object({ kind: v.picklist(KINDS), serial: v.pipe(v.number(), v.safeInteger()) })

export function readReaction(value: unknown): v.InferOutput<typeof Reaction> | undefined {
  return v.is(Reaction, value) ? value : undefined
}

export function react(store: KeyValues, deviceId: string, kind: Kind): void {
  const serial = (readReaction(store.get(deviceId))?.serial ?? 0) + 1
  void despiteStorage(store.put(deviceId, { kind, serial }))
}
